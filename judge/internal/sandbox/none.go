package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"queenside/judge/internal/sandbox/warden"
	"queenside/judge/internal/unit"
)

// noneBuilder makes boxes without walls: a temporary folder, and a warden that ends what it started.
type noneBuilder struct{}

func openNone() (builder, error) { return noneBuilder{}, nil }

func (noneBuilder) build([]warden.Mount) (_ *box, err error) {
	scratch, err := os.MkdirTemp("", "judge-box-")
	if err == nil {
		scratch, err = filepath.Abs(scratch)
	}
	if err != nil {
		return nil, err
	}
	b, err := startBox(&syscall.SysProcAttr{})
	if err != nil {
		return nil, errors.Join(err, os.Remove(scratch))
	}
	work, program := filepath.Join(scratch, "work"), filepath.Join(scratch, "program")
	b.realPaths = strings.NewReplacer(WorkDir, work, ProgramDir, program)
	b.meter = &pollingMeter{warden: b.process.Process.Pid}
	b.freshWork = func(unit.Bytes) (*os.Root, error) { return emptyFolder(work) }
	if _, err = b.ask(warden.Request{Op: warden.OpSetUp, Setup: warden.Setup{Scratch: scratch}}); err == nil {
		b.program, err = emptyFolder(program)
	}
	if err != nil {
		return nil, errors.Join(err, b.close(), warden.RemoveAll(scratch))
	}
	return b, nil
}

func emptyFolder(path string) (*os.Root, error) {
	if err := errors.Join(warden.RemoveAll(path), os.Mkdir(path, 0o700)); err != nil {
		return nil, err
	}
	return os.OpenRoot(path)
}

// pollingMeter measures without a cgroup, by looking at the warden's descendants.
// Memory is that of the largest one: a sum would count shared pages twice.
type pollingMeter struct {
	warden int
	limit  unit.Bytes
	cpu    time.Duration
	peak   unit.Bytes
}

func (m *pollingMeter) begin(limits Limits) error {
	*m = pollingMeter{warden: m.warden, limit: limits.Memory}
	return nil
}

func (m *pollingMeter) read() (reading, error) {
	cpu, resident := useOfDescendants(m.warden)
	m.cpu, m.peak = max(m.cpu, cpu), max(m.peak, resident)
	return reading{cpu: m.cpu, outOfMemory: m.peak > m.limit, interval: 5 * time.Millisecond}, nil
}

func (m *pollingMeter) end(exit warden.Exit, usage *Usage) error {
	peak := unit.Bytes(exit.PeakResident)
	// A child inherits its parent's peak, so up to the warden's the figure proves no overrun.
	if peak > m.limit && peak <= peakResident(m.warden) {
		peak = m.limit
	}
	usage.CPU, usage.Memory = max(m.cpu, exit.CPU), max(m.peak, peak)
	usage.OutOfMemory = usage.Memory > m.limit
	return nil
}

func (m *pollingMeter) close() error { return nil }
