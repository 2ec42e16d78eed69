package warden

import (
	"errors"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// umpire stands in for a pid namespace. The filter asks it about each call that
// names a process, and it keeps a run in one process group that can signal only itself.
// Landlock scopes signals only from Linux 6.12, and even then not those to the launcher.
type umpire struct {
	active bool
	runs   int
	group  atomic.Int32 // the run's, or 0 until its first process has asked for one
}

// These are struct seccomp_notif and seccomp_notif_resp of seccomp_unotify(2).
type (
	question struct {
		id           uint64
		pid, flags   uint32
		number, arch uint32
		pointer      uint64
		arguments    [6]uint64
	}
	answer struct {
		id    uint64
		value int64
		errno int32
		flags uint32
	}
)

func (u *umpire) start(listener int) {
	// A collection would stop the umpire and wait for the launcher, which waits in vfork for the umpire.
	debug.SetGCPercent(-1)
	u.active = true
	go func() {
		for {
			var q question
			_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(listener), unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&q)))
			if errors.Is(errno, unix.EINTR) || errors.Is(errno, unix.ENOENT) {
				continue
			} else if errno != 0 {
				syscall.Exit(1) // The judge tries again in another box.
			}
			a := answer{id: q.id, errno: -int32(unix.EPERM)}
			if u.allows(q) {
				a.errno, a.flags = 0, unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
			}
			// This fails only if the caller has gone.
			_, _, _ = unix.Syscall(unix.SYS_IOCTL, uintptr(listener), unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&a)))
		}
	}()
}

func (u *umpire) allows(q question) bool {
	if q.number == unix.SYS_SETPGID {
		return u.group.CompareAndSwap(0, int32(q.pid))
	}
	target, group := int(int32(q.arguments[0])), int(u.group.Load())
	if target <= 0 {
		return target == 0 || target == -group
	}
	found, err := unix.Getpgid(target)
	return err == nil && found == group
}

func (u *umpire) beginRun() { u.group.Store(0) }

func (u *umpire) endRun() {
	const runsPerCollection = 64
	if u.runs++; u.active && u.runs%runsPerCollection == 0 {
		runtime.GC()
	}
}
