package service

// This file takes the submissions that are outputs. As in CMS, an output that is not sent carries over from the
// account's last submission. It is copied at once, so a submission stays the same whatever is judged again.

import (
	"path"
	"slices"

	"queenside/judge/internal/base/archive"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/model/source"
)

// carriedOver is the folder of a stored zip that has the outputs of earlier submissions.
const carriedOver = "carried-over"

// ErrOutputsTooLarge refuses outputs.
var ErrOutputsTooLarge = Refusef(TooLarge, "%s", record.SizeLimits)

// TakesOutputs reports whether a submission is the outputs themselves.
func (p Problem) TakesOutputs() bool { return tasktype.Of(p.Problem).TakesOutputs() }

// HasPublicInputs reports whether contestants get the inputs to make their outputs from.
func (p Problem) HasPublicInputs() bool { return p.TakesOutputs() && !p.SecretInputs }

// Inputs returns those of a problem that the user sees, if they are public.
func (u *User) Inputs(name string) (Problem, []source.File, error) {
	p, isListed := u.Problem(name)
	if !isListed || !p.HasPublicInputs() {
		return Problem{}, nil, ErrNotFound
	}
	const downloadsPerMinute = 20 // Each is zipped anew.
	if err := u.contest.downloadRates.spend(u.account, downloadsPerMinute, "download"); err != nil {
		return Problem{}, nil, err
	}
	return p, tasktype.PublicInputs(p.Problem), nil
}

// OutputNames returns what the outputs are called.
func (p Problem) OutputNames() []string { return tasktype.OutputNamesOf(p.Problem).Usual }

// MaySubmitOutputs reports whether some problem takes outputs from the user at this moment.
func (u *User) MaySubmitOutputs() bool {
	return u.state.checkOpenTo(u.account) == nil && slices.ContainsFunc(u.State().Tasks, Problem.TakesOutputs)
}

// checkOutputs refuses what looks like a misnamed output, since a contestant may see no result until the end.
func (u *User) checkOutputs(p Problem, draft Draft) (handIn, error) {
	names := tasktype.OutputNamesOf(p.Problem)
	if draft.Files == nil && draft.File == "" && len(draft.Source) == 0 {
		return handIn{}, Refusef(Invalid, "%s", names.Advice())
	}
	sent, err := u.contest.filesOf(draft, record.MaxOutputs)
	if err != nil {
		return handIn{}, err
	}
	outputs := names.Sort(sent.Files)
	outputs.TakeLoneFile(p.Cases)
	if outputs.IsEmpty() {
		return handIn{}, Refusef(Invalid, "%s", names.Advice())
	}
	if misnamed := u.contest.misnamedAmong(outputs, names.Usual); len(misnamed) > 0 {
		return handIn{}, Refusef(Invalid, "no case has an output called %s; rename that, or leave it out",
			tasktype.PathsOf(misnamed...))
	}
	earlier, err := u.lastOutputs(p)
	if err != nil {
		return handIn{}, err
	}
	files, err := merged(names.Usual, outputs, names.Sort(earlier))
	if err != nil {
		return handIn{}, err
	}
	zipped, err := source.Zip(files)
	if unit.Bytes(len(zipped)) > record.MaxUpload {
		return handIn{}, ErrOutputsTooLarge
	}
	return handIn{language: tasktype.OutputsLanguage, name: "outputs.zip", content: zipped}, err
}

// misnamedAmong returns the files that may have been meant for the cases that have none. A source is not.
func (c *Contest) misnamedAmong(outputs *tasktype.Outputs, names []string) []source.File {
	isMissing := func(name string) bool {
		_, why := outputs.Named(name)
		return why.Kind() == message.OutputNotHandedIn
	}
	if !slices.ContainsFunc(names, isMissing) {
		return nil
	}
	isSource := func(file source.File) bool { return c.known.OfFile(file.Path) != nil }
	return slices.DeleteFunc(slices.Clone(outputs.Unused), isSource)
}

// merged returns one file for each case that has any, under its usual name.
func merged(names []string, sent, earlier *tasktype.Outputs) ([]source.File, error) {
	var all source.Program
	for _, name := range names {
		file, why := sent.Named(name)
		if why.Kind() == message.OutputsDiffer {
			return nil, Refusef(Invalid, "%s: %s", name, why)
		}
		file.Path = name
		if file.Content == nil {
			file, _ = earlier.Named(name)
			file.Path = path.Join(carriedOver, name)
		}
		if file.Content != nil {
			all.Files = append(all.Files, file)
		}
	}
	if all.Size() > record.MaxOutputs {
		return nil, ErrOutputsTooLarge
	}
	return all.Files, nil
}

// lastOutputs returns the files of the user's last submission to a problem, unless that was in a rehearsal.
func (u *User) lastOutputs(p Problem) ([]source.File, error) {
	found, err := u.OwnSubmissions(p, 1)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	last := found[0]
	if !last.IsOutputs() || u.state.PhaseAt(last.At) != u.state.Phase {
		return nil, nil
	}
	content, err := u.Source(last)
	if err != nil {
		return nil, err
	}
	stored, err := u.contest.filesOf(Draft{File: last.File, Source: content}, record.MaxOutputs)
	if err != nil {
		return nil, err
	}
	return stored.Files, nil
}

// IsOutputs reports whether the submission is no program.
func (s Submission) IsOutputs() bool { return s.Language == tasktype.OutputsLanguage.ID }

// Output is what a submission has for a case.
type Output struct {
	Name                     string
	Size                     unit.Bytes
	IsMissing, IsCarriedOver bool
}

// Outputs lists those of a submission that the user has got, and then those that it lacks. It unpacks nothing.
func (u *User) Outputs(s Submission) (outputs []Output, _ error) {
	content, err := u.Source(s)
	if err != nil {
		return nil, err
	}
	entries, err := archive.ListZip(content)
	isStored := map[string]bool{}
	for _, e := range entries {
		folder, name := path.Split(e.Path)
		isStored[name] = true
		outputs = append(outputs, Output{Name: name, Size: unit.Bytes(e.Size), IsCarriedOver: folder != ""})
	}
	if p, isListed := u.Problem(s.Problem); isListed {
		for _, name := range p.OutputNames() {
			if !isStored[name] {
				outputs = append(outputs, Output{Name: name, IsMissing: true})
			}
		}
	}
	return outputs, err
}

// verdictOnly returns what a contestant may know of a case whose input they have. A message may quote the answer.
func verdictOnly(c result.Case) result.Case {
	shown := result.Case{Name: c.Name, Group: c.Group, Verdict: c.Verdict, Credit: c.Credit, Points: c.Points}
	switch {
	case c.Message.Kind() == message.OutputNotHandedIn, c.Message.Kind() == message.OutputTooLarge:
		shown.Message = c.Message
	case c.TeamMessage != nil:
		shown.Message = *c.TeamMessage
	}
	return shown
}
