package sandbox

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"time"

	"queenside/judge/internal/sandbox/warden"
	"queenside/judge/internal/unit"
)

// pollingMeter measures without a cgroup, by looking at the warden's descendants.
type pollingMeter struct {
	warden int
	// boundsTasks is set where there are walls, and work where a folder on the disk has no bound of its own.
	boundsTasks bool
	work        string

	limits Limits
	cpu    time.Duration
	peak   unit.Bytes
	reads  int
}

// census is a look at the processes of a run.
type census struct {
	pids     []int
	tasks    int
	cpu      time.Duration
	resident unit.Bytes // of all together, so shared pages count several times
}

func (m *pollingMeter) begin(limits Limits) error {
	m.limits, m.cpu, m.peak, m.reads = limits, 0, 0, 0
	return nil
}

func (m *pollingMeter) read() (reading, error) {
	const readsPerWalk = 4
	now := censusOf(m.warden)
	crowded := m.boundsTasks && now.tasks > mostTasks
	if len(now.pids) > 1 && now.resident > m.peak && !crowded {
		now.resident = fairShare(now.pids)
	}
	if m.cpu, m.reads = max(m.cpu, now.cpu), m.reads+1; !crowded {
		m.peak = max(m.peak, now.resident)
	}
	full := m.reads%readsPerWalk == 0 && m.workIsFull(now.pids)
	return reading{cpu: m.cpu, outOfMemory: m.peak > m.limits.Memory, crowded: crowded, workFull: full, interval: 5 * time.Millisecond}, nil
}

// workIsFull also counts files that are open and have lost their names.
func (m *pollingMeter) workIsFull(pids []int) bool {
	if m.work == "" {
		return false
	}
	size, files := namelessBytes(pids, m.work), 0
	// A folder that cannot be walked could hold anything.
	err := filepath.WalkDir(m.work, func(_ string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if files++; err != nil || files > warden.MostWorkFiles {
			return cmp.Or(err, errors.New("too many files"))
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			size += unit.Bytes(info.Size())
		}
		return nil
	})
	return err != nil || size > m.limits.Work
}

// provenPeak is the largest process's. A child inherits its parent's peak, so up to the warden's the figure proves no overrun.
func provenPeak(exit warden.Exit, wardenPID int, limit unit.Bytes) unit.Bytes {
	if peak := unit.Bytes(exit.PeakResident); peak <= limit || peak > peakResident(wardenPID) {
		return peak
	}
	return limit
}

func (m *pollingMeter) end(exit warden.Exit, usage *Usage) error {
	usage.CPU, usage.Memory = max(m.cpu, exit.CPU), max(m.peak, provenPeak(exit, m.warden, m.limits.Memory))
	usage.OutOfMemory = usage.Memory > m.limits.Memory
	return nil
}
