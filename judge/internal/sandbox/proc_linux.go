package sandbox

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"queenside/judge/internal/sandbox/warden"
	"queenside/judge/internal/unit"
)

// The files read here are described in proc(5). A process may end while it is
// being read, and then counts as zero.

func descendants(pid int) []int {
	found := warden.Children(pid)
	for i := 0; i < len(found); i++ {
		found = append(found, warden.Children(found[i])...)
	}
	return found
}

// statOf returns the fields of a process's stat file by their numbers, from 3 on.
func statOf(pid int) func(number int) int64 {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	// The second field is a name that may hold anything.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	return func(number int) int64 { return numberAt(fields, number-3) }
}

// censusOf looks at the descendants of pid. Parents come before their children, so one that is reaped meanwhile is missed, and never counted twice.
func censusOf(pid int) (c census) {
	const tick = 10 * time.Millisecond // USER_HZ, which is fixed
	const parent, flags, cutime, cstime, threads, pages, notYetExecuted = 4, 9, 16, 17, 20, 24, 0x40
	for _, process := range descendants(pid) {
		field := statOf(process)
		c.cpu += cpuClock(process) + time.Duration(field(cutime)+field(cstime))*tick
		c.tasks += int(field(threads))
		// Until its exec, the first process shows the warden's memory.
		if field(flags)&notYetExecuted == 0 || field(parent) != int64(pid) || len(c.pids) > 0 {
			resident := unit.Bytes(field(pages) * int64(os.Getpagesize()))
			if resident == 0 && field(threads) > 1 {
				resident = sizeIn(process, "status", "VmRSS:")
			}
			c.pids, c.resident = append(c.pids, process), c.resident+resident
		}
	}
	return c
}

// cpuClock is finer than /proc. The clock's number is made as clock_getcpuclockid(3) makes it.
func cpuClock(pid int) time.Duration {
	const scheduled = 2
	var used unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|scheduled), &used)
	return time.Duration(used.Nano())
}

// sizeIn reads a size from a file of a process. It asks each thread in turn, since one that has ended shows none.
func sizeIn(pid int, file, label string) unit.Bytes {
	read := func(folder string) unit.Bytes {
		text, _ := os.ReadFile(folder + "/" + file)
		_, after, _ := strings.Cut(string(text), "\n"+label)
		return unit.Bytes(numberAt(strings.Fields(after), 0)) * unit.KiB
	}
	size := read("/proc/" + strconv.Itoa(pid))
	if size == 0 {
		for _, thread := range warden.Threads(pid) {
			size = max(size, read(thread))
		}
	}
	return size
}

// fairShare is the memory of processes together, with each shared page divided among those that have it.
func fairShare(pids []int) (total unit.Bytes) {
	for _, pid := range pids {
		// Between vfork and exec, a child shows all of its parent's memory as its own.
		const parent, sameMemory = 4, 1 // KCMP_VM
		if order, _, errno := unix.Syscall6(unix.SYS_KCMP, uintptr(pid), uintptr(statOf(pid)(parent)), sameMemory, 0, 0, 0); errno != 0 || order != 0 {
			total += cmp.Or(sizeIn(pid, "smaps_rollup", "Pss:"), sizeIn(pid, "status", "VmRSS:"))
		}
	}
	return total
}

// namelessBytes is the size of the removed files, once beneath folder, that the processes hold open.
func namelessBytes(pids []int, folder string) (total unit.Bytes) {
	seen := map[uint64]bool{}
	for _, pid := range pids {
		descriptors, _ := filepath.Glob("/proc/" + strconv.Itoa(pid) + "/fd/*")
		for _, descriptor := range descriptors {
			var stat unix.Stat_t
			if target, _ := os.Readlink(descriptor); strings.HasPrefix(target, folder) && unix.Stat(descriptor, &stat) == nil && stat.Nlink == 0 && !seen[stat.Ino] {
				seen[stat.Ino], total = true, total+unit.Bytes(stat.Size)
			}
		}
	}
	return total
}

// endProcessesIn kills what a dead warden has left running: the process groups that work in its folder.
func endProcessesIn(folder string) {
	const group, session = 5, 6
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if cwd, err := os.Readlink(link); err != nil || !Contains(folder, cwd) {
			continue
		}
		// Somebody's shell may be looking round the folder, but then its session has a leader.
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(link)))
		if field := statOf(pid); field(group) > 1 && !isAlive(int(field(session))) {
			_ = unix.Kill(-int(field(group)), unix.SIGKILL) // It may have ended by itself.
		}
	}
}

func isAlive(pid int) bool {
	const virtualSize = 23 // which a zombie lacks
	return statOf(pid)(virtualSize) != 0
}

func peakResident(pid int) unit.Bytes { return sizeIn(pid, "status", "VmHWM:") }

// longestWaitForCPU returns the longest that any thread of the run has been ready without running.
func longestWaitForCPU(pid int) (longest time.Duration) {
	for _, process := range descendants(pid) {
		for _, thread := range warden.Threads(process) {
			schedstat, _ := os.ReadFile(thread + "/schedstat")
			longest = max(longest, time.Duration(numberAt(strings.Fields(string(schedstat)), 1)))
		}
	}
	return longest
}

// wantsACore reports whether the warden or any thread of its run is running or ready to, so that the run is not asleep.
func wantsACore(pid int) bool {
	return slices.ContainsFunc(append(warden.Threads(pid), threadsBeneath(pid)...), func(thread string) bool {
		stat, _ := os.ReadFile(thread + "/stat")
		return strings.HasPrefix(string(stat[bytes.LastIndexByte(stat, ')')+1:]), " R")
	})
}

func numberAt(fields []string, index int) int64 {
	if index >= len(fields) {
		return 0
	}
	number, _ := strconv.ParseInt(fields[index], 10, 64)
	return number
}
