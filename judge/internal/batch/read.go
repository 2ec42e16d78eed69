package batch

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"unicode/utf8"

	"queenside/judge/internal/archive"
	"queenside/judge/internal/blob"
	"queenside/judge/internal/grade"
	"queenside/judge/internal/handin"
	"queenside/judge/internal/lang"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/result"
	"queenside/judge/internal/source"
)

// reader turns matched files into submissions.
type reader struct {
	languages lang.Catalog
	Options
}

// read returns a mark, which is final unless there is a submission to judge.
func (r reader) read(m handin.Match, problem string) (*result.Mark, grade.Submission) {
	mark := &result.Mark{File: m.File.Origin, Verdict: result.Missing, Score: result.Points{Exact: new(big.Rat)}, Hint: m.Hint, Summary: "nothing could be judged"}
	switch {
	case m.Status == handin.Absent:
		mark.Summary = result.Missing.Meaning()
		return mark, grade.Submission{}
	case m.Status == handin.Unknown:
		return ungraded(m, m.Hint), grade.Submission{}
	case m.Status == handin.NearMiss && r.AcceptNearMisses:
		mark.NearMiss, mark.Hint = true, "accepted as a near miss: "+m.Hint
	case m.Status != handin.Exact:
		return mark, grade.Submission{}
	}
	submission, err := r.submission(m, problem)
	switch {
	case err == nil:
		if mark.Language = submission.Language.ID; m.Extension != "" {
			mark.Source = submission.Program.Files[0].Content
		}
		return mark, submission
	case errors.Is(err, errNoLanguage):
		mark.Hint = fmt.Sprintf("%s has no extension of a language, and is no executable; name it like %s.py or %[2]s.cpp", m.File.Origin, problem)
	case archive.IsDamage(err):
		mark.Hint = fmt.Sprintf("%s is damaged in its zip (%v); zip it again", m.File.Origin, err)
	default:
		mark = ungraded(m, printable.Line(fmt.Sprintf("%s cannot be read: %v", m.File.Origin, err)))
	}
	return mark, grade.Submission{}
}

func ungraded(m handin.Match, fault string) *result.Mark {
	return &result.Mark{File: m.File.Origin, Verdict: result.JE, Summary: notGraded, Fault: fault}
}

var errNoLanguage = errors.New("no language")

// submission names the file after its problem. Equal sources are then one program, whose messages name nobody.
func (r reader) submission(m handin.Match, problem string) (grade.Submission, error) {
	content, err := blob.Binary(archive.NewTree([]archive.Entry{m.File.Entry}), m.File.Path)
	if err == nil && m.Extension != "" {
		content, err = r.decoded(content)
	}
	if err != nil {
		return grade.Submission{}, err
	}
	name := problem + m.Extension
	program := &source.Program{Name: name, Files: []source.File{{Path: name, Content: content}}}
	if m.Extension != "" {
		if err := program.AddNeighbours(m.Files(), m.File.Path); err != nil {
			return grade.Submission{}, err
		}
	}
	for i, file := range program.Neighbours {
		if program.Neighbours[i].Content, err = r.decoded(file.Content); err != nil {
			return grade.Submission{}, err
		}
	}
	submission, err := grade.Identify(r.languages, program, "")
	if err != nil {
		return submission, errNoLanguage
	}
	return submission, nil
}

// declaresEncoding matches a source that Python decodes itself, as PEP 263 says.
var declaresEncoding = regexp.MustCompile(`\A(.*\n)?[ \t]*#.*coding[:=][ \t]*(?i:gb|cp|big|shift|euc|latin|iso|windows)`)

func (r reader) decoded(content *blob.Blob) (*blob.Blob, error) {
	if r.Encoding == (blob.Encoding{}) {
		return content, nil
	}
	var raw bytes.Buffer
	if err := blob.Copy(&raw, content); err != nil {
		return nil, err
	}
	text := blob.Cleaned(raw.Bytes())
	if utf8.Valid(text) || declaresEncoding.Match(text) {
		return content, nil
	}
	return blob.Of([]byte(r.Encoding.Force(string(text)))), nil
}
