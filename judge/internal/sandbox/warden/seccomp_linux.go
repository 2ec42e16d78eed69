package warden

import (
	"slices"

	"golang.org/x/sys/unix"
)

// allowedCalls is what compilers and runtimes need to compute, to use their own
// files and to start their own processes. Any other call fails with ENOSYS, which
// libraries take as the cue for an older way. Notably absent: sockets, SysV and
// POSIX IPC, keyrings, extended attributes, io_uring, ptrace, mounts and clone3,
// whose flags a filter cannot read. The rules of rulesFor come first.
var allowedCalls = slices.Concat(legacyCalls, []uint32{
	// Descriptors.
	unix.SYS_READ, unix.SYS_WRITE, unix.SYS_READV, unix.SYS_WRITEV, unix.SYS_PREAD64, unix.SYS_PWRITE64,
	unix.SYS_PREADV, unix.SYS_PWRITEV, unix.SYS_PREADV2, unix.SYS_PWRITEV2, unix.SYS_LSEEK, unix.SYS_CLOSE,
	unix.SYS_CLOSE_RANGE, unix.SYS_DUP, unix.SYS_DUP3, unix.SYS_PIPE2, unix.SYS_FCNTL,
	unix.SYS_FLOCK, unix.SYS_FSYNC, unix.SYS_FDATASYNC, unix.SYS_FTRUNCATE, unix.SYS_FALLOCATE,
	unix.SYS_FADVISE64, unix.SYS_READAHEAD, unix.SYS_SENDFILE, unix.SYS_SPLICE, unix.SYS_COPY_FILE_RANGE,
	unix.SYS_SOCKETPAIR, unix.SYS_SENDTO, unix.SYS_RECVFROM, unix.SYS_SENDMSG, unix.SYS_RECVMSG, unix.SYS_SHUTDOWN,
	unix.SYS_GETSOCKNAME, unix.SYS_GETPEERNAME, unix.SYS_GETSOCKOPT, unix.SYS_SETSOCKOPT,
	// Files.
	unix.SYS_OPENAT, unix.SYS_FSTAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_STATFS, unix.SYS_FSTATFS,
	unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_READLINKAT, unix.SYS_GETDENTS64, unix.SYS_GETCWD,
	unix.SYS_CHDIR, unix.SYS_FCHDIR, unix.SYS_MKDIRAT, unix.SYS_MKNODAT, unix.SYS_UNLINKAT, unix.SYS_RENAMEAT,
	unix.SYS_RENAMEAT2, unix.SYS_LINKAT, unix.SYS_SYMLINKAT, unix.SYS_TRUNCATE, unix.SYS_UMASK,
	unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
	// Memory.
	unix.SYS_BRK, unix.SYS_MMAP, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE,
	unix.SYS_MSYNC, unix.SYS_MINCORE, unix.SYS_MEMBARRIER, unix.SYS_MEMFD_CREATE,
	// Processes and threads.
	unix.SYS_EXECVE, unix.SYS_EXECVEAT, unix.SYS_EXIT, unix.SYS_EXIT_GROUP, unix.SYS_WAIT4, unix.SYS_WAITID,
	unix.SYS_FUTEX, unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ, unix.SYS_PRCTL,
	unix.SYS_SETPGID, unix.SYS_SETSID, unix.SYS_GETRLIMIT, unix.SYS_SETRLIMIT, unix.SYS_SCHED_YIELD,
	unix.SYS_CLONE, unix.SYS_PRLIMIT64, unix.SYS_SCHED_SETAFFINITY,
	// Signals.
	unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_RT_SIGPENDING,
	unix.SYS_RT_SIGSUSPEND, unix.SYS_RT_SIGTIMEDWAIT, unix.SYS_SIGALTSTACK, unix.SYS_SIGNALFD4,
	unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RESTART_SYSCALL,
	// Clocks and waiting.
	unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_GETTIMEOFDAY, unix.SYS_NANOSLEEP,
	unix.SYS_CLOCK_NANOSLEEP, unix.SYS_GETITIMER, unix.SYS_SETITIMER, unix.SYS_TIMER_CREATE,
	unix.SYS_TIMER_SETTIME, unix.SYS_TIMER_GETTIME, unix.SYS_TIMER_DELETE, unix.SYS_TIMERFD_CREATE,
	unix.SYS_TIMERFD_SETTIME, unix.SYS_TIMERFD_GETTIME, unix.SYS_PPOLL, unix.SYS_PSELECT6,
	unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_EPOLL_PWAIT2, unix.SYS_EVENTFD2,
	// Questions.
	unix.SYS_GETPID, unix.SYS_GETTID, unix.SYS_GETPPID, unix.SYS_GETPGID, unix.SYS_GETSID, unix.SYS_GETUID,
	unix.SYS_GETEUID, unix.SYS_GETRESUID, unix.SYS_GETGID, unix.SYS_GETEGID, unix.SYS_GETRESGID,
	unix.SYS_GETGROUPS, unix.SYS_CAPGET, unix.SYS_GETRUSAGE, unix.SYS_TIMES, unix.SYS_UNAME, unix.SYS_SYSINFO,
	unix.SYS_GETRANDOM, unix.SYS_GETCPU, unix.SYS_GETPRIORITY, unix.SYS_SCHED_GETAFFINITY,
	unix.SYS_SCHED_GETPARAM, unix.SYS_SCHED_GETSCHEDULER, unix.SYS_SCHED_GET_PRIORITY_MIN,
	unix.SYS_SCHED_GET_PRIORITY_MAX,
	// posix_spawn resets ids. There is no other id to change to.
	unix.SYS_SETUID, unix.SYS_SETGID, unix.SYS_SETRESUID, unix.SYS_SETRESGID,
})

func rulesFor(walls Walls) []rule {
	const namespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP
	const fionbio, fionclex, fioclex = 0x5421, 0x5450, 0x5451
	rules := slices.Concat(
		refuseIfAnyBit(unix.SYS_CLONE, 0, namespaces|unix.CLONE_PARENT),
		// Pid 0 is the caller. The warden's limits would pass to the next run.
		refuseIfAnyBit(unix.SYS_PRLIMIT64, 0, allBits),
		refuseIfAnyBit(unix.SYS_SCHED_SETAFFINITY, 0, allBits),
		// One end of a datagram pair could write to any socket that has a name.
		refuseIfAnyBit(unix.SYS_SOCKETPAIR, 1, unix.SOCK_DGRAM),
		// Other requests change a file's attributes through a descriptor that is only for reading.
		ifOneOf(unix.SYS_IOCTL, 1, allow, unix.TIOCINQ, fionbio, fionclex, fioclex),
		always(failWith(unix.ENOTTY), unix.SYS_IOCTL),
		// The first two aim signals at any process, and the third holds up others' opens.
		ifOneOf(unix.SYS_FCNTL, 1, refuse, unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE),
	)
	if walls == NamespacesAndCgroupV2 {
		// The launcher needs it. Its flags can do no harm where no user namespace can be made.
		rules = append(rules, always(allow, unix.SYS_CLONE3)...)
	}
	if !walls.haveCgroup() {
		rules = append(rules, always(failWith(unix.ENOSYS), unix.SYS_MEMFD_CREATE)...)                     // Its pages are in nobody's resident set.
		rules = append(rules, ifOneOf(unix.SYS_SECCOMP, 1, allow, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW)...) // for keepChildrenCountable
	}
	if walls == Landlock {
		rules = append(rules, landlockRules()...)
	}
	return append(rules, always(allow, allowedCalls...)...)
}

// landlockRules close what Landlock leaves open, at least in its early versions.
func landlockRules() []rule {
	rules := slices.Concat(
		always(refuse, legacyChanges...),
		always(refuse, unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT, unix.SYS_TRUNCATE, unix.SYS_SETSID),
		always(failWith(unix.EOPNOTSUPP), unix.SYS_FALLOCATE), // It fills a disk faster than anyone can watch.
		always(askUmpire, unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_SETPGID),
	)
	for number, flags := range openFlagsArgument {
		for _, mode := range []uint32{unix.O_RDONLY, unix.O_ACCMODE} { // Neither asks for the right to write.
			rules = append(rules, rule{number: number, argument: flags, mask: unix.O_ACCMODE | unix.O_TRUNC, value: mode | unix.O_TRUNC, action: refuse})
		}
	}
	return rules
}

func (w *warden) loadFilter() error {
	var flags uintptr
	if w.setup.Walls == Landlock {
		flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
	}
	listener, err := installFilter(rulesFor(w.setup.Walls), failWith(unix.ENOSYS), flags)
	if err == nil && flags != 0 {
		w.umpire.start(listener)
	}
	return err
}

// keepChildrenCountable makes setting a handler for SIGCHLD a success that does nothing. The children
// of a process that ignores it vanish with their CPU time, which only a cgroup would still count.
func keepChildrenCountable() error {
	const low, high = 1, 1 | upperHalf // the pointer to the new action
	_, err := installFilter([]rule{
		{number: unix.SYS_RT_SIGACTION, mask: allBits, value: uint32(unix.SIGCHLD), unless: true, action: allow},
		{number: unix.SYS_RT_SIGACTION, argument: low, mask: allBits, unless: true, action: failWith(0)},
		{number: unix.SYS_RT_SIGACTION, argument: high, mask: allBits, unless: true, action: failWith(0)},
	}, allow, 0)
	return err
}
