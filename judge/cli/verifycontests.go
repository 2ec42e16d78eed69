package cli

// This file lets verify check a set's contest files, so that CI finds a slip before the server does.

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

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
	if len(names) != 1 || !c.isContestsFolder(names[0]) {
		chosen, err := c.selectProblems(names)
		return toVerify{selection: chosen, hasContests: len(names) == 0}, err
	}
	// Without problems/ beside it, a folder of that name may be a package, or hold some.
	if _, isInSet := native.FindRoot(names[0]); !isInSet {
		if chosen, err := c.selectProblems(names); err == nil {
			return toVerify{selection: chosen}, nil
		}
	}
	if err := c.takeRootOf(names[0]); err != nil {
		return toVerify{}, err
	}
	set, err := c.openSet()
	if err == nil && len(set.Paths()) == 0 {
		err = unusablef("%s lies in no problem set; name one with --root", names[0])
	}
	return toVerify{selection: selection{set: set}, hasContests: true}, err
}

func (c *commandContext) isContestsFolder(path string) bool {
	absolute, err := filepath.Abs(path)
	return err == nil && absolute == filepath.Join(c.rootNear(path), app.ContestsFolder) && isFolder(path)
}

// rootNear returns the absolute folder in which a set has its contests. Packages may lie there without problems/.
func (c *commandContext) rootNear(path string) string {
	found, _ := native.FindRoot(path)
	root, _ := filepath.Abs(cmp.Or(c.root, found, ".")) // Without a working folder, no set has been opened.
	return root
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c *commandContext) verifyContests(chosen toVerify, watched *watch.Files) ([]result.Review, error) {
	if isShipped := len(chosen.set.Paths()) == 0; !chosen.hasContests || isShipped {
		return nil, nil
	}
	root := cmp.Or(chosen.set.Dir(), c.rootNear("."))
	folder := filepath.Join(root, app.ContestsFolder)
	watched.Add(folder)
	if !isFolder(folder) {
		return nil, nil
	}
	ids, err := chosen.set.IDs()
	if err != nil {
		return nil, unusable(err)
	}
	if isPackage := chosen.set.Dir() == "" && slices.Contains(ids, app.ContestsFolder); isPackage {
		return nil, nil
	}
	reviews, err := app.VerifyContests(root, ids, c.config.Languages, watched)
	return reviews, unusable(err)
}
