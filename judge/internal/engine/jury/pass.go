package jury

// This file has a jury program's part in a problem of several passes: what it hands from one pass to the next.

import (
	"bytes"
	"context"
	"maps"
	"math/big"
	"path"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/sandbox"
)

// What a jury program may leave for the next pass, its input included.
const (
	maxHandedOver      = 256 * unit.MiB
	maxHandedOverFiles = 1000
)

// These are Hydro's names.
const hydroStateFile, hydroFeedbackDir, hydroPassVariable = "state.txt", "feedback_dir", "HYDRO_MULTI_PASS"

// Pass is one pass of one case.
type Pass struct {
	problem.Passes
	// Number counts from 1.
	Number int
	// Input is the submission's and the jury program's alike.
	Input *blob.Blob
	// SubmissionFiles are what the jury's program has left for the submission's working folder.
	SubmissionFiles []source.File

	// juryFiles are what it has left for itself.
	juryFiles []source.File
	left      handover
	// addedMessage is nil unless it has kept its earlier messages, and added this one.
	addedMessage *string
}

// handover is what a jury program left at the end of a pass.
type handover struct {
	// input is nil unless the program asked for another pass.
	input                      *blob.Blob
	juryFiles, submissionFiles []source.File
	size                       unit.Bytes
	files                      int
}

func (h *handover) isTooLarge() bool { return h.size > maxHandedOver || h.files > maxHandedOverFiles }

// read returns nil if there is no such file, or if the files are past the limits.
func (h *handover) read(work sandbox.Folder, name string) (*blob.Blob, error) {
	if h.isTooLarge() {
		return nil, nil
	}
	var content bytes.Buffer
	found, err := work.CopyTo(&content, name, maxHandedOver-h.size+1)
	if !found {
		return nil, err
	}
	h.size += unit.Bytes(content.Len())
	h.files++
	return blob.Of(content.Bytes()), err
}

// Next returns the pass that the jury's program asked for, or nil. It is for a pass that was accepted.
func (pass *Pass) Next() *Pass {
	if pass.left.input == nil {
		return nil
	}
	return &Pass{
		Passes:          pass.Passes,
		Number:          pass.Number + 1,
		Input:           pass.left.input,
		SubmissionFiles: pass.left.submissionFiles,
		juryFiles:       pass.left.juryFiles,
	}
}

// InPass returns the program as it runs in a pass.
func (p *Program) InPass(pass *Pass) *Program {
	inPass := *p
	inPass.pass = pass
	inPass.Sandbox = passSandbox{Sandbox: p.Sandbox, program: &inPass}
	return &inPass
}

// passSandbox runs a jury program's jobs as a part of a pass, whatever its protocol.
type passSandbox struct {
	sandbox.Sandbox
	program *Program
}

func (s passSandbox) Run(ctx context.Context, job sandbox.Job) (sandbox.Usage, error) {
	return s.Sandbox.Run(ctx, s.program.withHandover(job))
}

func (s passSandbox) Interact(ctx context.Context, e sandbox.Exchange) (sandbox.ExchangeResult, error) {
	e.Interactor = s.program.withHandover(e.Interactor)
	return s.Sandbox.Interact(ctx, e)
}

// withHandover gives a job what the pass before has left, and has it collect what this one leaves.
func (p *Program) withHandover(job sandbox.Job) sandbox.Job {
	pass := p.pass
	for _, file := range pass.juryFiles {
		job.AddFile(file.Path, file.Content)
	}
	collect := pass.left.collectFeedback
	switch {
	case pass.Handover == problem.HydroHandover:
		job.Env = append(slices.Clip(job.Env), hydroPassVariable+"="+strconv.Itoa(pass.Number))
		collect = func(work sandbox.Folder) error { return pass.left.collectState(work, p.Protocol) }
	case pass.Handover.IsPolygon() && pass.Number == pass.Max:
		return job
	case pass.Handover.IsPolygon() && p.Role == problem.RoleInteractor:
		collect = pass.left.collectLog
	case pass.Handover.IsPolygon():
		var printed bytes.Buffer
		job.Stdout = &printed
		collect = func(sandbox.Folder) error { //nolint:unparam // The other ways to collect can fail.
			pass.left.input = blob.Of(printed.Bytes())
			pass.left.size = unit.Bytes(printed.Len())
			return nil
		}
	}

	collectOwn := job.Collect
	job.Collect = func(work sandbox.Folder) error {
		if err := pass.collectMessage(work); err != nil {
			return err
		}
		if err := collect(work); err != nil || collectOwn == nil {
			return err
		}
		return collectOwn(work)
	}
	return job
}

// collectFeedback keeps the whole feedback folder but for the next input, as the Kattis format says.
func (h *handover) collectFeedback(work sandbox.Folder) (err error) {
	inputName := path.Join(feedbackDir, nextPassFile)
	h.input, err = h.read(work, inputName)
	if err != nil || h.input == nil {
		return err
	}
	return work.Walk(feedbackDir, func(name string) error {
		if name == inputName {
			return nil
		}
		content, err := h.read(work, name)
		if content != nil {
			h.juryFiles = append(h.juryFiles, source.File{Path: name, Content: content})
		}
		return err
	})
}

// collectState keeps one file, which Hydro gives to the submission as well.
func (h *handover) collectState(work sandbox.Folder, protocol problem.Protocol) (err error) {
	juryFolder, submissionFolder := ".", "."
	if protocol == problem.Kattis {
		juryFolder, submissionFolder = feedbackDir, hydroFeedbackDir
	}
	h.input, err = h.read(work, path.Join(juryFolder, nextPassFile))
	if err != nil || h.input == nil {
		return err
	}
	name := path.Join(juryFolder, hydroStateFile)
	state, err := h.read(work, name)
	if state != nil {
		h.juryFiles = []source.File{{Path: name, Content: state}}
		h.submissionFiles = []source.File{{Path: path.Join(submissionFolder, hydroStateFile), Content: state}}
	}
	return err
}

// collectLog takes a testlib interactor's output file for the next input. One that it did not write is empty.
func (h *handover) collectLog(work sandbox.Folder) (err error) {
	h.input, err = h.read(work, outputFile)
	if h.input == nil {
		h.input = blob.Of(nil)
	}
	return err
}

// passOutcome reads the verdict on a pass, and holds a wish for another one to the rules.
func (p *Program) passOutcome(run sandbox.Usage, files feedback, worth *big.Rat) (Outcome, error) {
	pass := p.pass
	wantsAnother := pass.left.input != nil
	if wantsAnother && pass.Handover == problem.KattisHandover && run.ExitCode == kattisReject {
		return Outcome{}, p.failf(run, "wrote %s and then rejected; write it only on the way to exit code %d",
			nextPassFile, kattisAccept)
	}

	plain := *p
	plain.pass = nil
	files = maps.Clone(files)
	if pass.addedMessage != nil {
		files[messageFile] = *pass.addedMessage
	}
	delete(files, nextPassFile)
	if wantsAnother && p.Protocol == problem.Kattis {
		// A score is neither needed nor read before the last pass.
		delete(files, scoreFile)
		delete(files, multiplierFile)
		plain.JuryProgram = new(*p.JuryProgram)
		plain.Points = problem.NoPoints
	}
	outcome, err := plain.outcome(run, files, worth)
	switch {
	case err != nil || outcome.Verdict != result.AC || !wantsAnother:
		return outcome, err
	case pass.Number == pass.Max:
		return Outcome{}, p.failf(run, "asked for another pass, and the problem allows %d", pass.Max)
	case pass.Handover.IsPolygon() && p.Role == problem.RoleChecker && pass.left.size == 0:
		return Outcome{}, p.failf(run, "accepted the first run, and printed no input for the second")
	case pass.left.isTooLarge():
		return Outcome{}, p.failf(run, "left more than %s or %d files for the next pass",
			maxHandedOver, maxHandedOverFiles)
	}
	return outcome, nil
}

// collectMessage reads what this pass has added to the messages of earlier ones. Only the start of a message is shown,
// and a program that appends has the reason for its verdict at the end.
func (pass *Pass) collectMessage(work sandbox.Folder) error {
	name := path.Join(feedbackDir, messageFile)
	at := slices.IndexFunc(pass.juryFiles, func(file source.File) bool { return file.Path == name })
	if at < 0 {
		return nil
	}
	var earlier, whole strings.Builder
	if err := blob.Copy(&earlier, pass.juryFiles[at].Content); err != nil {
		return err
	}
	if _, err := work.CopyTo(&whole, name, unit.Bytes(earlier.Len())+maxFeedback); err != nil {
		return err
	}
	added, found := strings.CutPrefix(whole.String(), strings.TrimRight(earlier.String(), " \r\n"))
	startsALine := strings.HasPrefix(strings.TrimLeft(added, " \r"), "\n")
	if found && (added == "" || startsALine) {
		pass.addedMessage = new(strings.TrimSpace(added))
	}
	return nil
}
