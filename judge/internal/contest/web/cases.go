package web

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/result"
)

type caseView struct {
	service.JudgedCase
	Number int
	// Earlier and Later are the numbers of the failed cases beside it, or 0.
	Earlier, Later                int
	Input, Answer, Output, Stderr streamView
	Files                         []streamView
	// Marked is nil unless there is a difference.
	Marked *differenceView
	// These are the bounds that the page states.
	MaxFailures                   int
	MaxOutput, MaxStored, MinFree unit.Bytes
}

// streamView is a stream as a page shows it.
type streamView struct {
	service.Stream
	// Name is the last part of Address, from which it is downloaded. Path is a file's own.
	Name, Address, Path string
	Listing             listing
	// ShownSize may be less than the length of Shown, if that has too many lines.
	ShownSize, WholeSize, AvailableSize unit.Bytes
	// IsEnd says that what there is of it is its end, and not its start.
	IsEnd bool
}

type differenceView struct {
	Answer, Output     listing
	InAnswer, InOutput position
}

func (r *request) judgedCase() (_ service.JudgedCase, number int, _ error) {
	number, _ = strconv.Atoi(r.PathValue("case")) // What is no number is out of range.
	c, err := r.user.Jury().Case(r.id(), number)
	return c, number, err
}

func (s *server) casePage(r *request) error {
	c, number, err := r.judgedCase()
	if err != nil {
		return err
	}
	streams := streamsOf(c)
	viewOf := func(name string) streamView {
		return streamViewOf(streams[name], name, r.address("/jury/judgings/%d/cases/%d/%s", r.id(), number, name))
	}
	view := caseView{
		JudgedCase: c, Number: number,
		Input: viewOf("input"), Answer: viewOf("answer"), Output: viewOf("output"), Stderr: viewOf("stderr"),
		MaxFailures: record.MaxFailures, MaxOutput: record.MaxFailedOutput,
		MaxStored: record.MaxStoredFailures, MinFree: record.DiskReserve,
	}
	for i, file := range c.Files {
		view.Files = append(view.Files, viewOf(nameOfFile(i)))
		view.Files[i].Path = file.Path
	}
	view.Earlier, view.Later = failuresBeside(c.Report.Cases, number)
	if d := c.Difference; d != nil {
		view.Marked = &differenceView{InAnswer: positionOf(d.Answer), InOutput: positionOf(d.Output)}
		view.Marked.Answer, view.Marked.Output = listingsOf(*d)
	}
	return r.render(http.StatusOK, "case", r.t("Case %s of submission %d", c.Name, c.Submission.ID), view)
}

func failuresBeside(cases []result.Case, number int) (earlier, later int) {
	for i, c := range cases {
		switch {
		case !c.Verdict.Failed():
		case i+1 < number:
			earlier = i + 1
		case i+1 > number:
			return earlier, i + 1
		}
	}
	return earlier, 0
}

// streamsOf returns a case's by their names in an address.
func streamsOf(c service.JudgedCase) map[string]service.Stream {
	streams := map[string]service.Stream{"input": c.Input, "answer": c.Answer, "output": c.Output, "stderr": c.Stderr}
	for i, file := range c.Files {
		streams[nameOfFile(i)] = file.Stream
	}
	return streams
}

func nameOfFile(index int) string { return fmt.Sprint("file", index+1) }

func streamViewOf(stream service.Stream, name, address string) streamView {
	const maxLines = 2000
	view := streamView{
		Stream: stream, Name: name, Address: address, IsEnd: name == "stderr",
		WholeSize: unit.Bytes(stream.Size), AvailableSize: unit.Bytes(stream.Available),
	}
	lines := bytes.SplitAfter(stream.Shown, []byte("\n"))
	if view.IsEnd {
		lines = lines[max(0, len(lines)-maxLines):]
	} else {
		lines = lines[:min(len(lines), maxLines)]
	}
	passage := result.Passage{Text: bytes.Join(lines, nil), Line: 1}
	view.ShownSize = unit.Bytes(len(passage.Text))
	passage.GoesOn = !view.IsEnd && view.ShownSize < view.WholeSize
	view.Listing = listingOf(passage, marking{})
	if view.IsEnd && view.ShownSize < view.WholeSize { // The numbers of its lines are not known.
		view.Listing.StartsLate = true
		for i := range view.Listing.Lines {
			view.Listing.Lines[i].Number = 0
		}
	}
	return view
}

// caseStream sends all that there is of a stream. The name of one that is not whole says so.
func (s *server) caseStream(r *request) error {
	c, number, err := r.judgedCase()
	if err != nil {
		return err
	}
	name := r.PathValue("stream")
	stream := streamsOf(c)[name]
	if stream.Content == nil {
		return service.ErrNotFound
	}
	content, err := stream.Content.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if stream.Available < stream.Size {
		name += "-cut"
	}
	r.allowSlowTransfer()
	r.attach(fmt.Sprintf("submission-%d-case-%d-%s.txt", c.Submission.ID, number, name), "application/octet-stream")
	// With its length, a download that breaks off does not pass for whole.
	r.w.Header().Set("Content-Length", strconv.FormatInt(stream.Available, 10))
	_, _ = io.Copy(r.w, content)
	return nil
}
