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

	"queenside/judge/internal/sandbox/warden"
)

const bytesWaiting = unix.TIOCINQ // which pipes know as FIONREAD

// awaitsPipe reports whether the descendants of pid are all blocked, one of them on reading the pipe.
func awaitsPipe(pid int, pipe *os.File) (waiting, known bool) {
	var stat unix.Stat_t
	if unix.Fstat(int(pipe.Fd()), &stat) != nil {
		return false, false
	}
	for _, process := range descendants(pid) {
		for _, thread := range warden.Threads(process) {
			// The file holds "running", or the number and arguments of the call that the thread is blocked in.
			call, err := os.ReadFile(thread + "/syscall")
			fields := strings.Fields(string(call))
			switch {
			case errors.Is(err, fs.ErrPermission), errors.Is(err, fs.ErrNotExist) && !hasSyscallFiles():
				return false, false
			case len(fields) == 1:
				return false, true
			case len(fields) > 3:
				waiting = waiting || callAwaits(thread, fields, stat.Ino)
			}
		}
	}
	return waiting, true
}

func hasSyscallFiles() bool {
	_, err := os.Stat("/proc/self/syscall")
	return err == nil
}

func callAwaits(thread string, call []string, inode uint64) bool {
	number := numberAt(call, 0)
	first, _ := strconv.ParseUint(call[1], 0, 64)
	switch {
	case number == unix.SYS_READ, number == unix.SYS_READV, number == unix.SYS_SPLICE:
		target, _ := os.Readlink(fmt.Sprintf("%s/fd/%d", thread, first))
		return target == fmt.Sprintf("pipe:[%d]", inode)
	case slices.Contains(epollCalls, number):
		watched, _ := os.ReadFile(fmt.Sprintf("%s/fdinfo/%d", thread, first))
		return strings.Contains(string(watched), fmt.Sprintf(" ino:%x ", inode))
	}
	// With nothing to watch, poll and select are ways to sleep.
	return slices.Contains(pollCalls, number) && first != 0
}
