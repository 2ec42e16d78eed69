package convert

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// stage is a temporary folder beside the place of a conversion, so that renaming puts files there.
type stage struct {
	dir   string
	moves []move
}

type move struct{ from, to string }

// staged runs steps with a stage in parent, and undoes their moves if they fail.
// If undoing fails too, the stage stays, as it may hold the only copy of what was to be replaced.
func staged(parent string, steps func(*stage) error) error {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return unwritable(parent, err)
	}
	dir, err := os.MkdirTemp(parent, ".judge-")
	if err != nil {
		return unwritable(parent, err)
	}
	s := &stage{dir: dir}
	if err = steps(s); err != nil {
		for _, done := range slices.Backward(s.moves) {
			if stuck := os.Rename(done.to, done.from); stuck != nil {
				return errors.Join(err, stuck)
			}
		}
	}
	return errors.Join(err, os.RemoveAll(dir))
}

func unwritable(folder string, err error) error {
	return refusef("nothing can be written in %s: %w; choose another folder", folder, cmp.Or(errors.Unwrap(err), err))
}

// made is where the new files are written.
func (s *stage) made() string { return filepath.Join(s.dir, "new") }

func (s *stage) move(from, to string) error {
	err := os.Rename(from, to)
	if err == nil {
		s.moves = append(s.moves, move{from, to})
	}
	return err
}

// discard moves something out of the way.
func (s *stage) discard(name string) error {
	return s.move(name, filepath.Join(s.dir, fmt.Sprint("old-", len(s.moves))))
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
