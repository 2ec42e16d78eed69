package icpc

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// Reader is somebody who asks. The zero account is a visitor's.
type Reader struct {
	record.Account
	// IsVisitor holds for an account that takes no part, too.
	IsVisitor bool
	// SeesColumns says that their standings name the problems, and SeesProblems that those are out for them.
	SeesColumns, SeesProblems bool
	// Readable has the ids of the problems that they may open, and Withheld of those that another contest has reserved.
	Readable, Withheld []string
	// SeesVerdicts is about their own. HasYetToStart is about their own clock.
	SeesVerdicts, HasYetToStart bool
	// Languages are those that they may submit in.
	Languages []Language
	// LanguageWithID is asked about any other that a submission has.
	LanguageWithID func(id string) Language
}

// View is all that one reader gets.
type View struct {
	Shared *Shared
	Own    *Layer
	// owner is the account whose objects the own layer has, in the place of the shared ones.
	owner int64
}

// ViewOf lays what only one reader may know over a shared layer.
func (s *Shared) ViewOf(reader Reader, casesOf CasesOf) View {
	f, own := s.facts, newLayer()
	own.add(Contests, "", encode(f.Describe()))
	told := f.state()
	own.add(States, "", encode(told)).isLast = told.Finalized != nil
	for _, t := range judgementTypes {
		own.add(JudgementTypes, t.ID, encode(t))
	}
	if reader.SeesColumns {
		for i, task := range f.Tasks {
			own.add(Problems, ProblemID(task.ID), encode(f.problem(task, i, reader)))
		}
	}
	for _, l := range reader.Languages {
		own.addLanguage(l)
	}
	view := View{Shared: s, Own: own}
	submissions := f.Details
	if !reader.IsJury() {
		view.owner = reader.ID
		view.addOwnResults(reader, casesOf)
		submissions = own.ledger.facts.Details
		own.addLanguage(undisclosed)
	}
	own.addLanguagesOf(submissions, reader)
	view.addClarifications(reader)
	return view
}

// problem counts only the cases that the reader can get runs of.
func (s Setting) problem(task Task, index int, reader Reader) problem {
	described := problem{ID: ProblemID(task.ID), Label: task.Label, Name: task.Title, Ordinal: index + 1}
	if slices.Contains(reader.Readable, task.ID) {
		described.TimeLimit = seconds(task.TimeLimit)
		described.TestDataCount = task.Samples
	}
	if reader.IsJury() {
		described.TestDataCount = task.Cases
	}
	if !s.isPassFail() {
		described.MaxScore = scoreOf(task.MaxScore)
	}
	return described
}

// addLanguage gives each an extension, since DOMjudge's submit takes no list in which one has none.
func (l *Layer) addLanguage(given Language) {
	described := language{ID: LanguageID(given.ID), Name: given.Title}
	for _, extension := range given.Extensions {
		described.Extensions = append(described.Extensions, strings.TrimPrefix(extension, "."))
	}
	if len(described.Extensions) == 0 {
		described.Extensions = []string{described.ID}
	}
	l.add(Languages, described.ID, encode(described))
}

func (l *Layer) addLanguagesOf(submissions []Detail, reader Reader) {
	var added []string
	for i := range submissions {
		if id := submissions[i].Language; !slices.Contains(added, id) {
			added = append(added, id)
			l.addLanguage(reader.LanguageWithID(id))
		}
	}
}

func (v View) addOwnResults(reader Reader, casesOf CasesOf) {
	f := v.Shared.facts
	at := slices.IndexFunc(f.Participants, func(p rules.Participant) bool { return p.ID == v.owner })
	if at < 0 || reader.IsVisitor || !reader.SeesColumns {
		return
	}
	own := Facts{Setting: f.Setting}
	for i := range f.Log {
		if f.Log[i].Account == v.owner {
			own.Log, own.Details = append(own.Log, f.Log[i]), append(own.Details, f.Details[i])
		}
	}
	tallies := f.Tallies(f.Participants[at:at+1], own.Log, f.Now, rules.JuryView)
	v.Own.ledger = ledger{facts: own, tallies: tallies, detail: ownersDetail}
	if reader.SeesVerdicts {
		v.Own.ledger.tellJudgements(own.hasVerdict, casesOf)
	}
}

func (v View) isReplaced(owner int64) bool { return owner != 0 && owner == v.owner }

func (v View) layers() [2]*Layer { return [2]*Layer{v.Shared.Layer, v.Own} }

func (v View) objects(of Type) iter.Seq[*object] {
	return func(yield func(*object) bool) {
		for _, layer := range v.layers() {
			for o := range layer.all(of) {
				if !v.isReplaced(o.owner) && !yield(o) {
					return
				}
			}
		}
	}
}

// All returns the objects of a type.
func (v View) All(of Type) iter.Seq[json.RawMessage] {
	return func(yield func(json.RawMessage) bool) {
		if of == Runs {
			v.eachRun(yield)
			return
		}
		for o := range v.objects(of) {
			if !yield(o.data) {
				return
			}
		}
	}
}

func (v View) eachRun(yield func(json.RawMessage) bool) {
	for o := range v.objects(Judgements) {
		for _, data := range o.runs.all() {
			if !yield(data) {
				return
			}
		}
	}
}

// One returns an object, or nil. The contest and its state have the empty id.
func (v View) One(of Type, id string) json.RawMessage {
	if of == Runs {
		return v.oneRun(id)
	}
	if o := v.find(of, id); o != nil {
		return o.data
	}
	return nil
}

func (v View) oneRun(id string) json.RawMessage {
	judgementID, _, _ := strings.Cut(id, "-")
	if o := v.find(Judgements, judgementID); o != nil {
		for each, data := range o.runs.all() {
			if each == id {
				return data
			}
		}
	}
	return nil
}

func (v View) find(of Type, id string) *object {
	if o := v.Own.find(of, id); o != nil {
		return o
	}
	if o := v.Shared.find(of, id); o != nil && !v.isReplaced(o.owner) {
		return o
	}
	return nil
}

// HasTeam reports whether an account takes part.
func (v View) HasTeam(account int64) bool { return v.Shared.has(Teams, numberID(account)) }

// usualBytes is about the size of an object.
const usualBytes = 200

// Size returns about how many bytes the objects of a type have, unless those are runs. It makes none of them.
func (v View) Size(of Type) (size int) {
	for _, layer := range v.layers() {
		size += layer.ledger.count(of) * usualBytes
		for _, o := range layer.objects {
			if o.of == of {
				size += len(o.data)
			}
		}
	}
	return size
}
