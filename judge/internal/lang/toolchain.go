package lang

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/sandbox"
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
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s needs %s, which is not on PATH; install it, or name another tool in a language file", e.Language.Title, e.Language.Tool)
}

func findToolchain(ctx context.Context, language *Language) (*toolchain, error) {
	if language.Tool == "" {
		return &toolchain{}, nil
	}
	tool, err := exec.LookPath(language.Tool)
	if err != nil {
		return nil, &MissingError{language}
	}
	if tool, err = filepath.Abs(tool); err != nil {
		return nil, err
	}
	if tool, err = language.Locate.behind(ctx, tool); err != nil {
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

// behind returns the program that tool stands for. The tool answers with that program, or with its install folder.
func (l Locate) behind(ctx context.Context, tool string) (string, error) {
	if len(l.Arguments) == 0 {
		return tool, nil
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	ask := exec.CommandContext(ctx, tool, l.Arguments...)
	// Shims obey files in the current folder, which may be a contestant's.
	ask.Dir, ask.WaitDelay = "/", time.Second
	var stdout, stderr bytes.Buffer
	ask.Stdout, ask.Stderr = &stdout, &stderr
	if err := ask.Run(); err != nil {
		return "", fmt.Errorf("%s does not work: %w: %s", tool, err, printable.Clip(strings.TrimSpace(stderr.String()), 500))
	}
	answer := stdout.String()
	if l.Pattern != nil {
		match := l.Pattern.FindStringSubmatch(answer + "\n" + stderr.String())
		if match == nil {
			return tool, nil
		}
		answer = match[len(match)-1]
	}
	answer = strings.TrimSpace(answer)
	for _, candidate := range []string{filepath.Join(answer, "bin", filepath.Base(tool)), answer} {
		if info, err := os.Stat(candidate); err == nil && filepath.IsAbs(candidate) && info.Mode().IsRegular() {
			return candidate, nil
		}
	}
	return tool, nil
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
