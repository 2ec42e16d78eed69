package warden

import (
	"errors"
	"syscall"
)

const (
	receiveFlags = 0
	maxrssUnit   = 1
)

// macOS has no subreaper, so the process group is all that the warden can end.
func adoptOrphans() error    { return nil }
func killOrphans(leader int) { _ = syscall.Kill(-leader, syscall.SIGKILL) }

// The peak cannot be reset without /proc.
func shrink() {}

// Children cannot be listed without /proc.
func Children(int) []int { return nil }

func (*warden) processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// Nor has it any walls.
func buildRoot([]Mount) ([]int, error) { return nil, errors.ErrUnsupported }
func mountWork(int64) ([]int, error)   { return nil, errors.ErrUnsupported }
func (*warden) hardenThread() error    { return errors.ErrUnsupported }
func keepChildrenCountable() error     { return errors.ErrUnsupported }

type umpire struct{}

func (*umpire) beginRun() {}
func (*umpire) endRun()   {}
