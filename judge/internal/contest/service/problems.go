package service

import (
	"maps"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/engine/lang/imports"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/format/statement"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// Problem is one of the contest's, with its letter.
type Problem struct {
	*problem.Problem
	Label  string
	Digest blob.Digest
	// Documents are its statements, ready to be shown. There is at least one.
	Documents []*statement.Document
	Tryable   Tryable

	// page changes with what contestants are given, as Digest does with what is judged on.
	page blob.Digest
	// forWorkers is what is judged on, here and on other machines alike.
	forWorkers *problem.Problem
}

// labelled returns a contest's problems, and their ids.
func (s *Site) labelled(problems []*problem.Problem) (tasks []Problem, ids []string) {
	for _, p := range problems {
		ids = append(ids, p.ID)
	}
	for i, label := range rules.Labels(ids) {
		tasks = append(tasks, s.prepare(problems[i]))
		tasks[i].Label = label
	}
	return tasks, ids
}

// prepare keeps what it has made of a problem that stays as it was, since its files may be half written, or gone.
func (s *Site) prepare(p *problem.Problem) Problem {
	s.preparing.Lock()
	defer s.preparing.Unlock()
	if earlier := s.prepared[p.ID]; earlier.Problem == p {
		return earlier
	}
	task := Problem{Problem: p, Digest: p.Digest(), Documents: s.statementsOf(p), Tryable: tryableOf(p)}
	task.forWorkers = s.forWorkers(p)
	task.page = pageDigest(task)
	s.prepared[p.ID] = task
	return task
}

func (s *Site) forgetUnusedProblems() {
	isUsed := map[string]bool{}
	for _, c := range s.Contests() {
		for _, id := range c.State().Problems {
			isUsed[id] = true
		}
	}
	s.preparing.Lock()
	defer s.preparing.Unlock()
	maps.DeleteFunc(s.prepared, func(id string, _ Problem) bool { return !isUsed[id] })
}

func (c *Contest) warnOfUnusableProblems() {
	for _, p := range c.State().Tasks {
		if len(c.LanguagesFor(p)) == 0 {
			c.logger.Warn("nothing can be submitted for this problem; allow one of its languages in the contest",
				"problem", p.ID)
		}
	}
}

// forWorkers leaves out what only setters and pages need, and settles what another machine might see otherwise.
func (m means) forWorkers(whole *problem.Problem) *problem.Problem {
	p := withJuryPrograms(whole, func(program *source.Program) *source.Program {
		return m.withLanguage(imports.WithTestlib(program))
	})
	// An inferred limit was measured here, and every submission must get the same interpreter.
	p.PrefersFastRuntime = p.PrefersFastRuntime && len(m.known.WithFasterInstalled()) > 0

	p.Statements = nil
	p.Shown = nil
	p.Attachments = nil
	p.Private = nil
	p.Warnings = nil
	// The reference shows whose fault it is when the code of a case does not compile.
	if !p.HasCode() {
		p.Reference = nil
	}
	p.Solutions = nil
	p.Validators = nil
	p.ValidatorTests = nil
	p.Input = nil
	p.Groups = slices.Clone(p.Groups)
	for i := range p.Groups {
		p.Groups[i].Input = nil
	}
	p.Cases = slices.Clone(p.Cases)
	for i := range p.Cases {
		p.Cases[i].Generator = nil
		p.Cases[i].ValidatorArgs = nil
	}
	return p
}

// withJuryPrograms returns a copy of a problem, with its checker, interactor and custom grader replaced.
func withJuryPrograms(original *problem.Problem, replace func(*source.Program) *source.Program) *problem.Problem {
	p := *original
	for _, validator := range p.OutputValidators() {
		copied := *validator.JuryProgram
		copied.Program = replace(copied.Program)
		if copied.Helper != nil {
			copied.Helper = replace(copied.Helper)
		}
		p.SetOutputValidator(validator.Role, &copied)
	}
	if p.CustomGrader != nil {
		p.CustomGrader = new(*p.CustomGrader)
		p.CustomGrader.Program = replace(p.CustomGrader.Program)
	}
	return &p
}

// withLanguage leaves a program in no known language as it is, which judging then reports.
func (m means) withLanguage(program *source.Program) *source.Program {
	// The dialect stays apart, since digests of the first release cover the language.
	named := *program
	named.Dialect = ""
	language, err := m.known.Detect(&named)
	if err != nil {
		return program
	}
	named.Language = language.ID
	named.Dialect = program.Dialect
	return &named
}

// InputName says in a word where a submission's input comes from.
func (p Problem) InputName() *phrase.Phrase { return tasktype.Of(p.Problem).InputName() }

// juryLanguages returns the ids of the languages of a problem's checker, interactor and custom grader.
func (c *Contest) juryLanguages(p Problem) (ids []string) {
	judged := p.forWorkers
	for _, jury := range []*problem.JuryProgram{judged.Interactor, judged.Checker.Program, judged.CustomGrader} {
		if jury == nil {
			continue
		}
		programs := []*source.Program{jury.Program}
		if jury.Helper != nil {
			programs = append(programs, jury.Helper)
		}
		for _, program := range programs {
			if language, err := c.known.Detect(program); err == nil {
				ids = append(ids, language.ID)
			}
		}
	}
	return ids
}

// runtimesOf returns the ids of the languages that a worker needs for a submission in this one.
func (c *Contest) runtimesOf(p Problem, id string) []string {
	language, err := c.known.Named(id)
	switch {
	case err != nil:
		return []string{id}
	case language.Faster != "" && p.forWorkers.PrefersFastRuntime:
		return []string{id, language.Faster}
	}
	return []string{id, c.known.InDialect(language, p.Dialect).ID}
}

// LocalProblem returns what a worker in this process judges on, and the folders that it must hide. The problem is
// nil unless a contest has it with that digest.
func (s *Site) LocalProblem(id string, digest blob.Digest) (_ *problem.Problem, private []string) {
	for _, c := range s.startedContests() {
		if p, isListed := c.State().problem(id); isListed && p.Digest == digest {
			return p.forWorkers, p.Private
		}
	}
	return nil, nil
}
