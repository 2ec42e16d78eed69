// Package judge grades programs on Queenside problems, as the judge command does.
//
// Load a problem, start a Judge with New, and Grade any number of submissions,
// from as many goroutines as you like. The sandbox starts the calling program's
// own executable as its helper, which this package's initialisation intercepts
// before main runs, so there is nothing to set up.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/engine/cache"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/format"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/sandbox"
)

// Problem is a loaded problem. It never changes.
type Problem struct {
	loaded *problem.Problem
	root   string
}

// Load reads the problem whose spec or package is at path, such as "problems/sum.yaml".
// The error of a broken spec has a line for each mistake.
func Load(path string) (*Problem, error) {
	set, id, err := format.FindOne(path, "", nil)
	if err != nil {
		return nil, err
	}
	loaded, err := set.Load(id)
	if err != nil {
		return nil, err
	}
	return &Problem{loaded: loaded, root: set.Dir()}, nil
}

// Options configure a Judge. The zero value suits most uses.
type Options struct {
	// Sandbox names a tier, as the --sandbox flag does. The default takes the best that works,
	// and fails where none isolates: "none" runs submissions with the caller's own rights.
	Sandbox string
	// Jobs is how many programs run at once. It is at most, and by default, one per core.
	Jobs int
	// CacheDir is where builds are kept. The default is the judge command's.
	CacheDir string
	// LanguageFile adds or changes languages, as the --languages flag does.
	LanguageFile string
}

// Judge grades submissions. It is safe for concurrent use.
type Judge struct {
	grader       *grade.Grader
	languageFile string
	// bySet has a grader for each problem set's root, since a set may have languages of its own.
	bySet memo.Map[string, *grade.Grader]
}

// New starts a Judge, which must be closed.
func New(options Options) (*Judge, error) {
	tier, err := sandbox.ParseTier(cmp.Or(options.Sandbox, string(sandbox.Auto)))
	if err != nil {
		return nil, err
	}
	languages, err := lang.Load(lang.UsualFiles("", options.LanguageFile)...)
	if err != nil {
		return nil, err
	}
	grader, err := grade.New(grade.Config{
		Languages: languages,
		Sandbox:   tier,
		Untrusted: true,
		Jobs:      options.Jobs,
		Cache:     cache.Options{Dir: options.CacheDir},
	})
	if err != nil {
		return nil, err
	}
	return &Judge{grader: grader, languageFile: options.LanguageFile}, nil
}

func (j *Judge) graderFor(p *Problem) (*grade.Grader, error) {
	return j.bySet.Get(p.root, func() (*grade.Grader, error) {
		languages, err := lang.Load(lang.UsualFiles(p.root, j.languageFile)...)
		return j.grader.With(languages), err
	})
}

// Close ends the Judge's sandboxes. No call of Grade may be under way.
func (j *Judge) Close() error { return j.grader.Close() }

// Submission is a program to grade, or the outputs for an output-only problem.
type Submission struct {
	// Path is a source file, an executable, a folder or a zip.
	Path string
	// Language is an id such as "cpp". By default the files' extensions decide.
	Language string
}

// Result is what a submission earned.
type Result struct {
	// Verdict is that of the first failing case: "AC", "PC", "WA", "TLE", "MLE", "OLE", "RE", or else "CE".
	Verdict string
	// Score and MaxScore are rounded to two decimals.
	Score, MaxScore float64
	Language        string
	Sandbox         string
	BuildLog        string
	Groups          []Group
	Cases           []Case
}

// Group is the result of a subtask.
type Group struct {
	Name            string
	Verdict         string
	Score, MaxScore float64
}

// Case is the result of one case. Its verdict is "SKIP" if it was not run.
type Case struct {
	Name, Group string
	Verdict     string
	CPU, Wall   time.Duration
	MemoryBytes int64
	Message     string
}

// Grade judges a submission on every case. A wrong submission is a Result.
// An error means that it was not graded, and must not be taken for a zero.
func (j *Judge) Grade(ctx context.Context, p *Problem, submission Submission) (*Result, error) {
	program, err := source.FromPath(submission.Path)
	if err != nil {
		return nil, err
	}
	grader, err := j.graderFor(p)
	if err != nil {
		return nil, err
	}
	identified, submissionErr := grade.IdentifyHandIn(grader.Languages, p.loaded, program, submission.Language)
	problemErr := grade.CheckLanguages(grader.Languages, p.loaded).Err()
	if err := errors.Join(submissionErr, problemErr); err != nil {
		return nil, err
	}
	report, err := grader.Grade(ctx, p.loaded, identified, grade.Options{})
	if err != nil {
		return nil, err
	}
	if report.Verdict == result.JE {
		return nil, fmt.Errorf("the judge failed: %s", report.Fault)
	}
	return resultOf(report), nil
}

func resultOf(report *result.Report) *Result {
	r := &Result{
		Verdict:  string(report.Verdict),
		Score:    report.Score.Float(),
		MaxScore: report.MaxScore.Float(),
		Language: report.Language,
		Sandbox:  report.Sandbox,
		BuildLog: report.Build.Log.String(),
	}
	for _, g := range report.Groups {
		r.Groups = append(r.Groups, Group{
			Name:     g.Name,
			Verdict:  string(g.Verdict),
			Score:    g.Score.Float(),
			MaxScore: g.MaxScore.Float(),
		})
	}
	for _, c := range report.Cases {
		r.Cases = append(r.Cases, Case{
			Name:        c.Name,
			Group:       c.Group,
			Verdict:     string(c.Verdict),
			CPU:         c.CPU.Duration(),
			Wall:        c.Wall.Duration(),
			MemoryBytes: c.MemoryKiB * int64(unit.KiB),
			Message:     c.Message.String(),
		})
	}
	return r
}
