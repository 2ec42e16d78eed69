package lang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/sandbox"
	"queenside/judge/internal/store"
)

// toolchain is a language's tool as found on this machine.
type toolchain struct {
	tool     string
	expose   []string
	identity blob.Digest // changes when the tool does
}

// MissingError means that a language's tool is not installed.
type MissingError struct {
	Language *Language
	// Cause is set if PATH has only a version manager's shim, with nothing behind it.
	Cause error
}

func (e *MissingError) Error() string {
	if e.Cause != nil {
		first, _, _ := strings.Cut(e.Cause.Error(), "\n")
		return first
	}
	return fmt.Sprintf("%s needs %s, which is not on PATH; install it, or name another tool in a language file", e.Language.Title, e.Language.Tool)
}

func findToolchain(ctx context.Context, language *Language, cache *store.Store) (*toolchain, error) {
	if language.Tool == "" {
		return &toolchain{}, nil
	}
	tool, err := exec.LookPath(language.Tool)
	if err != nil {
		return nil, &MissingError{Language: language}
	}
	if tool, err = filepath.Abs(tool); err != nil {
		return nil, err
	}
	if tool, err = language.Locate.remembered(ctx, tool, cache); isEmptyShim(err) {
		return nil, &MissingError{language, err}
	} else if err != nil {
		return nil, err
	}
	file, err := filepath.EvalSymlinks(tool)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	found := &toolchain{tool: file, expose: []string{installFolder(file)}}
	// clang++ is a link to clang, which acts on the name that it is started by.
	if strings.HasSuffix(tool, "++") && !strings.Contains(filepath.Base(file), "++") {
		found.tool = filepath.Join(filepath.Dir(file), filepath.Base(tool))
	}
	for _, pattern := range language.Expose {
		matches, _ := filepath.Glob(pattern)
		found.expose = append(found.expose, matches...)
	}
	found.identity = blob.DigestOf(found.tool, file, info.Size(), info.ModTime().UnixNano())
	return found, nil
}

// isEmptyShim goes by the codes with which a shell says that it has no such command to start.
func isEmptyShim(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && (exit.ExitCode() == 126 || exit.ExitCode() == 127)
}

// installFolder returns what a tool needs around it: the folder above its bin,
// unless that would show programs a whole home folder.
func installFolder(tool string) string {
	bin := filepath.Dir(tool)
	home, _ := os.UserHomeDir()
	tooWide := func(dir string) bool {
		return dir == "/" || home != "" && (sandbox.Contains(dir, home) || dir == filepath.Join(home, ".local"))
	}
	for _, dir := range []string{filepath.Dir(bin), bin} {
		if !tooWide(dir) && (dir == bin || filepath.Base(bin) == "bin") {
			return dir
		}
	}
	return tool
}

func (t *toolchain) values(flags []string) values {
	return values{"{tool}": {t.tool}, "{bin}": {filepath.Dir(t.tool)}, "{flags}": flags}
}

// environment is the same on every machine, so that no verdict depends on the judge's own.
func (t *toolchain) environment() map[string]string {
	path := []string{"/usr/local/bin", "/usr/bin", "/bin"}
	if bin := filepath.Dir(t.tool); t.tool != "" && !slices.Contains(path, bin) {
		path = slices.Insert(path, 0, bin)
	}
	return map[string]string{"PATH": strings.Join(path, ":"), "LANG": "C.UTF-8", "HOME": sandbox.WorkDir, "TMPDIR": sandbox.WorkDir}
}

// resolve gives a command's first word its full path, if it is a bare name on the sandbox's PATH.
func (t *toolchain) resolve(command []string) []string {
	if strings.Contains(command[0], "/") {
		return command
	}
	for _, dir := range filepath.SplitList(t.environment()["PATH"]) {
		if found, err := exec.LookPath(filepath.Join(dir, command[0])); err == nil {
			return append([]string{found}, command[1:]...)
		}
	}
	return command
}
