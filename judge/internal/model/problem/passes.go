package problem

import (
	"fmt"
	"strconv"
)

// MaxPasses bounds how often a submission runs on one case.
const MaxPasses = 1000

// ParsePasses reads the number of passes that a problem allows.
func ParsePasses(text string) (int, error) { return parseCount(text, "passes", MaxPasses) }

func parseCount(text, things string, limit int) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 || count > limit {
		return 0, fmt.Errorf("%.60q cannot be the number of %s; write a whole number from 1 to %d", text, things, limit)
	}
	return count, nil
}

// Handover is how a jury program hands a case from one pass to the next. It is part of the digest.
type Handover string

// The handovers. A spec has only the first.
const (
	// KattisHandover is nextpass.in in the feedback folder, whose other files stay for the jury's program.
	KattisHandover Handover = ""
	// HydroHandover is nextpass.in and state.txt. The submission gets both.
	HydroHandover Handover = "hydro"
	// PolygonHandover always has all passes. The next input is the interactor's output file, or else what the checker
	// prints.
	PolygonHandover Handover = "polygon"
	// PolygonFirstInteractive is like PolygonHandover, but the interactor takes part in the first pass only.
	PolygonFirstInteractive Handover = "polygon-first-interactive"
)

// IsPolygon reports whether the passes are Polygon's runs.
func (h Handover) IsPolygon() bool { return h == PolygonHandover || h == PolygonFirstInteractive }
