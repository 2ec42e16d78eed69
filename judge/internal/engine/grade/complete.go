package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// Complete returns a problem with what its package leaves to be worked out: the list of its cases, generated
// inputs, the reference's answers, and a time limit from the jury's solutions. Each part is cached.
func (g *Grader) Complete(ctx context.Context, p *problem.Problem) (*problem.Problem, error) {
	if !p.IsIncomplete() {
		return p, nil
	}
	return g.completed.Get(p, func() (*problem.Problem, error) {
		listed, err := g.ListCases(ctx, p)
		if err != nil {
			return nil, err
		}
		complete := *listed
		complete.TimeRule = nil
		complete.Cases, err = g.completeCases(ctx, &complete, nil)
		if err != nil {
			return nil, err
		}
		if p.TimeRule == nil {
			return &complete, nil
		}
		complete.Limits.Time, err = g.inferTimeLimit(ctx, &complete, *p.TimeRule)
		if err != nil {
			return nil, fmt.Errorf("work out the time limit of %s: %w", p.ID, err)
		}
		return &complete, nil
	})
}

// completeFor makes only the cases that are chosen by name, unless the time limit rests on all of them.
func (g *Grader) completeFor(ctx context.Context, p *problem.Problem, options Options) (*problem.Problem, error) {
	if len(options.Only) == 0 || p.TimeRule != nil || !p.IsIncomplete() {
		return g.Complete(ctx, p)
	}
	listed, err := g.ListCases(ctx, p)
	if err != nil {
		return nil, err
	}
	partial := *listed
	partial.Cases, err = g.completeCases(ctx, listed, options.Only)
	return &partial, err
}

// ListCases returns a problem with the list of its cases, whose files may still be missing.
func (g *Grader) ListCases(ctx context.Context, p *problem.Problem) (*problem.Problem, error) {
	const maxBytes = 16 * unit.MiB
	if p.Listing == nil {
		return p, nil
	}
	printed, err := (&caseMaker{grader: g, problem: p}).generate(ctx, p.Listing.Program)
	if err == nil && unit.Bytes(printed.Size()) > maxBytes {
		err = fmt.Errorf("%s printed more than %s", p.Listing.Program.Program.Name, maxBytes)
	}
	if err != nil {
		return nil, fmt.Errorf("list the cases of %s: %w", p.ID, err)
	}
	text, err := blob.Head(printed, printed.Size())
	if err != nil {
		return nil, err
	}
	return p.Listing.Read(p, string(text))
}

// caseMaker makes the files that a problem's cases lack. It compiles each program once, when that is first needed.
type caseMaker struct {
	grader     *Grader
	problem    *problem.Problem
	generators memo.Map[generatorKey, *JuryProgram]
	reference  func() (*Compiled, error)
}

// generatorKey tells apart the commands of one program that are given different files.
type generatorKey struct {
	program *source.Program
	data    blob.Digest
}

// completeCases makes the cases with some names, or with none all.
func (g *Grader) completeCases(ctx context.Context, p *problem.Problem, only []string) ([]problem.Case, error) {
	maker := &caseMaker{grader: g, problem: p}
	maker.reference = sync.OnceValues(func() (*Compiled, error) { return g.compileReference(ctx, p) })

	isWanted := map[string]bool{}
	for _, c := range p.Cases {
		if (Options{Only: only}).selects(c.Name) {
			isWanted[c.TestName()] = true
		}
	}
	cases := slices.Clone(p.Cases)
	var group errgroup.Group
	group.SetLimit(g.Jobs())
	originals := map[string]*problem.Case{}
	for i, c := range p.Cases {
		if c.Repeats == "" {
			originals[c.Name] = &cases[i]
		}
		if c.Repeats == "" && isWanted[c.Name] {
			group.Go(func() error { return maker.complete(ctx, &cases[i]) })
		}
	}
	if err := group.Wait(); err != nil {
		return nil, fmt.Errorf("make the cases that %s leaves out: %w", p.ID, err)
	}
	for i, c := range cases {
		if c.Repeats != "" {
			cases[i].Input = originals[c.Repeats].Input
			cases[i].Answer = originals[c.Repeats].Answer
		}
	}
	return cases, nil
}

func (m *caseMaker) complete(ctx context.Context, c *problem.Case) (err error) {
	if c.Input == nil {
		c.Input, err = m.generate(ctx, c.Generator)
		if err != nil {
			return err
		}
	}
	needsAnswer := c.Pending || tasktype.Of(m.problem).NeedsAnswers()
	if c.Answer == nil && needsAnswer {
		c.Answer, err = m.answer(ctx, *c)
	}
	return err
}

func (m *caseMaker) generate(ctx context.Context, command *problem.JuryProgram) (*blob.Blob, error) {
	key := generatorKey{program: command.Program, data: blob.DigestOf(command.Data)}
	generator, err := m.generators.Get(key, func() (*JuryProgram, error) {
		withoutArgs := &problem.JuryProgram{
			Program: command.Program, Data: command.Data, Helper: command.Helper, Place: command.Place,
		}
		return m.grader.CompileJuryProgram(ctx, m.problem, withoutArgs, problem.RoleGenerator)
	})
	if err != nil {
		return nil, err
	}
	if command.Writes != "" {
		return generator.generateOneOf(ctx, command.Args, command.Writes)
	}
	return generator.generateOnce(ctx, command.Args)
}

func (m *caseMaker) answer(ctx context.Context, c problem.Case) (*blob.Blob, error) {
	reference, err := m.reference()
	if err != nil {
		return nil, err
	}
	answer, failed, err := reference.Answer(ctx, c)
	if failed != nil {
		return nil, fmt.Errorf("the reference gets %s on the case %s", failed.Verdict, c.Name)
	}
	return answer, err
}

func (g *Grader) compileReference(ctx context.Context, p *problem.Problem) (*Compiled, error) {
	if at := slices.IndexFunc(p.Solutions, func(s problem.Solution) bool { return s.MakesAnswers }); at >= 0 {
		p = new(*p)
		p.Reference = p.Solutions[at].Program
		p.IO = problem.IO{}
	}
	if p.Reference == nil {
		return nil, errors.New("there is no reference")
	}
	submission, err := IdentifySolution(g.Languages, p, p.Reference, "")
	if err != nil {
		return nil, err
	}
	compiled, build, err := g.Compile(ctx, p, submission, Options{
		Limits: problem.Limits{Time: max(p.Limits.Time, p.JuryLimits.Time)},
		Run:    RunOptions{AsReference: true},
	})
	if err == nil && compiled == nil {
		err = fmt.Errorf("the reference %s does not compile\n%s", p.Reference.Name, build.Log)
	}
	return compiled, err
}
