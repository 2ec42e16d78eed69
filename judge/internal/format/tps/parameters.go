package tps

// This file reads the parameters of CMS's task types, which replace the settings that they stand for.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
)

// parameters have the names of the first protocol of exports.
type parameters struct {
	Compilation string      `json:"task_type_parameters_Batch_compilation"`
	InputFile   string      `json:"task_type_parameters_Batch_io_0_inputfile"`
	OutputFile  string      `json:"task_type_parameters_Batch_io_1_outputfile"`
	Processes   json.Number `json:"task_type_parameters_Communication_num_processes"`

	evaluation, userIO string
}

// applyAllParameters gives them the order that tps has for an export: its own settings replace the named parameters,
// and the listed ones replace both.
func (s *settings) applyAllParameters() error {
	stated := *s
	err := s.applyParameters(s.NamedParameters)
	s.HasGrader = stated.HasGrader
	s.Processes = cmp.Or(stated.Processes, s.Processes)
	return errors.Join(err, s.applyParameters(s.ListedParameters), s.applyParameters(s.ExportedParameters))
}

// applyParameters takes an object, a list, or a string that holds one of those.
func (s *settings) applyParameters(text json.RawMessage) (err error) {
	var inner string
	if json.Unmarshal(text, &inner) == nil {
		text = []byte(inner)
	}
	var given parameters
	switch text = bytes.TrimSpace(text); {
	case len(text) == 0:
	case text[0] == '[':
		given, err = listedParameters(s.Type, text)
	default:
		err = json.Unmarshal(text, &given)
	}

	if given.Compilation != "" {
		s.HasGrader = new(given.Compilation != "alone")
	}
	if given.evaluation != "" {
		s.HasChecker = new(given.evaluation != "diff")
	}
	if s.Type == batch {
		s.inputFile = cmp.Or(given.InputFile, s.inputFile)
		s.outputFile = cmp.Or(given.OutputFile, s.outputFile)
	}
	s.Processes = cmp.Or(given.Processes, s.Processes)
	s.UserIO = cmp.Or(given.userIO, s.UserIO)
	return err
}

// listedParameters reads those of the second protocol, which are in the order that CMS has for the type.
func listedParameters(taskType string, text json.RawMessage) (p parameters, err error) {
	// The decoder stores each item where the pointer in its place leads.
	items := []any{&p.evaluation}
	switch taskType {
	case batch:
		items = []any{&p.Compilation, &[]*string{&p.InputFile, &p.OutputFile}, &p.evaluation}
	case communication:
		items = []any{&p.Processes, &p.Compilation, &p.userIO}
	}
	err = json.Unmarshal(text, &items)
	return p, err
}
