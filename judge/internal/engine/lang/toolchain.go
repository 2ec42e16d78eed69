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

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/cache"
)

// toolchain is a language's tool as found on this machine.
type toolchain struct {
	tool string
	// neededBin is the folder of another language's tool, if this one needs that.
	neededBin string
	// These are shown to programs: the tool's own files, the user's libraries, and what the language names.
	install, libraries, expose []string
	// refused are libraries that no program may be shown.
	refused []string
	// variables are the search paths that lead to the libraries.
	variables map[string]string
	// runtime is the folder of the compiler's own shared libraries, if the loader needs to be told.
	runtime  string
	identity blob.Digest // changes when the tool or a library does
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
	return fmt.Sprintf("%s needs %s, which is not on PATH; install it, or name another tool in a language file",
		e.Language.Title, e.Language.Tool)
}

func findToolchain(ctx context.Context, language *Language, buildCache *cache.Store) (*toolchain, error) {
	found, err := findTool(ctx, language, buildCache)
	if err != nil {
		return nil, err
	}
	found.expose = language.exposedPaths()
	if err := found.addNeeded(ctx, language.needed, buildCache); err != nil {
		return nil, err
	}
	added, linked, err := language.Locate.findLibraries(ctx, found, language.Inherit, buildCache)
	if err != nil {
		return nil, err
	}
	found.libraries = slices.Concat(added.Paths, linked)
	found.refused = added.Refused
	found.variables = added.Variables
	found.identity = blob.DigestOf(found.identity, found.runtime, added)
	return found, nil
}

func (l *Language) exposedPaths() (paths []string) {
	for _, pattern := range l.Expose {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	return paths
}

// findTool returns a toolchain without the user's libraries.
func findTool(ctx context.Context, language *Language, buildCache *cache.Store) (*toolchain, error) {
	if language.Tool == "" {
		return &toolchain{}, nil
	}
	tool, ok := language.lookUp()
	if !ok {
		return nil, &MissingError{Language: language}
	}
	tool, err := language.Locate.cachedRealTool(ctx, tool, buildCache)
	if isEmptyShim(err) {
		return nil, &MissingError{Language: language, Cause: err}
	}
	if err != nil {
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
	found := &toolchain{tool: file, install: installFolders(file), runtime: language.Locate.runtimeFolder(file)}
	environment, inVenv := venvOf(tool)
	switch {
	case inVenv: // Python finds its environment by the path that it is started by.
		found.tool = tool
		found.install = slices.Concat(environment.folders, []string{tool})
		if _, isCopy := venvOf(file); !isCopy {
			found.install = append(found.install, installFolders(file)...)
		}
	case strings.HasSuffix(tool, "++") && !strings.Contains(filepath.Base(file), "++"):
		// clang++ is a link to clang, which acts on the name that it is started by.
		found.tool = filepath.Join(filepath.Dir(file), filepath.Base(tool))
	}
	found.install = append(found.install, loadedBy(file)...)
	found.identity = blob.DigestOf(found.tool, stampOf(file, info), environment.config)
	return found, nil
}

// compilerWrappers stand in for a compiler under its name, and need their caches or the network.
var compilerWrappers = []string{"ccache", "sccache", "distcc", "icecc"}

// lookUp returns the absolute path of the language's tool, which may be a shim.
func (l *Language) lookUp() (tool string, ok bool) {
	for _, candidate := range l.toolCandidates() {
		if _, err := exec.LookPath(candidate); err != nil {
			continue
		}
		name := filepath.Base(realPath(candidate))
		if isWrapper := slices.Contains(compilerWrappers, name) && name != filepath.Base(l.Tool); isWrapper {
			continue
		}
		absolute, err := filepath.Abs(candidate)
		return absolute, err == nil
	}
	return "", false
}

func (l *Language) toolCandidates() (candidates []string) {
	if strings.Contains(l.Tool, "/") {
		return []string{l.Tool}
	}
	folders := filepath.SplitList(os.Getenv("PATH"))
	if home := os.Getenv(l.Locate.Home); home != "" {
		folders = append(folders, filepath.Join(home, "bin"))
	}
	for _, dir := range folders {
		// A relative folder could be a contestant's.
		if filepath.IsAbs(dir) {
			candidates = append(candidates, filepath.Join(dir, l.Tool))
		}
	}
	return candidates
}

// isEmptyShim goes by the codes with which a shell says that it has no such command to start.
func isEmptyShim(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && (exit.ExitCode() == 126 || exit.ExitCode() == 127)
}
