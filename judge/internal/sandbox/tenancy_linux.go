package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// On v2, a cgroup that has processes cannot give controllers to its children,
// unless it is the root. So the judge moves into a child of its own cgroup for as
// long as it has pools open. It never moves another process.

type lodger struct {
	mu    sync.Mutex
	pools int
	moved bool
}

var tenancy lodger

// lodging is the judge's own child cgroup. Boxes' serial numbers start after it.
func lodging() string { return fmt.Sprintf(cgroupName, os.Getpid(), 0) }

// ownUnified returns the judge's own cgroup, given the one that it is now in.
func ownUnified(present string) string { return strings.TrimSuffix(present, "/"+lodging()) }

func hasControllers(dir, file string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, file))
	names := strings.Fields(string(text))
	return slices.Contains(names, "memory") && slices.Contains(names, "pids")
}

func (l *lodger) begin(home cgroupHome) (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pools == 0 {
		l.moved, err = moveIn(home.memory)
	}
	if err == nil {
		l.pools++
	}
	return err
}

func moveIn(dir string) (moved bool, err error) {
	const wanted = "+memory +pids"
	_, err = os.Stat(filepath.Join(dir, "cgroup.type")) // Only the root has none.
	switch members, _ := os.ReadFile(filepath.Join(dir, "cgroup.procs")); {
	case hasControllers(dir, "cgroup.subtree_control"):
		return false, nil
	case !hasControllers(dir, "cgroup.controllers"):
		return false, errors.New("the judge's cgroup lacks the memory or the pids controller")
	case errors.Is(err, fs.ErrNotExist):
		return false, writeControl(dir, "cgroup.subtree_control", wanted)
	case len(strings.Fields(string(members))) > 1:
		return false, errors.New("the judge shares its cgroup with other processes")
	}
	if err = os.MkdirAll(filepath.Join(dir, lodging()), 0o755); err == nil {
		if err = writeControl(filepath.Join(dir, lodging()), "cgroup.procs", "0"); err == nil {
			err = writeControl(dir, "cgroup.subtree_control", wanted)
		}
	}
	if err != nil {
		return false, errors.Join(err, moveOut(dir))
	}
	return true, nil
}

func (l *lodger) end(home cgroupHome) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pools--; l.pools > 0 || !l.moved {
		return nil
	}
	return moveOut(home.memory)
}

func moveOut(dir string) error {
	own := filepath.Join(dir, lodging())
	return errors.Join(writeControl(dir, "cgroup.subtree_control", "-memory -pids"), writeControl(dir, "cgroup.procs", "0"), cgroupHome{own, own, own, &v2}.remove())
}
