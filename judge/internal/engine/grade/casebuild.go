package grade

// This file builds cases into a submission. Where some do not compile with it, the others still get a program.

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/lang/syntax"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// maxRetries bounds the builds that look for the cases which compile, after a build of them all has failed.
const maxRetries = 16

// builtCases is what became of some cases. If hasFailed, the log is that of the build of them all, and the
// executable, unless nil, holds none of them. If any build overran, it is unknown which cases compile.
type builtCases struct {
	lang.Build
	hasFailed bool
	programs  map[string]codeProgram // by the text of the code
}

// caseBuilder builds one program with different choices from one list of cases.
type caseBuilder struct {
	grader  *Grader
	request lang.Request
	driver  lang.Driver
}

func (g *Grader) newCaseBuilder(p *problem.Problem, request lang.Request, cases []problem.Case) *caseBuilder {
	return &caseBuilder{grader: g, request: request, driver: lang.Driver{Cases: cases, ProblemID: p.ID}}
}

// with returns a builder of the same cases for another program.
func (b *caseBuilder) with(program *source.Program) *caseBuilder {
	other := *b
	other.request.Program = program
	other.driver.Clashes = nil
	return &other
}

// withText is with for a lone source.
func (b *caseBuilder) withText(text string) *caseBuilder {
	return b.with(loneSource(problem.DefaultModule+b.request.Language.Extensions[0], text))
}

func (b *caseBuilder) all() (numbers []int) {
	for number := range b.driver.Cases {
		numbers = append(numbers, number)
	}
	return numbers
}

// attempt is a build of some of the cases, with the first error of each.
type attempt struct {
	lang.Build
	errors map[int]string
}

func (a attempt) hasFailed() bool { return a.Executable == nil }

func (b *caseBuilder) build(ctx context.Context, chosen []int) (attempt, error) {
	driver := b.driver
	driver.Chosen = chosen
	request := b.request
	request.Driver = &driver
	build, err := b.grader.build(ctx, request)
	return attempt{Build: build, errors: request.Language.Functions.FirstErrors(driver, build.Log.String())}, err
}

// buildAll also settles which of the program's names the driver's headers must leave alone.
func (b *caseBuilder) buildAll(ctx context.Context) (attempt, error) {
	plain, err := b.build(ctx, b.all())
	if err != nil || !plain.hasFailed() || plain.Overran {
		return plain, err
	}
	b.driver.Clashes = b.request.Language.Functions.Clashes.Names(plain.Log.String())
	if len(b.driver.Clashes) == 0 {
		return plain, nil
	}
	// If the clash is within the program itself, the first messages say that best.
	if alone, err := b.build(ctx, nil); err != nil || alone.hasFailed() {
		return plain, err
	}
	return b.build(ctx, b.all())
}

// buildCases returns an error if the cases themselves are at fault.
func (g *Grader) buildCases(
	ctx context.Context, p *problem.Problem, request lang.Request, cases []problem.Case,
) (builtCases, error) {
	b := g.newCaseBuilder(p, request, cases)
	whole, err := b.buildAll(ctx)
	built := builtCases{Build: whole.Build, hasFailed: whole.hasFailed(), programs: map[string]codeProgram{}}
	b.record(built, b.all(), whole)
	if err != nil || !whole.hasFailed() || whole.Overran || request.Throwaway || len(cases) == 0 {
		return built, err
	}

	if p.Reference != nil {
		err = b.with(p.Reference).checkReference(ctx)
	} else {
		err = b.withText("").checkSyntax(ctx, whole)
	}
	if err != nil {
		return built, err
	}
	alone, err := b.build(ctx, nil)
	if err != nil || alone.hasFailed() {
		built.Overran = alone.Overran
		return built, err
	}
	built.Executable = alone.Executable
	err = b.buildTheRest(ctx, &built, whole)
	return built, err
}

func (b *caseBuilder) record(built builtCases, chosen []int, made attempt) {
	program := codeProgram{executable: made.Executable, isUnbuilt: made.hasFailed(), log: made.Log.String()}
	for _, program.number = range chosen {
		built.programs[b.driver.Cases[program.number].Code.Text] = program
	}
}

// buildTheRest goes on without the cases that have an error, until all others are built.
func (b *caseBuilder) buildTheRest(ctx context.Context, built *builtCases, whole attempt) error {
	pending := b.split(b.all(), whole)
	for retries := 0; len(pending) > 0 && retries < maxRetries; retries++ {
		chosen := pending[0]
		made, err := b.build(ctx, chosen)
		if err != nil || made.Overran {
			built.Build = made.Build
			return err
		}
		b.record(*built, chosen, made)
		pending = pending[1:]
		if made.hasFailed() {
			pending = append(b.split(chosen, made), pending...)
		}
	}
	return nil
}

// split returns the choices to try after one has failed, the more hopeful first. A compiler reports some errors only
// for the first few cases that have them, so the cases that call the same functions as those are tried apart.
func (b *caseBuilder) split(chosen []int, failed attempt) [][]int {
	var suspects [][]string
	var rest []int
	for _, number := range chosen {
		if failed.errors[number] == "" {
			rest = append(rest, number)
		} else {
			suspects = append(suspects, b.namesIn(number))
		}
	}
	if len(suspects) == 0 {
		if len(chosen) == 1 {
			return nil
		}
		return slices.Collect(slices.Chunk(chosen, (len(chosen)+1)/2))
	}

	var unlike, alike []int
	for _, number := range rest {
		names := b.namesIn(number)
		if slices.ContainsFunc(suspects, func(suspect []string) bool { return slices.Equal(suspect, names) }) {
			alike = append(alike, number)
		} else {
			unlike = append(unlike, number)
		}
	}
	return slices.DeleteFunc([][]int{unlike, alike}, func(part []int) bool { return len(part) == 0 })
}

func (b *caseBuilder) namesIn(number int) []string {
	names := functionsAndTypes(b.request.Language.Conventions().Syntax, codeOf(b.driver.Cases[number]))
	slices.Sort(names)
	return slices.Compact(names)
}

// checkReference returns an error if the builder's program, the reference, compiles without the cases but not with
// them.
func (b *caseBuilder) checkReference(ctx context.Context) error {
	together, err := b.buildAll(ctx)
	if err != nil || !together.hasFailed() || together.Overran {
		return err
	}
	b.driver.Cases = nil
	alone, err := b.build(ctx, nil)
	if err != nil || alone.hasFailed() {
		return err
	}
	return fmt.Errorf("the code of the cases does not compile, even with the reference:\n%s", together.Log)
}

// checkSyntax returns an error if a case that failed with a submission would do so with any other. The builder's
// program is empty, so that no macro or type of the submission has a say.
func (b *caseBuilder) checkSyntax(ctx context.Context, failed attempt) error {
	empty, err := b.build(ctx, b.all())
	if err != nil {
		return err
	}
	for _, number := range slices.Sorted(maps.Keys(failed.errors)) {
		if b.request.Language.Functions.Malformed.Matches(empty.errors[number]) {
			return fmt.Errorf("the code of the cases does not compile:\n%s", strings.TrimSpace(empty.errors[number]))
		}
		// After an unknown name, a compiler may pass over the rest of the statement.
		if isCase := number >= 0 && number < len(b.driver.Cases); isCase && b.lacksSemicolon(number) {
			return fmt.Errorf("the code of the case %s does not compile; end it with a semicolon",
				b.driver.Cases[number].Name)
		}
	}
	return nil
}

func (b *caseBuilder) lacksSemicolon(number int) bool {
	language := b.request.Language
	if language.Mutation == nil || language.Mutation.Statements != lang.Semicolons {
		return false
	}
	var last syntax.Token
	code := language.Functions.Hoisted.Remove(b.driver.Cases[number].Code.Text)
	for token := range language.Conventions().Syntax.Tokens(code) {
		if token.Kind != syntax.Comment {
			last = token
		}
	}
	return !last.Is(";", "}", "endif")
}
