package packagefiles

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

var (
	pointsCall = memo.Regexp(`quitp|_pc ?\(|_points\b|partially correct|["']points\b|` +
		`score\.txt|score_multiplier|with_score|report_score`)
	// hydroScore is a message that sets the score.
	hydroScore = memo.Regexp(`(?:["']|\\n|\bok |answer )[ \t]*score\(`)
)

// GivesPoints reports whether a checker or an interactor, which may be nil, may give part of a case's points.
// No setting says so, so its text is searched, but for headers such as testlib.h, which only offer the means.
func GivesPoints(jury *problem.JuryProgram) bool {
	if jury == nil || jury.Program == nil || jury.Points == problem.NoPoints {
		return false
	}
	scoring := []problem.Protocol{problem.Lemon, problem.CMS, problem.SYZOJ, problem.Terry}
	alwaysScores := slices.Contains(scoring, jury.Protocol)
	if jury.Points == problem.Unbounded || alwaysScores {
		return true
	}
	return slices.ContainsFunc(slices.Concat(jury.Program.Files, jury.Program.Neighbours), func(file source.File) bool {
		if strings.HasPrefix(path.Ext(file.Path), ".h") {
			return false
		}
		text := TextOf(file.Content)
		setsHydroScore := jury.Points == problem.HydroPoints && hydroScore().MatchString(text)
		return setsHydroScore || pointsCall().MatchString(text)
	})
}
