package grade

import (
	"context"

	"queenside/judge/internal/model/problem"
)

// withRuntime settles the variant of its language that a submission is judged in.
func (g *Grader) withRuntime(ctx context.Context, p *problem.Problem, s Submission, options Options) Submission {
	if s.IsLanguageFixed {
		return s
	}
	s.Language = g.Languages.InDialect(s.Language, p.Dialect)
	s = g.withTakenVariant(p, s)
	return g.withFasterRuntime(ctx, p, s, options)
}

// withTakenVariant moves a submission whose language is known only by its extension to the first variant that the
// problem lists, such as C++14 for C++, if the problem does not take the language itself.
func (g *Grader) withTakenVariant(p *problem.Problem, s Submission) Submission {
	if p.Allows(s.Language.Lineage()...) {
		return s
	}
	for _, id := range p.Languages {
		if variant, err := g.Languages.Named(id); err == nil && variant.VariantOf == s.Language.ID {
			s.Language = variant
			break
		}
	}
	return s
}

// withFasterRuntime moves a submission to a faster language, if its problem asks for that and this machine has it.
// A fast runtime may lag behind the usual one, so a program whose syntax it does not know stays where it is.
func (g *Grader) withFasterRuntime(ctx context.Context, p *problem.Problem, s Submission, options Options) Submission {
	if !p.PrefersFastRuntime || s.Language.Faster == "" {
		return s
	}
	s.IsLanguageFixed = true
	faster, err := g.Languages.Named(s.Language.Faster)
	if err != nil || g.Builder.Lacks(ctx, faster) != nil {
		return s
	}
	moved := s
	moved.Language = faster
	build, err := g.build(ctx, g.buildRequest(p, moved, options))
	isRefused := err == nil && build.Executable == nil
	if isRefused && g.Builder.Lacks(ctx, s.Language) == nil {
		return s
	}
	return moved
}
