package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"queenside/judge/internal/sandbox/warden"
	"queenside/judge/internal/unit"
)

// cgroupMeter limits and measures runs with one v1 cgroup, which it reuses:
// making one costs about as much as running a small program.
type cgroupMeter struct {
	home cgroupHome
	join func(tasks []int) error

	group                         cgroupHome
	cpu, resident, peak, oomKills counter
	ceiling                       unit.Bytes // the kernel's limit; 0 until one is set

	limits      Limits
	cpuBefore   int64
	killsBefore int64
}

// mostResidue is how much of earlier runs' page cache may still be charged to the next.
const mostResidue = unit.MiB

// renew moves the warden's launcher into a new cgroup, and removes the old one.
func (m *cgroupMeter) renew() error {
	old := *m
	group, err := m.home.makeChild()
	if err != nil {
		return err
	}
	*m = cgroupMeter{home: m.home, join: m.join, group: group}
	return errors.Join(m.enter(), old.close())
}

func (m *cgroupMeter) enter() error {
	if err := errors.Join(
		m.cpu.open(m.group.cpuacct, "cpuacct.usage", os.O_RDONLY),
		m.resident.open(m.group.memory, "memory.usage_in_bytes", os.O_RDONLY),
		m.peak.open(m.group.memory, "memory.max_usage_in_bytes", os.O_RDWR),
		m.oomKills.open(m.group.memory, "memory.oom_control", os.O_RDWR),
		setControl(m.group.pids, "pids.max", mostTasks),
		setControl(m.group.memory, "memory.swappiness", 0),
	); err != nil {
		return err
	}
	// A cgroup inherits its parent's choice to freeze, rather than kill, what runs out of memory.
	if err := m.oomKills.reset(); err != nil {
		return err
	}
	var tasks []int
	for _, dir := range m.group.dirs() {
		file, err := os.OpenFile(filepath.Join(dir, "tasks"), os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		tasks = append(tasks, int(file.Fd()))
	}
	return m.join(tasks)
}

func (m *cgroupMeter) begin(limits Limits) error {
	residue, err := m.resident.read("")
	if err == nil && unit.Bytes(residue) > mostResidue {
		err = m.renew()
	}
	if err != nil {
		return err
	}
	m.limits = limits
	if err := errors.Join(m.setCeiling(limits.Memory+limits.FileAllowance), m.peak.reset()); err != nil {
		return err
	}
	m.cpuBefore, err = m.cpu.read("")
	return err
}

func (m *cgroupMeter) setCeiling(ceiling unit.Bytes) error {
	if ceiling == m.ceiling {
		return nil
	}
	// The limit with swap may never be below the one without.
	files := []string{"memory.limit_in_bytes", "memory.memsw.limit_in_bytes"}
	if m.ceiling != 0 && ceiling > m.ceiling {
		files[0], files[1] = files[1], files[0]
	}
	for _, name := range files {
		// The second file is absent where swap is not accounted.
		if err := setControl(m.group.memory, name, int64(ceiling)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	m.ceiling = ceiling
	return nil
}

func (m *cgroupMeter) read() (reading, error) {
	cpu, cpuErr := m.cpu.read("")
	kills, killsErr := m.oomKills.read("oom_kill ")
	return reading{cpu: time.Duration(cpu - m.cpuBefore), outOfMemory: kills > m.killsBefore, interval: time.Second}, errors.Join(cpuErr, killsErr)
}

func (m *cgroupMeter) end(exit warden.Exit, usage *Usage) error {
	last, err := m.read()
	peak, peakErr := m.peak.read("")
	if err := errors.Join(err, peakErr); err != nil {
		return fmt.Errorf("measure the run: %w", err)
	}
	// Only a kill proves an overrun: page cache alone can take a correct run to the ceiling.
	usage.CPU, usage.Memory, usage.OutOfMemory = last.cpu, min(unit.Bytes(peak), m.ceiling), last.outOfMemory
	switch {
	case usage.OutOfMemory && usage.Memory < m.ceiling-m.ceiling/8:
		return fmt.Errorf("the machine ran out of memory when the program had used %s of its %s", usage.Memory, m.limits.Memory)
	case usage.OutOfMemory:
		m.killsBefore, err = m.oomKills.read("oom_kill ")
	case m.limits.FileAllowance > 0:
		// The allowance is for files, which the resident size leaves out.
		usage.Memory = min(usage.Memory, unit.Bytes(exit.PeakResident))
		usage.OutOfMemory = usage.Memory > m.limits.Memory
	}
	return err
}

func (m *cgroupMeter) close() error {
	if m.group == (cgroupHome{}) {
		return nil
	}
	for _, c := range []counter{m.cpu, m.resident, m.peak, m.oomKills} {
		c.file.Close()
	}
	return m.group.remove()
}

func setControl(dir, name string, value int64) error {
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(strconv.FormatInt(value, 10))
	return errors.Join(err, file.Close())
}

// counter is a cgroup file that stays open, so that a reading is one system call.
type counter struct {
	file *os.File
	fd   int
}

func (c *counter) open(dir, name string, flag int) (err error) {
	if c.file, err = os.OpenFile(filepath.Join(dir, name), flag, 0); err == nil {
		c.fd = int(c.file.Fd())
	}
	return err
}

func (c *counter) reset() error {
	_, err := unix.Pwrite(c.fd, []byte("0"), 0)
	return os.NewSyscallError("reset "+c.file.Name(), err)
}

// read returns the number on the line that starts with label.
func (c *counter) read(label string) (int64, error) {
	var text [512]byte
	size, err := unix.Pread(c.fd, text[:], 0)
	if err != nil {
		return 0, os.NewSyscallError("read "+c.file.Name(), err)
	}
	for line := range bytes.Lines(text[:size]) {
		if number, ok := bytes.CutPrefix(line, []byte(label)); ok {
			return strconv.ParseInt(string(bytes.TrimSpace(number)), 10, 64)
		}
	}
	return 0, fmt.Errorf("%s has no %q", c.file.Name(), label)
}
