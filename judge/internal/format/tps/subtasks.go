package tps

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

const (
	validatorFolder = "validator"
	samplesSubtask  = "samples"
)

// subtaskList is subtasks.json.
type subtaskList struct {
	Global    []string           `json:"global_validators"`
	Sensitive []string           `json:"subtask_sensitive_validators"`
	Subtasks  map[string]subtask `json:"subtasks"`
}

type subtask struct {
	Index      int         `json:"index"`
	Score      json.Number `json:"score"`
	Validators []string    `json:"validators"`

	name string
}

func (r *loader) readSubtasks() (ok bool) {
	var list subtaskList
	text := readJSON(r, subtasksFile, &list)
	if text == nil || !r.WithinLimit(subtasksFile, len(list.Subtasks), packagefiles.MaxGroups, "groups") {
		return false
	}
	checkKeys[subtaskList](r, subtasksFile, text)
	objects := entriesOf(entriesOf(text)["subtasks"])
	for _, name := range slices.Sorted(maps.Keys(list.Subtasks)) {
		checkKeys[subtask](r, subtasksFile, objects[name])
		s := list.Subtasks[name]
		s.name = name
		r.subtasks = append(r.subtasks, s)
	}
	if len(r.subtasks) == 0 {
		r.Errorf(subtasksFile, "has no subtasks")
		return false
	}
	slices.SortStableFunc(r.subtasks, func(a, b subtask) int { return cmp.Compare(a.Index, b.Index) })
	for _, s := range r.subtasks {
		r.addGroup(subtasksFile, s.name, s.Score)
	}
	r.readValidators(list)
	return true
}

// addGroup adds a subtask, which scores as its worst test.
func (r *loader) addGroup(from, name string, score json.Number) {
	points, err := unit.ParseDecimal(score.String())
	if err != nil {
		r.Errorf(from, "the score of the subtask %.60q: %v", name, err)
	}
	if name == "" || strings.ContainsFunc(name, func(c rune) bool { return c <= ' ' }) {
		r.Errorf(from, "a subtask cannot be named %.60q; give it one word", name)
	}
	r.problem.Groups = append(r.problem.Groups, problem.Group{Name: name, Points: points, Scoring: problem.ScoreAll})
}

func (r *loader) readValidators(list subtaskList) {
	count := len(list.Global)
	for _, s := range r.subtasks {
		count += len(list.Sensitive) + len(s.Validators)
	}
	if !r.WithinLimit(subtasksFile, count, packagefiles.MaxPrograms, "validators") {
		return
	}
	programs := map[string]*source.Program{}
	for _, command := range list.Global {
		r.addValidator(programs, command, nil)
	}
	for _, s := range r.subtasks {
		for _, command := range list.Sensitive {
			r.addValidator(programs, strings.ReplaceAll(command, "{subtask}", s.name), []string{s.name})
		}
		for _, command := range s.Validators {
			r.addValidator(programs, command, []string{s.name})
		}
	}
}

// addValidator only warns of one that cannot be run, since no verdict depends on it.
func (r *loader) addValidator(programs map[string]*source.Program, command string, groups []string) {
	words, err := shellquote.Split(command)
	if err == nil && len(words) == 0 {
		return
	}
	needsShell := err != nil || path.Ext(words[0]) == "" || strings.ContainsAny(command, "|&;<>$`")
	if needsShell {
		r.Warnf(subtasksFile, "the validator %.80q is not run, since it is a command for the shell", command)
		return
	}
	name, ok := r.LocalPath(subtasksFile, path.Join(validatorFolder, words[0]))
	if !ok {
		return
	}
	if _, isRead := programs[name]; !isRead {
		programs[name] = r.Program(name)
	}
	r.problem.Validators = append(r.problem.Validators, &problem.JuryProgram{
		Program:  programs[name],
		Args:     words[1:],
		Protocol: problem.CMS,
		Groups:   groups,
		Place:    r.Place(name),
	})
}
