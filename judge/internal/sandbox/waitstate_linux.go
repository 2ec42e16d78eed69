package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"queenside/judge/internal/sandbox/boxinit"
)

const bytesWaiting = unix.TIOCINQ // which pipes know as FIONREAD

// waitStateOf reports whether the descendants of pid are all blocked, one of them on the pipe.
func waitStateOf(pid int, pipe *os.File) waitState {
	var stat unix.Stat_t
	if unix.Fstat(int(pipe.Fd()), &stat) != nil {
		return waitUnknown
	}
	state := notBlocked
	before := descendantThreads(pid)
	for _, thread := range before {
		// The file holds "running", or the number and arguments of the call that the thread is blocked in.
		call, err := os.ReadFile(thread + "/syscall")
		fields := strings.Fields(string(call))
		switch {
		case errors.Is(err, fs.ErrPermission), errors.Is(err, fs.ErrNotExist) && !hasSyscallFiles():
			return waitUnknown
		case len(fields) == 1:
			return notBlocked
		case len(fields) > 3:
			state = max(state, waitStateOfCall(thread, fields, stat.Ino))
		}
	}
	if len(before) > 1 || len(descendantThreads(pid)) > 1 {
		return min(state, blockedThreadInRead)
	}
	return state
}

func descendantThreads(pid int) (threads []string) {
	for _, process := range boxinit.Descendants(pid) {
		threads = append(threads, boxinit.Threads(process)...)
	}
	return threads
}

func hasSyscallFiles() bool {
	_, err := os.Stat("/proc/self/syscall")
	return err == nil
}

// waitStateOfCall says whether the call that a thread is blocked in waits for the pipe with the given inode.
func waitStateOfCall(thread string, call []string, inode uint64) waitState {
	number := numberAt(call, 0)
	first, _ := strconv.ParseUint(call[1], 0, 64)
	switch {
	case number == unix.SYS_READ, number == unix.SYS_READV, number == unix.SYS_SPLICE:
		target, _ := os.Readlink(fmt.Sprintf("%s/fd/%d", thread, first))
		if target == fmt.Sprintf("pipe:[%d]", inode) {
			return blockedInRead
		}
	case slices.Contains(epollCalls, number):
		watched, _ := os.ReadFile(fmt.Sprintf("%s/fdinfo/%d", thread, first))
		if strings.Contains(string(watched), fmt.Sprintf(" ino:%x ", inode)) {
			return blockedInPoll
		}
	case slices.Contains(pollCalls, number) && first != 0: // With nothing to watch, poll and select are ways to sleep.
		return blockedInPoll
	}
	return notBlocked
}
