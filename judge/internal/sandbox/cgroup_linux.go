package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// cgroupHome is the judge's own cgroup in each v1 hierarchy that it needs. New
// cgroups go only beneath it, so whatever limits the judge also limits its programs.
type cgroupHome struct {
	memory, cpuacct, pids string
}

func findCgroupHome() (cgroupHome, error) {
	membership, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return cgroupHome{}, err
	}
	mounts, err := os.ReadFile("/proc/self/mountinfo")
	if err != nil {
		return cgroupHome{}, err
	}
	var home cgroupHome
	for controller, dir := range map[string]*string{"memory": &home.memory, "cpuacct": &home.cpuacct, "pids": &home.pids} {
		if *dir = ownCgroup(controller, string(membership), string(mounts)); *dir == "" {
			return home, errors.New("the cgroup v1 controllers memory, cpuacct and pids are not all mounted")
		}
		if err := unix.Access(*dir, unix.W_OK); err != nil {
			return home, fmt.Errorf("the judge's cgroup is not writable: %w", err)
		}
	}
	return home, nil
}

// ownCgroup finds a controller's folder from /proc/self/cgroup and /proc/self/mountinfo.
func ownCgroup(controller, membership, mounts string) string {
	lists := func(names string) bool { return slices.Contains(strings.Split(names, ","), controller) }
	for line := range strings.Lines(membership) {
		entry := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(entry) < 3 || !lists(entry[1]) {
			continue
		}
		for mount := range strings.Lines(mounts) {
			where, what, _ := strings.Cut(mount, " - ")
			place, system := strings.Fields(where), strings.Fields(what)
			// A container mounts only its own part of the hierarchy, which the fourth field names.
			if len(place) > 4 && len(system) > 2 && system[0] == "cgroup" && lists(system[2]) && Contains(place[3], entry[2]) {
				return filepath.Join(place[4], strings.TrimPrefix(entry[2], place[3]))
			}
		}
	}
	return ""
}

// dirs lists each hierarchy once: controllers may share one.
func (h cgroupHome) dirs() []string {
	return slices.Compact(slices.Sorted(slices.Values([]string{h.memory, h.cpuacct, h.pids})))
}

const cgroupName = "queenside-%d-%d" // the judge's pid, and a serial number

var cgroupSerial atomic.Int64

// makeChild makes a new cgroup beneath h.
func (h cgroupHome) makeChild() (cgroupHome, error) {
	name := fmt.Sprintf(cgroupName, os.Getpid(), cgroupSerial.Add(1))
	child := cgroupHome{filepath.Join(h.memory, name), filepath.Join(h.cpuacct, name), filepath.Join(h.pids, name)}
	for _, dir := range child.dirs() {
		_ = unix.Rmdir(dir) // A killed judge may have had this pid.
		if err := os.Mkdir(dir, 0o755); err != nil {
			return cgroupHome{}, errors.Join(err, child.remove())
		}
	}
	return child, nil
}

func (h cgroupHome) remove() (err error) {
	for _, dir := range h.dirs() {
		failure := unix.Rmdir(dir)
		// A process that has ended can take a moment to leave its cgroup.
		for pause := time.Millisecond; errors.Is(failure, unix.EBUSY) && pause < 2*time.Second; pause *= 2 {
			time.Sleep(pause)
			failure = unix.Rmdir(dir)
		}
		if failure != nil && !errors.Is(failure, unix.ENOENT) {
			err = errors.Join(err, fmt.Errorf("remove %s: %w", dir, failure))
		}
	}
	return err
}

// sweep removes the cgroups of judges that were killed. The kernel refuses any that is in use.
func (h cgroupHome) sweep() {
	for _, dir := range h.dirs() {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			var pid, serial int
			if _, err := fmt.Sscanf(entry.Name(), cgroupName, &pid, &serial); err == nil && errors.Is(unix.Kill(pid, 0), unix.ESRCH) {
				_ = unix.Rmdir(filepath.Join(dir, entry.Name()))
			}
		}
	}
}
