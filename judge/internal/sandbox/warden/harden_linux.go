package warden

import (
	"errors"
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// hardenThread takes every privilege from what the calling thread will fork.
// It uses raw system calls throughout, because Go's wrappers change all threads.
func hardenThread() error {
	for _, step := range []struct {
		what string
		do   func() error
	}{
		// The judge's parent may have left files open, and they would reach every program.
		{"close inherited files", func() error { return unix.CloseRange(socketFD, ^uint(0)>>32, unix.CLOSE_RANGE_CLOEXEC) }},
		{"reset signals", resetSignals},
		{"lock securebits", lockSecurebits},
		{"empty the bounding set", emptyBoundingSet},
		{"become nobody", becomeNobody},
		{"drop capabilities", dropCapabilities},
		{"become undumpable", func() error { return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) }},
		{"forbid new privileges", func() error { return unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) }},
		{"load the seccomp filter", loadFilter},
	} {
		if err := step.do(); err != nil {
			return fmt.Errorf("%s: %w", step.what, err)
		}
	}
	return nil
}

// resetSignals removes Go's handlers. The kernel shields pid 1 from exactly
// those signals that it has no handler for.
func resetSignals() error {
	const lastSignal, maskSize = 64, 8
	var byDefault [4]uint64 // struct sigaction, all zero
	for signal := unix.Signal(1); signal <= lastSignal; signal++ {
		if signal == unix.SIGKILL || signal == unix.SIGSTOP {
			continue
		}
		if _, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&byDefault)), 0, maskSize, 0, 0); errno != 0 {
			return errno
		}
	}
	return nil
}

// lockSecurebits makes user 0 nothing special, for good. The bits are in capabilities(7).
func lockSecurebits() error {
	const noRoot, noSetuidFixup, locked = 1 << 0, 1 << 2, 1<<1 | 1<<3 | 1<<5
	return unix.Prctl(unix.PR_SET_SECUREBITS, noRoot|noSetuidFixup|locked, 0, 0, 0)
}

func emptyBoundingSet() error {
	for capability := uintptr(0); ; capability++ {
		if err := unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0); errors.Is(err, unix.EINVAL) {
			return nil // Past the last one that this kernel knows.
		} else if err != nil {
			return err
		}
	}
}

func becomeNobody() error {
	if unix.Getuid() == Nobody {
		return nil // An unprivileged judge has one id to give, and no right to drop groups.
	}
	if _, _, errno := unix.RawSyscall(unix.SYS_SETGROUPS, 0, 0, 0); errno != 0 {
		return errno
	}
	for _, call := range []uintptr{unix.SYS_SETRESGID, unix.SYS_SETRESUID} {
		if _, _, errno := unix.RawSyscall(call, Nobody, Nobody, Nobody); errno != 0 {
			return errno
		}
	}
	return nil
}

// dropCapabilities leaves one harmless capability, which exec then takes away. The
// kernel lets no process trace or reschedule another that has more capabilities than itself.
func dropCapabilities() error {
	sets := [2]unix.CapUserData{{Permitted: 1 << unix.CAP_SETPCAP}}
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &sets[0])
}
