package tps

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/model/problem"
)

// The types of task.
const (
	batch         = "Batch"
	communication = "Communication"
	outputOnly    = "OutputOnly"
	twoSteps      = "TwoSteps"
)

// How a process talks with the manager.
const fifoIO, standardIO = "fifo_io", "std_io"

// settings are problem.json. A flag that is nil has a default, which depends on the type.
type settings struct {
	Name           string      `json:"name"`
	Code           string      `json:"code"`
	Title          string      `json:"title"`
	Type           string      `json:"type"`
	TimeLimit      json.Number `json:"time_limit"`
	MemoryLimit    json.Number `json:"memory_limit"`
	ScorePrecision json.Number `json:"score_precision"`

	HasGrader  *bool       `json:"has_grader"`
	HasChecker *bool       `json:"has_checker"`
	HasManager *bool       `json:"has_manager"`
	GraderName string      `json:"grader_name"`
	Processes  json.Number `json:"num_processes"`
	UserIO     string      `json:"user_io"`

	Cpp    *bool `json:"cpp_enabled"`
	Java   *bool `json:"java_enabled"`
	Pascal *bool `json:"pascal_enabled"`
	Python *bool `json:"python_enabled"`

	// These are passed on to CMS.
	NamedParameters  json.RawMessage `json:"type_params"`
	ListedParameters json.RawMessage `json:"task_type_parameters"`

	// An export has these in place of the type and its parameters.
	ExportedType       string          `json:"task_type"`
	ExportedParameters json.RawMessage `json:"task_type_params"`

	inputFile, outputFile string
	isExport              bool
}

func isSet(flag *bool, byDefault bool) bool { return *cmp.Or(flag, &byDefault) }

func (r *loader) readSettings() (ok bool) {
	s := &r.settings
	text := readJSON(r, settingsFile, s)
	if text == nil {
		return false
	}
	checkKeys[settings](r, settingsFile, text,
		"description", "tps_web_url", "protocol_version", "feedback_level", "score_mode")
	// A task may keep an export's keys beside its own.
	s.isExport = s.ExportedType != "" && s.Type == ""
	if s.isExport {
		s.Title, s.Name = s.Name, s.Code
		s.Type = strings.ToUpper(s.ExportedType[:1]) + s.ExportedType[1:]
	}
	r.problem.Title = printable.Line(s.Title)
	r.checkName("name", s.Name)
	r.checkName("grader_name", cmp.Or(s.GraderName, "grader"))
	r.readLimits()
	if s.ScorePrecision != "" && s.ScorePrecision != "2" {
		r.Warnf(settingsFile, "scores are not rounded to the score_precision; "+
			"they are kept exact, and shown with two decimals")
	}
	r.readType()
	return r.Diagnostics.Err() == nil
}

// checkName is for a name that files are called by.
func (r *loader) checkName(key, name string) {
	if name == "" || strings.HasPrefix(name, ".") || strings.ContainsAny(name, "/\\\x00") {
		r.Errorf(settingsFile, "%s cannot be %.60q; give a plain name, since files are called by it", key, name)
	}
}

func (r *loader) readLimits() {
	s := r.settings
	// CMS has no use for the limits of such a task, and tps only for making its answers.
	mayLack := s.Type == outputOnly
	if !mayLack && (s.TimeLimit == "" || s.MemoryLimit == "") {
		r.Errorf(settingsFile, "needs both a time_limit and a memory_limit")
		return
	}
	var err error
	if s.TimeLimit != "" {
		r.problem.Limits.Time, err = problem.ParseTimeLimit(plainDecimal(s.TimeLimit) + "s")
		if err != nil {
			r.Errorf(settingsFile, "time_limit must be a number of seconds: %v", err)
		}
	}
	if s.MemoryLimit == "" {
		return
	}
	size, counts := plainDecimal(s.MemoryLimit)+"MiB", "MiB"
	if s.isExport {
		bytes, _ := s.MemoryLimit.Int64() // What is no whole number is then too small.
		size, counts = fmt.Sprintf("%dKiB", bytes/1024), "bytes"
	}
	r.problem.Limits.Memory, err = problem.ParseMemoryLimit(size)
	if err != nil {
		r.Errorf(settingsFile, "memory_limit must be a number of %s: %v", counts, err)
	}
}

func (r *loader) readType() {
	s := &r.settings
	switch s.Type {
	case batch, communication:
	case outputOnly:
		r.problem.OutputOnly = true
	case twoSteps:
		r.problem.TwoSteps = true
	case "":
		r.Errorf(settingsFile, "has no type; write %s, %s, %s or %s", batch, communication, outputOnly, twoSteps)
	default:
		r.Unsupported(settingsFile, fmt.Sprintf("the type %.60q", s.Type))
	}
	if isSet(s.HasManager, s.Type == communication) != (s.Type == communication) {
		r.Unsupported(settingsFile, "a has_manager that does not fit the type")
	}
	if err := s.applyAllParameters(); err != nil {
		r.Errorf(settingsFile, "the parameters for CMS do not fit the type %.60q", s.Type)
	}
	if s.UserIO != "" && s.UserIO != fifoIO && s.UserIO != standardIO {
		r.Errorf(settingsFile, "user_io cannot be %.60q; write %s or %s", s.UserIO, fifoIO, standardIO)
	}
	r.problem.IO = r.Streams(settingsFile, s.inputFile, s.outputFile)
}

// settleLanguages turns off those that tps has off by default, since their graders may be only the template's. Early
// editions have no such settings, so a language stays on if the jury has a solution in it.
func (r *loader) settleLanguages() {
	solutions := r.List(solutionFolder)
	isInUse := func(extension string) *bool {
		isInLanguage := func(name string) bool { return path.Ext(name) == extension }
		return new(r.isFirstEdition || slices.ContainsFunc(solutions, isInLanguage))
	}
	s := &r.settings
	s.Pascal = cmp.Or(s.Pascal, isInUse(".pas"))
	s.Python = cmp.Or(s.Python, isInUse(".py"))
}
