package grade

import (
	"context"
	"fmt"

	"queenside/judge/internal/engine/cache"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/model/result"
)

// gradeGroups has the custom grader grade each group whose results are now all known.
func (j *Jury) gradeGroups(ctx context.Context, report *result.Report) error {
	scoring := score.For(j.problem).WithGradings(report.Gradings)
	for {
		group := scoring.NextUngraded(report.Cases)
		if group == nil {
			return nil
		}
		grading, err := j.customGrader.grade(ctx, group)
		if err != nil {
			return fmt.Errorf("in the group %s, %w", group.Node.Name, err)
		}
		report.Gradings[group.Node.Name] = grading
	}
}

// grade is cached.
func (j *JuryProgram) grade(ctx context.Context, group *score.Ungraded) (result.Grading, error) {
	key := cache.Key("grading", j.identity, group.Node.GraderArgs, group.Children)
	return cache.Cached(j.grader.Cache, key, func() (grading result.Grading, err error) {
		err = j.grader.onACore(ctx, func() (err error) {
			grading, err = j.program.Grade(ctx, group.Node.GraderArgs, group.Children)
			return err
		})
		return grading, err
	})
}
