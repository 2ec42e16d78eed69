package kattis

import (
	"maps"
	"slices"
	"time"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/model/problem"
)

type version int

const (
	legacy version = iota
	draft
	current
)

var versions = map[string]version{
	"legacy":        legacy,
	"legacy-icpc":   legacy,
	"2023-07-draft": draft,
	"2023-07":       draft,
	"2025-09":       current,
}

// metadata is what problem.yaml says, beyond what goes straight into the problem.
type metadata struct {
	version version
	scoring bool
	// validatorRole is what an output validator of the package's own would be.
	validatorRole       problem.Role
	needsValidator      bool
	validatorGivesScore bool
	validatorFlags      []string
	isMultiPass         bool
	// passesNode is read only if the problem has several, since the type may come after the limits.
	passesNode *yamlfile.Node
	// groupDefaults come from the time when problem.yaml had the keys of testdata.yaml.
	groupDefaults settings
	timeRule      problem.TimeRule
	// safetyMargin times the limit is what a submission may take to show its verdict.
	safetyMargin float64
}

func (r *loader) readMetadata() {
	root, ok := r.parse(metadataFile, &r.Diagnostics)
	if ok {
		r.readVersion(root)
	}
	r.setDefaults()
	if !ok {
		return
	}
	r.Fields(root, keys{
		"type":            r.readKinds,
		"validation":      r.readKinds,
		"validator_flags": func(n yamlfile.Node) { r.validatorFlags = words(n) },
		"grading":         r.readGrading,
		"scoring":         r.readGrading,
		"limits":          r.readLimits,
		"languages":       r.readLanguages,
		"constants":       r.readConstants,
	}, "problem_format_version", "name", "uuid", "version", "author", "credits", "source", "source_url", "license",
		"rights_owner", "keywords", "embargo_until", "allow_file_writing")
	r.readTitle()
	r.readPasses()
	r.checkSubmitAnswer()
}

func (r *loader) readPasses() {
	const defaultPasses = 2
	if !r.isMultiPass {
		return
	}
	r.problem.Passes = &problem.Passes{Max: defaultPasses}
	if r.passesNode == nil {
		return
	}
	r.problem.Passes.Max = yamlfile.Convert(*r.passesNode, problem.ParsePasses)
	if r.problem.Passes.Max == 1 {
		r.passesNode.Errorf("a multi-pass problem has at least 2 passes; raise validation_passes, or change the type")
	}
}

func (r *loader) readVersion(root yamlfile.Node) {
	for _, entry := range root.Entries() {
		if entry.Name == "problem_format_version" {
			r.version = versions[yamlfile.OneOf(entry.Value, slices.Sorted(maps.Keys(versions))...)]
		}
	}
}

func (r *loader) setDefaults() {
	p := r.problem
	p.Limits = problem.Limits{Memory: 2 * unit.GiB, Output: 8 * unit.MiB}
	p.JuryLimits = problem.Limits{Time: time.Minute, Memory: 2 * unit.GiB, Output: problem.DefaultJuryLimits.Output}
	r.validatorRole = problem.RoleChecker
	r.timeRule = problem.TimeRule{Multiplier: 2, Resolution: time.Second, Patience: time.Minute}
	r.safetyMargin = 1.5
	if r.version == legacy {
		p.Limits.Memory = unit.GiB
		r.timeRule.Multiplier = 5
		r.safetyMargin = 2
	}
}

// readKinds reads "type" and "validation", between which the versions share the same words differently.
func (r *loader) readKinds(n yamlfile.Node) {
	for _, kind := range words(n) {
		switch kind {
		case "pass-fail", "default":
		case "scoring":
			r.scoring = true
		case "interactive":
			r.validatorRole = problem.RoleInteractor
			r.needsValidator = true
			// The task type holds even if the program turns out to be missing, so that only that is reported.
			r.problem.SetOutputValidator(r.validatorRole, &problem.JuryProgram{})
		case "custom":
			r.needsValidator = true
		case "score":
			r.validatorGivesScore = true
		case "multi-pass":
			r.isMultiPass = true
			r.needsValidator = true
		case "submit-answer":
			r.problem.OutputOnly = true
			r.problem.SecretInputs = true // The format gives contestants only the attachments.
		default:
			known := []string{
				"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer", "default", "custom", "score",
			}
			n.Errorf("%.60q is no type of problem or of validation; %s", kind, diagnostic.Suggest(kind, known))
		}
	}
}

func (r *loader) readGrading(n yamlfile.Node) {
	handlers := r.legacyKeys(metadataFile, &r.groupDefaults)
	handlers["objective"] = func(n yamlfile.Node) {
		if yamlfile.OneOf(n, "max", "min") == "min" {
			r.Unsupported(metadataFile, "a score that is better when lower")
		}
	}
	r.Fields(n, handlers, "show_test_data_groups")
}

func (r *loader) readLimits(n yamlfile.Node) {
	p := r.problem
	multiplier := func(n yamlfile.Node) { r.timeRule.Multiplier = factor(n) }
	margin := func(n yamlfile.Node) { r.safetyMargin = factor(n) }
	multipliers := keys{"ac_to_time_limit": multiplier, "time_limit_to_tle": margin}
	r.Fields(n, keys{
		"time_limit":         func(n yamlfile.Node) { p.Limits.Time = seconds(n) },
		"time_resolution":    func(n yamlfile.Node) { r.timeRule.Resolution = seconds(n) },
		"time_multiplier":    multiplier,
		"time_safety_margin": margin,
		"time_multipliers":   func(n yamlfile.Node) { r.Fields(n, multipliers) },
		"memory":             func(n yamlfile.Node) { p.Limits.Memory = mebibytes(n, problem.ParseMemoryLimit) },
		"output":             func(n yamlfile.Node) { p.Limits.Output = mebibytes(n, problem.ParseOutputLimit) },
		"validation_time":    func(n yamlfile.Node) { p.JuryLimits.Time = seconds(n) },
		"validation_memory":  func(n yamlfile.Node) { p.JuryLimits.Memory = mebibytes(n, problem.ParseMemoryLimit) },
		"code":               func(n yamlfile.Node) { p.CodeLimit = kibibytes(n) },
		"validation_passes":  func(n yamlfile.Node) { r.passesNode = &n },
	}, "compilation_time", "compilation_memory", "validation_output")
}

func (r *loader) readLanguages(n yamlfile.Node) {
	if codes := words(n); !slices.Contains(codes, "all") {
		for _, code := range codes {
			r.problem.Languages = append(r.problem.Languages, languageID(code))
		}
	}
}

// chooseTimeLimit leaves a limit that is not stated to be inferred, if some submission can tell it.
func (r *loader) chooseTimeLimit() {
	p := r.problem
	switch {
	case p.Limits.Time != 0, r.Diagnostics.Err() != nil:
	case p.OutputOnly: // It holds only the jury's own programs.
		p.Limits.Time = r.timeRule.Patience
	case slices.ContainsFunc(p.Solutions, func(s problem.Solution) bool { return s.SetsTime }):
		p.Limits.Time = r.timeRule.Resolution
		p.TimeRule = &r.timeRule
	default:
		p.Limits.Time = fallbackTime
		r.Warnf(metadataFile, "there is no time limit, and no accepted submission to infer one from, "+
			"so it is %s; state one in %s", unit.Time(fallbackTime), timeFile)
	}
}
