package warden

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	receiveFlags = unix.MSG_CMSG_CLOEXEC
	maxrssUnit   = 1024
)

// adoptOrphans keeps a process that leaves its parent and its group within the warden's reach.
func adoptOrphans() error {
	return os.NewSyscallError("become a subreaper", unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
}

// killDescendants ignores errors: a process may end by itself at any moment.
func killDescendants(isolated bool) {
	// To pid 1 of a private namespace, "every process" is exactly the run's.
	if isolated && os.Getpid() == 1 {
		_ = unix.Kill(-1, unix.SIGKILL)
		return
	}
	// Children only: their pids cannot be reused before the warden reaps them. Theirs come next round.
	for _, child := range Children(os.Getpid()) {
		_ = unix.Kill(child, unix.SIGKILL)
	}
}

// Threads lists the /proc folders of a process's threads, or none if it has ended.
func Threads(pid int) []string {
	tasks := "/proc/" + strconv.Itoa(pid) + "/task/"
	entries, _ := os.ReadDir(tasks)
	threads := make([]string, len(entries))
	for i, entry := range entries {
		threads[i] = tasks + entry.Name()
	}
	return threads
}

// Children lists the child processes of pid.
func Children(pid int) (children []int) {
	for _, thread := range Threads(pid) {
		list, _ := os.ReadFile(thread + "/children")
		for word := range strings.FieldsSeq(string(list)) {
			if child, err := strconv.Atoi(word); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}
