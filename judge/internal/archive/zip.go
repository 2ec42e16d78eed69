package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/source"
	"queenside/judge/internal/unit"
)

// limits bound one zip, by the sizes that it declares. Package zip holds each entry to its own.
type limits struct {
	entries  int
	unpacked unit.Bytes
}

var (
	outerLimits = limits{MostEntries, 64 * unit.GiB}
	innerLimits = limits{10_000, unit.GiB}
)

// mostSpooled bounds the temporary copies of zips within zips.
const mostSpooled = 8 * unit.GiB

// ErrMachine marks an error that is not the zip's fault.
var ErrMachine = errors.New("cannot be read on this machine")

// Unzip lists a zip that was itself listed. The paths start from its inside.
// An error's text follows the zip's name in a sentence.
func (r *Reader) Unzip(e Entry) ([]Entry, error) {
	if e.onDisk != "" {
		return r.listZip(diskFile(e.onDisk), e.Size, innerLimits)
	}
	if unit.Bytes(e.Size) > innerLimits.unpacked {
		return nil, fmt.Errorf("is larger than %s", innerLimits.unpacked)
	}
	copied, err := r.copyOut(e)
	if err != nil {
		return nil, err
	}
	return r.listZip(copied, e.Size, innerLimits)
}

// copyOut gives an entry the random access that a zip needs.
func (r *Reader) copyOut(e Entry) (_ io.ReaderAt, err error) {
	if unit.Bytes(r.spooled+e.Size) > mostSpooled {
		return nil, fmt.Errorf("%w: the zips within zips come to more than %s; unpack the outer one", ErrMachine, mostSpooled)
	}
	if r.spool == nil {
		if r.spool, err = os.CreateTemp("", "judge-zips-"); err == nil {
			err = os.Remove(r.spool.Name())
		}
	}
	if err == nil {
		err = blob.Copy(io.NewOffsetWriter(r.spool, r.spooled), e)
	}
	if err != nil {
		return nil, blame(err)
	}
	r.spooled += e.Size
	return io.NewSectionReader(r.spool, r.spooled-e.Size, e.Size), nil
}

// IsDamage reports whether an error from reading an entry is the zip's fault. The system's errors all have a path.
func IsDamage(err error) bool { return !errors.As(err, new(*fs.PathError)) }

func blame(err error) error {
	if IsDamage(err) {
		return fmt.Errorf("is damaged, or is no zip (%w)", err)
	}
	return fmt.Errorf("%w: %w", ErrMachine, err)
}

// diskFile is opened for each read, so that a thousand zips need no thousand descriptors.
type diskFile string

func (d diskFile) ReadAt(p []byte, offset int64) (int, error) {
	file, err := os.Open(string(d))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(p, offset)
}

// rationed stops a read that has gone on too long, until its ration is lifted.
type rationed struct {
	io.ReaderAt
	left   int64
	lifted bool
}

var errRationSpent = errors.New("ration spent")

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if !r.lifted {
		if r.left -= int64(len(p)); r.left < 0 {
			return 0, errRationSpent
		}
	}
	return r.ReaderAt.ReadAt(p, offset)
}

func (r *Reader) listZip(content io.ReaderAt, size int64, most limits) (entries []Entry, _ error) {
	// Package zip reads the whole directory into memory before its entries can be counted.
	const bytesPerEntry = 256
	directory := &rationed{ReaderAt: content, left: int64(most.entries)*bytesPerEntry + 1<<20}
	zipped, err := zip.NewReader(directory, size)
	directory.lifted = true
	switch {
	case errors.Is(err, errRationSpent), zipped != nil && len(zipped.File) > most.entries:
		return nil, fmt.Errorf("holds more than %d files", most.entries)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, blame(err)
	}
	legacy := slices.ContainsFunc(zipped.File, func(file *zip.File) bool { return !utf8.ValidString(file.Name) })
	room := uint64(most.unpacked)
	for _, file := range zipped.File {
		if file.UncompressedSize64 > room {
			return nil, fmt.Errorf("unpacks to more than %s", most.unpacked)
		}
		room -= file.UncompressedSize64
		if e := r.zipEntry(file, legacy); e.Path != "." && (e.Refusal == escapes || !slices.ContainsFunc(strings.Split(e.Path, "/"), r.isClutter)) {
			entries = append(entries, e)
		}
	}
	return entries, r.count(len(entries))
}

func (r *Reader) isClutter(name string) bool {
	return source.IsClutter(name) && !slices.Contains(r.Keep, name)
}

const escapes = "has a path that leads out of its zip"

// Escapes reports whether the entry's path is one that must not be joined to another.
func (e Entry) Escapes() bool { return e.Refusal == escapes }

var escaping = regexp.MustCompile(`^/|^[A-Za-z]:/|(^|/)\.\.(/|$)`)

func (r *Reader) zipEntry(file *zip.File, amongLegacy bool) Entry {
	const encrypted, mostLinkBytes = 0x1, 4096
	name := r.decode(file.Name, amongLegacy && file.NonUTF8)
	// Some Windows tools part folders with a backslash, but in an undecoded name that byte may be half a character.
	if utf8.ValidString(name) {
		name = strings.ReplaceAll(name, `\`, "/")
	}
	e := Entry{Path: path.Clean(name), Mode: file.Mode().Type(), Size: int64(file.UncompressedSize64), open: file.Open}
	switch {
	case escaping.MatchString(name):
		e.Path, e.Refusal = name, escapes
	case e.Mode.IsDir() || strings.HasSuffix(name, "/"):
		e.Mode, e.open = fs.ModeDir, nil
	case file.Flags&encrypted != 0:
		e.Refusal = "is locked with a password"
	case file.Method != zip.Store && file.Method != zip.Deflate:
		e.Refusal = "is compressed by another method than Deflate"
	case e.Mode == fs.ModeSymlink:
		target, _ := blob.Head(e, mostLinkBytes) // A link that cannot be read leads nowhere.
		e.Link, e.open = r.decode(string(target), amongLegacy), nil
	default:
		e.Mode = 0 // A pipe that was zipped is only its bytes.
	}
	return e
}
