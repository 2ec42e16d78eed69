package sandbox

import (
	"os"
	"strconv"
	"strings"
	"time"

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

// useOfDescendants returns their CPU time together, and the resident size of the largest.
func useOfDescendants(pid int) (cpu time.Duration, resident unit.Bytes) {
	const tick = 10 * time.Millisecond // USER_HZ, which is fixed
	for _, process := range descendants(pid) {
		stat, _ := os.ReadFile("/proc/" + strconv.Itoa(process) + "/stat")
		// Fields are numbered from 1, and the second is a name that may hold anything.
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		field := func(number int) int64 { return numberAt(fields, number-3) }
		const utime, stime, cutime, cstime, flags, rss, notYetExecuted = 14, 15, 16, 17, 9, 24, 0x40
		cpu += time.Duration(field(utime)+field(stime)+field(cutime)+field(cstime)) * tick
		// Until its exec, the first process shows the warden's memory.
		if field(flags)&notYetExecuted == 0 || field(4) != int64(pid) {
			resident = max(resident, unit.Bytes(field(rss)*int64(os.Getpagesize())))
		}
	}
	return cpu, resident
}

func peakResident(pid int) unit.Bytes {
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
	_, after, _ := strings.Cut(string(status), "VmHWM:")
	return unit.Bytes(numberAt(strings.Fields(after), 0)) * unit.KiB
}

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

func numberAt(fields []string, index int) int64 {
	if index >= len(fields) {
		return 0
	}
	number, _ := strconv.ParseInt(fields[index], 10, 64)
	return number
}
