package problem

import (
	"fmt"
	"time"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/unit"
)

// Limits bound a submission's run on one case.
type Limits struct {
	Time   time.Duration // CPU time of all threads and children
	Memory unit.Bytes    // the stack may use all of it
	Output unit.Bytes
}

// LanguageLimits are the limits of one language, and where the problem names it.
type LanguageLimits struct {
	Limits
	Place finding.Place `json:"-"`
}

// DefaultLimits hold where a problem states none.
var DefaultLimits = Limits{Time: time.Second, Memory: 256 * unit.MiB, Output: 64 * unit.MiB}

// LimitsFor returns the limits for submissions in a language.
func (p *Problem) LimitsFor(language string) Limits {
	if special, ok := p.LanguageLimits[language]; ok {
		return special.Limits
	}
	return p.Limits
}

// ParseTimeLimit reads a time limit and holds it to the range that the judge can enforce.
func ParseTimeLimit(text string) (time.Duration, error) {
	const least, most = time.Millisecond, time.Hour
	limit, err := unit.ParseTime(text)
	if err == nil && (limit < least || limit > most) {
		return 0, fmt.Errorf("the time limit %s is out of range; choose from %s to %s", text, unit.Time(least), unit.Time(most))
	}
	return limit, err
}

// ParseMemoryLimit is ParseTimeLimit for memory. Below its least, no process starts reliably.
func ParseMemoryLimit(text string) (unit.Bytes, error) {
	return parseSize(text, "memory", 4*unit.MiB, 1024*unit.GiB)
}

// ParseOutputLimit is ParseTimeLimit for output.
func ParseOutputLimit(text string) (unit.Bytes, error) {
	return parseSize(text, "output", unit.KiB, 16*unit.GiB)
}

func parseSize(text, kind string, least, most unit.Bytes) (unit.Bytes, error) {
	limit, err := unit.ParseBytes(text)
	if err == nil && (limit < least || limit > most) {
		return 0, fmt.Errorf("the %s limit %s is out of range; choose from %s to %s", kind, text, least, most)
	}
	return limit, err
}

// TimeRule derives a time limit from the slowest case of the solutions that set it.
type TimeRule struct {
	// The limit is that time times Multiplier, rounded up to a multiple of Resolution.
	Multiplier float64
	Resolution time.Duration
	// Patience is the limit while those solutions are measured.
	Patience time.Duration
}
