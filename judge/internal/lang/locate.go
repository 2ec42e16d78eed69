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

	"queenside/judge/internal/printable"
	"queenside/judge/internal/store"
)

// remembered is behind, without the asking where the answer cannot have changed: asking
// takes longer than all the rest of a command that finds its results in the store.
func (l Locate) remembered(ctx context.Context, tool string, cache *store.Store) (found string, err error) {
	onPath, err := os.Stat(tool)
	if err != nil {
		return "", err
	}
	settings := l.readSettings(tool)
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"PWD", "OLDPWD", "SHLVL", "_"}, name)
	})
	key := store.Key("locate", l, tool, onPath.Size(), onPath.ModTime(), settings, environment)
	if cache.Load(store.Builds, key, &found) {
		if _, err := os.Stat(found); err == nil {
			return found, nil
		}
	}
	if found, err = l.behind(ctx, tool); err != nil {
		return "", err
	}
	// A shim whose settings are unknown may answer otherwise next time.
	if behind, err := os.Stat(found); err == nil && os.SameFile(onPath, behind) || len(settings) > 0 {
		return found, cache.Save(store.Builds, key, found)
	}
	return found, nil
}

// readSettings returns the content of the settings that exist.
func (l Locate) readSettings(tool string) (contents []string) {
	for _, name := range l.Settings {
		if content, err := os.ReadFile(values{"{bin}": {filepath.Dir(tool)}}.text(os.ExpandEnv(name))); err == nil {
			contents = append(contents, string(content))
		}
	}
	return contents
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
