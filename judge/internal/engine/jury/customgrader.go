package jury

// This file has the protocol of the legacy Kattis format's graders, which sum up the results within a group.

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/result"
)

// gradingCodes are the format's, which has none for memory or output.
var gradingCodes = map[result.Verdict]string{
	result.AC: "AC", result.WA: "WA", result.OLE: "WA", result.TLE: "TLE", result.RE: "RTE", result.MLE: "RTE",
}

// gradedVerdicts have two more, which problemtools takes from a grader.
var gradedVerdicts = map[string]result.Verdict{
	"AC": result.AC, "WA": result.WA, "TLE": result.TLE, "RTE": result.RE, "MLE": result.MLE, "OLE": result.OLE,
}

// maxGraderOutput is ample for one line, and for the messages that count towards it.
const maxGraderOutput = 8 * unit.MiB

// Grade asks a custom grader for the result of a group.
func (p *Program) Grade(ctx context.Context, args []string, children []result.Grading) (result.Grading, error) {
	var input, output strings.Builder
	for _, child := range children {
		points, _ := child.Points.Float64()
		fmt.Fprintln(&input, gradingCodes[child.Verdict], strconv.FormatFloat(points, 'f', -1, 64))
	}
	job := p.Job
	job.Args = slices.Concat(job.Args, args)
	job.Stdin = blob.Of([]byte(input.String()))
	job.Stdout = &output
	job.Limits.Output = maxGraderOutput

	run, err := p.runToSuccess(ctx, job)
	if err != nil {
		return result.Grading{}, err
	}
	words := strings.Fields(output.String())
	if len(words) != 2 || gradedVerdicts[words[0]] == "" {
		return result.Grading{}, p.failf(run, "printed %.60q, and not AC, WA, TLE or RTE with a score", output.String())
	}
	points, err := p.parseNumber(run, words[1])
	return result.Grading{Verdict: verdictOfCode(words[0], children), Points: points}, err
}

// verdictOfCode keeps a child's MLE or OLE, which the grader was told by another name.
func verdictOfCode(code string, children []result.Grading) result.Verdict {
	for _, child := range children {
		if gradingCodes[child.Verdict] == code {
			return child.Verdict
		}
	}
	return gradedVerdicts[code]
}
