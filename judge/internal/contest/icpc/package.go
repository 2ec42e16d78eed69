package icpc

import (
	"archive/zip"
	"encoding/json"
	"io"
	"iter"
	"slices"
	"strconv"
)

// Package is a contest as the specification's Contest Package Format has it.
type Package struct {
	View     View
	Accounts []Account
	// ZipOf returns a submission's files.
	ZipOf func(submission int64) ([]byte, error)
}

// Write writes it as a zip, with its files at the root.
func (p Package) Write(w io.Writer) error {
	archive := packageWriter{Writer: zip.NewWriter(w), facts: p.View.Shared.facts}
	board, _ := p.View.Shared.Scoreboard("", archive.facts.Now)
	archive.addBytes("api.json", encode(About))
	archive.addBytes("contest.json", p.View.One(Contests, ""))
	archive.addBytes("state.json", p.View.One(States, ""))
	archive.addBytes("accounts.json", encode(p.Accounts))
	archive.add("scoreboard.json", board.Pieces())
	for _, of := range Collections {
		archive.add(string(of)+".json", List(p.View.All(of)))
	}
	archive.add("event-feed.ndjson", p.View.wholeFeed)
	for o := range p.View.objects(Submissions) {
		if archive.err != nil {
			break
		}
		id, _ := strconv.ParseInt(o.id, 10, 64)
		zipped, err := p.ZipOf(id)
		if err != nil {
			return err
		}
		archive.addBytes("submissions/"+o.id+"/"+FileName, zipped)
	}
	if archive.err != nil {
		return archive.err
	}
	return archive.Close()
}

// wholeFeed has journals of its own, so its tokens mean nothing to the server.
func (v View) wholeFeed(yield func([]byte) bool) {
	journals := Journals{Shared: &Journal{}, Own: &Journal{}}
	for i, journal := range journals.both() {
		_ = journal.CatchUp(v.layers()[i], v.Shared.facts.Now, func([]Change) error { return nil })
	}
	for _, line := range journals.lines(Cursor{}, v) {
		if !yield(line) {
			return
		}
	}
}

// packageWriter remembers its first error, and then does nothing more.
type packageWriter struct {
	*zip.Writer
	facts Facts
	err   error
}

func (w *packageWriter) addBytes(name string, content []byte) {
	w.add(name, slices.Values([][]byte{content}))
}

func (w *packageWriter) add(name string, pieces iter.Seq[[]byte]) {
	var entry io.Writer
	if w.err == nil {
		entry, w.err = w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: w.facts.Now})
	}
	for piece := range pieces {
		if w.err != nil {
			return
		}
		_, w.err = entry.Write(piece)
	}
}

// List returns the pieces of a JSON array, with an object to a line.
func List(objects iter.Seq[json.RawMessage]) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if !yield([]byte("[")) {
			return
		}
		var separator []byte
		for data := range objects {
			if !yield(separator) || !yield(data) {
				return
			}
			separator = []byte(",\n")
		}
		yield([]byte("]\n"))
	}
}
