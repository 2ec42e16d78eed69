package cli

// This file lets verify check a set's contest files, so that CI finds a slip before the server does.

import (
	"os"
	"path/filepath"

	"queenside/judge/internal/base/watch"
	"queenside/judge/internal/contest/app"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/model/result"
)

// toVerify is some problems of a set, and maybe its contest files.
type toVerify struct {
	selection
	hasContests bool
}

// selectToVerify takes the contest files with the whole set, or alone if their folder is named.
func (c *commandContext) selectToVerify(names []string) (toVerify, error) {
	if len(names) != 1 || !isContestsFolder(names[0]) {
		chosen, err := c.selectProblems(names)
		return toVerify{selection: chosen, hasContests: len(names) == 0}, err
	}
	if err := c.takeRootOf(names[0]); err != nil {
		return toVerify{}, err
	}
	set, err := c.openSet()
	return toVerify{selection: selection{set: set}, hasContests: true}, err
}

func isContestsFolder(path string) bool {
	root, isInSet := native.FindRoot(path)
	absolute, err := filepath.Abs(path)
	return isInSet && err == nil && absolute == filepath.Join(root, app.ContestsFolder) && isFolder(path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c *commandContext) verifyContests(chosen toVerify, watched *watch.Files) ([]result.Review, error) {
	root := chosen.set.Dir()
	if !chosen.hasContests || root == "" {
		return nil, nil
	}
	folder := filepath.Join(root, app.ContestsFolder)
	watched.Add(folder)
	if !isFolder(folder) {
		return nil, nil
	}
	ids, err := chosen.set.IDs()
	if err != nil {
		return nil, unusable(err)
	}
	reviews, err := app.VerifyContests(root, ids, c.config.Languages, watched)
	return reviews, unusable(err)
}
