package cms

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// officialSolutions may be in several languages.
func (r *loader) officialSolutions() []string {
	return r.named(r.solutionFolder+"/solution", r.solutionFolder+"/soluzione")
}

// findReference takes the official solution whose language the judge lists first, which is the likeliest to be there.
func (r *loader) findReference() {
	names := slices.DeleteFunc(r.officialSolutions(), func(name string) bool { return !r.isAllowed(name) })
	if len(names) == 0 {
		return
	}
	languages := lang.BuiltIn()
	rank := func(name string) int {
		return slices.Index(append(slices.Clip(languages), nil), languages.OfFile(name))
	}
	name := slices.MinFunc(names, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	if r.Lacks(outputPath(0)) && r.problem.Communication == nil {
		r.problem.Reference = r.required(name)
	} else {
		r.problem.Reference = r.optional(name)
	}
	if r.problem.Reference != nil && r.onlyMakesAnswers(r.problem.Reference) {
		r.Warnf(name, "gives the answers, but cannot pass: submissions must use input.txt and output.txt, "+
			`and it does not; if they should use the standard streams, add infile: "" and outfile: ""`)
		r.answerMaker = r.problem.Reference
		r.problem.Reference = nil
	}
}

// onlyMakesAnswers finds a solution that rests on a quirk. Where no files are named,
// cmsMake runs it on the standard streams, although CMS then asks submissions for output.txt.
func (r *loader) onlyMakesAnswers(solution *source.Program) bool {
	p := r.problem
	hasDefaultFiles := p.IO.Output != "" && !r.settings.namesFiles
	usesStreams := isSource(solution.Name) && len(p.Graders) == 0 && !namesAFile().MatchString(codeOf(solution))
	return hasDefaultFiles && usesStreams
}

// namesAFile is lax, since a name may be put together from parts.
var namesAFile = memo.Regexp(`[."']txt`)

// isAllowed reports whether a solution has the grader that it needs.
func (r *loader) isAllowed(name string) bool {
	if language := lang.BuiltIn().OfFile(name); language != nil {
		return r.problem.Allows(language.Lineage()...)
	}
	return len(r.problem.Graders) == 0
}

func (r *loader) readSolutions() {
	isListed := map[blob.Digest]bool{}
	official := r.officialSolutions()
	for _, name := range slices.Concat(official, r.otherSolutions(official)) {
		if !r.isAllowed(name) {
			r.Warnf(name, "is not run, since there is no grader in its language")
			continue
		}
		program := r.optional(name)
		if program == nil {
			continue
		}
		// The official solution is often a link to another.
		identity := blob.DigestOf(program.Files[0].Content, path.Ext(name))
		if isListed[identity] && program != r.problem.Reference && program != r.answerMaker {
			continue
		}
		isListed[identity] = true
		solution := problem.Solution{Program: program, Place: r.Place(name), MakesAnswers: program == r.answerMaker}
		solution.Rules = r.readChecks(name, packagefiles.TextOf(program.Files[0].Content))
		if solution.Rules == nil && slices.Contains(official, name) && !solution.MakesAnswers {
			solution.Expect = []string{"AC"}
		}
		r.problem.Solutions = append(r.problem.Solutions, solution)
	}
}

// keepWhatSolutionsNeed is for an output-only task, where files and macros matter only to the jury's programs.
// Without them it can be imported.
func (r *loader) keepWhatSolutionsNeed() {
	p, s := r.problem, r.settings
	usesMacro := func(each problem.Solution) bool { return strings.Contains(codeOf(each.Program), "EVAL") }
	if !slices.ContainsFunc(p.Solutions, usesMacro) {
		p.Defines = nil
	}
	if namesAFile().MatchString(codeOf(p.Reference)) {
		p.IO = r.Streams(s.file, s.infile, s.outfile)
	}
}

func (r *loader) otherSolutions(official []string) (names []string) {
	for _, base := range r.List(r.solutionFolder) {
		name := path.Join(r.solutionFolder, base)
		isNamedAsGrader := stemOf(base) == "grader" || stemOf(base) == "stub" || strings.HasSuffix(base, "lib.pas")
		isPartOfGrader := isNamedAsGrader && !r.isForTerry()
		isFile := !r.Lacks(name) && !packagefiles.IsFolder(r.FS, name)
		if isSource(name) && isFile && !isPartOfGrader && !slices.Contains(official, name) {
			names = append(names, name)
		}
	}
	return names
}

// checks are what each of task-maker's comments asks of a subtask's cases.
var checks = map[string]problem.Rule{
	"accepted":                 {Permitted: []string{"AC"}},
	"partial-score":            {Permitted: []string{"AC", "PC"}, Required: []string{"PC"}},
	"wrong-answer":             {Required: []string{"WA"}},
	"time-limit-exceeded":      {Required: []string{"TLE"}},
	"wall-time-limit-exceeded": {Required: []string{"TLE"}},
	"memory-limit-exceeded":    {Required: []string{"MLE"}},
	"runtime-error":            {Required: []string{"RE"}},
	"zero":                     {Required: []string{"WA", "TLE", "MLE", "OLE", "RE"}},
}

var checkComment = memo.Regexp(`@check-([\w-]*)(:?)(.*)`)

// readChecks reads comments such as "@check-accepted: small n*".
func (r *loader) readChecks(name, text string) (rules []problem.Rule) {
	const maxPatterns = 1000
	patterns := 0
	at := r.Place(name)
	for line := range strings.Lines(text) {
		at.Line++
		match := checkComment().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		rule, isKnown := checks[match[1]]
		if !isKnown || match[2] == "" {
			r.Diagnostics.Warnf(at, "%.60q is not checked; write a comment such as `@check-accepted: *`", match[0])
			continue
		}
		for pattern := range strings.FieldsSeq(strings.TrimSuffix(strings.TrimSpace(match[3]), "*/")) {
			patterns++
			if !r.WithinLimit(name, patterns, maxPatterns, "@check patterns in a solution") {
				return nil
			}
			rules = append(rules, r.rulesFor(at, rule, pattern)...)
		}
	}
	return rules
}

// rulesFor applies a rule to each subtask that a pattern with * and ? matches.
func (r *loader) rulesFor(at diagnostic.Place, rule problem.Rule, pattern string) (rules []problem.Rule) {
	if r.plan.subtasks == nil && pattern == "*" {
		return []problem.Rule{rule}
	}
	wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".")
	matcher, err := regexp.Compile("^" + wildcards.Replace(regexp.QuoteMeta(pattern)) + "$")
	for _, s := range r.plan.subtasks {
		if err == nil && len(s.caseNames) > 0 && matcher.MatchString(s.group) {
			rule.Subject = "the subtask " + s.group
			rule.Cases = s.caseNames
			rules = append(rules, rule)
		}
	}
	if rules == nil {
		r.Diagnostics.Warnf(at, "%.60q matches no subtask, so it is not checked", pattern)
	}
	return rules
}
