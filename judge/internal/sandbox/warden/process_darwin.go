package warden

import "errors"

const (
	receiveFlags = 0
	maxrssUnit   = 1
)

// macOS has no subreaper, so the process group is all that the warden can end.
func adoptOrphans() error  { return nil }
func killDescendants(bool) {}

// Nor has it namespaces.
func buildRoot([]Mount) ([]int, error) { return nil, errors.ErrUnsupported }
func mountWork(int64) ([]int, error)   { return nil, errors.ErrUnsupported }
func hardenThread() error              { return errors.ErrUnsupported }
