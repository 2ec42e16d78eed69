package cli

// This file finds the problem set that contest files lie in.

import (
	"path/filepath"
	"strings"

	"queenside/judge/internal/contest/app"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/format"
	"queenside/judge/internal/format/native"
)

// takeRootOf chooses the set that some folders lie in, unless another is named.
func (c *commandContext) takeRootOf(folders ...string) error {
	if c.root != "" {
		return nil
	}
	c.root, _ = native.FindRoot(folders[0])
	for _, folder := range folders {
		if root, _ := native.FindRoot(folder); root != c.root {
			return unusablef("%s and %s lie in different problem sets, and a site has one; name it with --root",
				folders[0], folder)
		}
	}
	return nil
}

// readContest returns all of the set that a contest file lies in, unless another is named. The path may be empty.
func (c *commandContext) readContest(path string) (selection, rules.Contest, error) {
	if err := c.takeRootOf(filepath.Dir(path)); err != nil {
		return selection{}, rules.Contest{}, err
	}
	all, err := c.selectAllProblems()
	if err != nil {
		return all, rules.Contest{}, err
	}
	settings, err := app.ReadSettings(path, all.ids, c.config.Languages)
	c.warnIfOutsideSets(all.set, path, err)
	return all, settings, unusable(err)
}

// warnIfOutsideSets explains why a contest file's problems are unknown.
func (c *commandContext) warnIfOutsideSets(set format.Set, path string, err error) {
	isShipped := len(set.Paths()) == 0
	if isShipped && err != nil && strings.Contains(err.Error(), "unknown problem") {
		c.warnf("%s lies in no problem set, so only the built-in problems are known; name a folder with --root", path)
	}
}
