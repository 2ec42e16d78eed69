package sandbox

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"syscall"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/sandbox/warden"
	"queenside/judge/internal/unit"
)

// Tier is a strength of isolation.
type Tier string

// The tiers, and Auto for the best one that works.
const (
	Auto Tier = "auto"
	Full Tier = "full" // namespaces, seccomp and cgroups
	None Tier = "none" // limits only
)

// builder is all that differs between tiers: how a box is put together.
type builder interface {
	build(mounts []warden.Mount) (*box, error)
}

// tiers has the best first.
var tiers = []struct {
	Tier
	open   func() (builder, error)
	remedy string
}{
	{Full, openFull, "It needs Linux 5.12 or later with user namespaces, and a cgroup v1 hierarchy that this user may write to: " +
		"run the judge as root, or in a privileged container"},
	{None, openNone, "It needs only a writable temporary folder: check TMPDIR"},
}

// ParseTier reads the name of a tier.
func ParseTier(name string) (Tier, error) {
	names := []string{string(Auto)}
	for _, tier := range tiers {
		names = append(names, string(tier.Tier))
	}
	if slices.Contains(names, name) {
		return Tier(name), nil
	}
	return "", fmt.Errorf("unknown sandbox %q; %s", name, finding.Suggest(name, names))
}

// UnavailableError says why this machine lacks a tier.
type UnavailableError struct {
	Tier   Tier
	Cause  error
	Remedy string
}

func (e *UnavailableError) Error() string {
	return fmt.Sprintf("the %q sandbox does not work here: %v. %s", e.Tier, e.Cause, e.Remedy)
}

// Open starts a pool of the wanted tier, which keeps up to mostIdle boxes between runs.
// It builds a first box, so a tier that does not work fails here and not under a submission.
func Open(wanted Tier, mostIdle int) (*Pool, error) {
	var passedOver []error
	for _, tier := range tiers {
		if wanted != Auto && wanted != tier.Tier {
			continue
		}
		builder, err := tier.open()
		if err == nil {
			pool := &Pool{tier: tier.Tier, passedOver: passedOver, builder: builder, mostIdle: mostIdle}
			if err = pool.warmUp(); err == nil {
				return pool, nil
			}
		}
		passedOver = append(passedOver, &UnavailableError{tier.Tier, err, tier.remedy})
	}
	return nil, errors.Join(passedOver...)
}

// StackCeiling returns the largest stack that a program can be given: the
// hard limit that the judge was started with, which it cannot raise.
func StackCeiling() unit.Bytes {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_STACK, &limit); err != nil {
		return math.MaxInt64
	}
	return unit.Bytes(min(limit.Max, math.MaxInt64))
}

// Summary says in a few words what a tier does.
func (t Tier) Summary() string {
	return map[Tier]string{
		Full: "programs see neither the problem set nor the network, and cgroups measure them",
		None: "programs have limits, but can read and change whatever the judge can",
	}[t]
}
