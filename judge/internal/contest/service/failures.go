package service

import (
	"io"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

// onFailures never tries again, and leaves the last of the disk to submissions and results.
func (s *Site) onFailures(f queue.Failures) {
	if s.db.IsNearlyFull() {
		s.logger.Warn("the data disk is too full to keep the outputs of failed cases", "judging", f.Judging)
		return
	}
	if err := s.db.AddFailures(f.Judging, f.Attempt, f.Cases, record.MaxStoredFailures); err != nil {
		s.logger.Error("cannot store the outputs of failed cases", "judging", f.Judging, "cause", err)
		return
	}
	if c := s.contestOf(f.Judging); c != nil {
		c.notifier.notify(wholeJury)
	}
}

// Absence is why a stream cannot be shown.
type Absence string

// The absences of an input or an answer.
const (
	// Changed says that the problem no longer has what was judged on, or may not.
	Changed    Absence = "changed"
	Unreadable Absence = "unreadable"
	NoneExists Absence = "none"
)

// The absences of an output, which may also be NoneExists.
const (
	WasAccepted Absence = "accepted"
	NotRun      Absence = "not run"
	// TooOld is for a result from before outputs were kept.
	TooOld Absence = "too old"
	// NotStored says that none of the judging's failures are there, and NotChosen that only others are.
	NotStored Absence = "not stored"
	NotChosen Absence = "not chosen"
)

// Stream is a case's input or answer, or what a submission wrote.
type Stream struct {
	// Absence is empty if the rest is filled in.
	Absence Absence
	// Shown is at most record.MaxShown of it.
	Shown []byte
	// Of its Size, so much is Available as Content.
	Size, Available int64
	Content         blob.Opener
	// WasDropped says that more was available once.
	WasDropped bool
}

// CaseFile is a file that a case gives to the submission.
type CaseFile struct {
	Path string
	Stream
}

// JudgedCase is all that there is of one case of a judging.
type JudgedCase struct {
	result.Case
	// Submission has the result of that judging, and Report all its cases.
	Submission Submission
	Report     *result.Report

	Input, Answer, Output, Stderr Stream
	Args                          []string
	Files                         []CaseFile
	Difference                    *result.Difference
	Rerun                         *record.Rerun
	// IsTalkedTo says that a jury program takes part in a run.
	IsTalkedTo bool
}

// Case returns one of a judging's, by its number from 1.
func (j *Jury) Case(judging int64, number int) (JudgedCase, error) {
	submission, err := j.AsJudged(judging)
	if err != nil {
		return JudgedCase{}, err
	}
	report, err := j.Report(submission)
	if err != nil {
		return JudgedCase{}, err
	}
	if report == nil || number < 1 || number > len(report.Cases) {
		return JudgedCase{}, ErrNotFound
	}
	c := JudgedCase{Case: report.Cases[number-1], Submission: submission, Report: report}
	kept, err := j.contest.db.KeptOf(judging, c.Name)
	if err != nil {
		return JudgedCase{}, err
	}
	var failure *record.Failure
	if kept.Summary != nil {
		unpacked, err := record.UnpackFailure(kept.Summary)
		if err != nil {
			return JudgedCase{}, err
		}
		failure = &unpacked
	}
	p, _ := j.state.problem(submission.Problem)
	c.addTest(p, failure)
	c.addStreams(j.contest.db, kept, failure)
	return c, nil
}

// addTest takes from the problem only what is known to be what was judged on: all of it if the problem has the same
// digest, and otherwise what has the digests that a failure has recorded.
func (c *JudgedCase) addTest(p Problem, failure *record.Failure) {
	c.Input.Absence = Changed
	c.Answer.Absence = Changed
	if p.Problem == nil {
		return
	}
	c.IsTalkedTo = !tasktype.Of(p.Problem).RunsAlone()
	isUnchanged := p.Digest.String() == c.Submission.Digest
	isTheCase := func(other problem.Case) bool { return isUnchanged && other.Name == c.Name }
	hasInput, hasAnswer := isTheCase, isTheCase
	if failure != nil {
		hasInput = func(other problem.Case) bool { return other.InputDigest() == failure.Input }
		hasAnswer = func(other problem.Case) bool { return digestOf(other.Answer) == failure.Answer }
	}
	if at := slices.IndexFunc(p.Cases, hasInput); at >= 0 {
		c.Input = streamOf(p.Cases[at].Input)
		c.Args = p.Cases[at].Args
		for _, file := range p.Cases[at].Files {
			c.Files = append(c.Files, CaseFile{Path: file.Path, Stream: streamOf(file.Content)})
		}
	}
	if at := slices.IndexFunc(p.Cases, hasAnswer); at >= 0 {
		c.Answer = streamOf(p.Cases[at].Answer)
	}
}

func digestOf(content *blob.Blob) blob.Digest {
	if content == nil {
		return blob.Digest{}
	}
	return content.Digest()
}

// streamOf relies on a blob not opening once its file has changed.
func streamOf(content *blob.Blob) Stream {
	if content == nil {
		return Stream{Absence: NoneExists}
	}
	shown, err := blob.Head(content, int64(record.MaxShown))
	if err != nil {
		return Stream{Absence: Unreadable}
	}
	return Stream{Shown: shown, Size: content.Size(), Available: content.Size(), Content: content}
}

func (c *JudgedCase) addStreams(from *db.Contest, kept db.KeptOfCase, failure *record.Failure) {
	if failure == nil {
		c.Output.Absence = c.whyNoOutput(kept)
		c.Stderr.Absence = c.Output.Absence
		return
	}
	c.Difference = failure.Streams.Difference
	c.Rerun = failure.Rerun
	c.Stderr = keptStream(failure.Streams.Stderr)
	c.Output = keptStream(failure.Streams.Output)
	if kept.HasOutput {
		c.Output.Available = failure.KeptOutput
		c.Output.Content = storedOutput{db: from, judging: c.Submission.Judging, name: c.Name}
	}
	c.Output.WasDropped = c.Output.Available < failure.KeptOutput
}

func keptStream(k result.Kept) Stream {
	return Stream{Shown: k.Content, Size: k.Size, Available: int64(len(k.Content)), Content: blob.Of(k.Content)}
}

func (c *JudgedCase) whyNoOutput(kept db.KeptOfCase) Absence {
	switch kind := c.Message.Kind(); {
	case c.Verdict == result.Skip, c.Verdict == result.JE:
		return NotRun
	case c.Verdict == result.AC:
		return WasAccepted
	case c.Report.IsOfOutputs() && (kind == message.OutputNotHandedIn || kind == message.OutputTooLarge):
		return NoneExists
	case kept.IsOld:
		return TooOld
	case kept.HasAny:
		return NotChosen
	}
	return NotStored
}

// storedOutput is read from the database only for a download.
type storedOutput struct {
	db      *db.Contest
	judging int64
	name    string
}

func (o storedOutput) Open() (io.ReadCloser, error) {
	packed, err := o.db.FailedOutput(o.judging, o.name)
	if err != nil {
		return nil, ifAbsent(err, ErrNotFound)
	}
	return packed.Open()
}
