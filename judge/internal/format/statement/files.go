package statement

// This file finds the files that a statement names, and keeps it from naming any other.

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/filename"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/source"
)

// The limits on the files of one statement.
const (
	maxFiles     = 200
	maxFileBytes = 32 * unit.MiB
	// maxShownBytes counts a picture each time that it is shown, as a booklet holds it.
	maxShownBytes = 128 * unit.MiB
)

// usage is how much of the limits a statement has taken.
type usage struct {
	textBytes, lookups, conversions int
	shownBytes                      unit.Bytes
}

// The types that get a treatment of their own.
const (
	PDFType = "application/pdf"
	SVGType = "image/svg+xml"
	// OtherType is that of a file which is only downloaded.
	OtherType = "application/octet-stream"
)

// extensions are by type.
var extensions = map[string]string{
	"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp", "image/bmp": ".bmp",
	SVGType: ".svg", PDFType: ".pdf",
}

// File is one that a statement shows, or links to.
type File struct {
	// Name is plain, and needs no escaping in an address, in Markdown or in LaTeX.
	Name string
	// Type goes by the content, whatever the file is called.
	Type    string
	Content *blob.Blob

	// width is that of a picture which was made sharper than it is shown, in pixels.
	width int
	// pages are pictures of a PDF.
	pages []*File
	// fault says why it cannot be shown. Content may then be nil.
	fault string
}

// IsPicture reports whether a browser shows the file as one.
func (f *File) IsPicture() bool { return strings.HasPrefix(f.Type, "image/") }

func faulty(format string, args ...any) *File { return &File{fault: fmt.Sprintf(format, args...)} }

func typeOf(name string, content *blob.Blob) string {
	const sniffed = 16 << 10
	start, _ := blob.Head(content, sniffed)
	detected := http.DetectContentType(start)
	switch {
	case extensions[detected] != "":
		return detected
	case strings.EqualFold(path.Ext(name), ".svg") && strings.Contains(string(blob.Cleaned(start)), "<svg"):
		return SVGType
	}
	return OtherType
}

// fileNames has the content that each name has been given to, in lower case.
type fileNames map[string]blob.Digest

var unsafeInName = memo.Regexp(`[^A-Za-z0-9_-]+`)

func (taken fileNames) claim(wanted, extension string, content *blob.Blob) string {
	const longest = 60
	stem := strings.Trim(unsafeInName().ReplaceAllString(strings.TrimSuffix(wanted, path.Ext(wanted)), "-"), "-_")
	stem = cmp.Or(stem[:min(len(stem), longest)], "file")
	if stem == "problem" { // In a Kattis package, it would be taken for a statement.
		stem = "statement"
	}
	for number, name := 2, stem+extension; ; number++ {
		if owner, isTaken := taken[strings.ToLower(name)]; !isTaken || owner == content.Digest() {
			taken[strings.ToLower(name)] = content.Digest()
			return name
		}
		name = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
}

func (r *reader) newFile(name string, content *blob.Blob) *File {
	file := &File{Type: typeOf(name, content), Content: content}
	own := unsafeInName().ReplaceAllString(path.Ext(name), "")
	extension := cmp.Or(extensions[file.Type], strings.TrimSuffix("."+own[:min(len(own), 10)], "."))
	file.Name = r.names.claim(path.Base(name), extension, content)
	return file
}

// localName returns the path that the target of a link or a picture stands for. Hydro writes file://NAME.
func localName(target string) string {
	target, _, _ = strings.Cut(strings.TrimPrefix(target, "file://"), "?")
	if decoded, err := url.PathUnescape(target); err == nil {
		target = decoded
	}
	return strings.ReplaceAll(target, `\`, "/")
}

var errOutside = errors.New("it does not lie with the statement, or it is a link that leads away")

// find returns the path of the first of some names that is there.
func (r *reader) find(names ...string) (string, error) {
	files := r.statement.Files
	r.lookups++
	if r.lookups > maxFiles {
		return "", fmt.Errorf("a statement may name at most %d files", maxFiles)
	}
	isInside := false
	for _, folder := range files.Folders {
		for _, name := range names {
			candidate := path.Join(folder, name)
			if path.IsAbs(name) || !fs.ValidPath(candidate) || r.isForbidden(candidate) {
				continue
			}
			_, err := fs.Stat(files.FS, candidate)
			if err == nil {
				return candidate, nil
			}
			isInside = isInside || errors.Is(err, fs.ErrNotExist)
		}
	}
	if !isInside && len(files.Folders) > 0 {
		return "", errOutside
	}
	return "", r.missing(names[0])
}

func (r *reader) isForbidden(name string) bool {
	mayName := r.statement.Files.MayName
	return mayName != nil && !mayName(name)
}

func (r *reader) missing(name string) error {
	files := r.statement.Files
	for _, folder := range files.Folders {
		parent := path.Dir(path.Join(folder, name))
		entries, _ := fs.ReadDir(files.FS, parent)
		for _, entry := range entries {
			switch found := path.Join(parent, entry.Name()); {
			case !strings.EqualFold(entry.Name(), path.Base(name)):
			case r.isForbidden(found):
				return fmt.Errorf("%s is not one of this problem's files; move it to %s",
					r.display(found), r.display(path.Join(files.Folders[0], name)))
			case entry.Name() == path.Base(name):
				return errors.New("it is a link that leads nowhere, or out of the problem")
			default:
				return fmt.Errorf("the file is called %q, and the letter case counts", entry.Name())
			}
		}
	}
	if len(files.Folders) == 0 {
		return errors.New("there is no such file")
	}
	if strings.HasPrefix(name, "../") {
		return errors.New("the problem has no such file, and nothing outside it is read")
	}
	return fmt.Errorf("there is no such file in %s", r.display(files.Folders[0]))
}

// findInput also takes a path from the folder that holds the package, as old versions of problemtools wanted.
func (r *reader) findInput(name string) (string, error) {
	_, inPackage, _ := strings.Cut(name, "/")
	if strings.HasPrefix(inPackage, "problem_statement/") || strings.HasPrefix(inPackage, "data/sample/") {
		return r.find(name, "../"+inPackage)
	}
	return r.find(name)
}

func (r *reader) open(names ...string) (*File, error) {
	for _, held := range r.statement.Files.Held {
		if slices.Contains(names, held.Path) {
			return r.newFile(held.Path, held.Content), nil
		}
	}
	found, err := r.find(names...)
	if err != nil {
		return nil, err
	}
	content, err := blob.AtMost(maxFileBytes, blob.Binary, r.statement.Files.FS, found)
	if err != nil {
		return nil, err
	}
	r.inputs[content.Digest()] = true
	return r.newFile(found, content), nil
}

// once looks each file up only the first time that it is named in a role.
func (r *reader) once(role, name string, lookUp func(string) *File) *File {
	key := role + name
	if r.named[key] == nil {
		r.named[key] = lookUp(name)
	}
	return r.named[key]
}

// The roles in which a file is named.
const (
	asPicture  = "picture "
	asLink     = "link "
	asDocument = "document "
)

func (r *reader) picture(name string) *File { return r.once(asPicture, name, r.lookUpPicture) }

var pageOfName = memo.Regexp(`#page=([1-9]\d{0,5})$`)

func (r *reader) lookUpPicture(name string) *File {
	page := 1
	if suffix := pageOfName().FindStringSubmatch(name); suffix != nil {
		name = strings.TrimSuffix(name, suffix[0])
		page, _ = strconv.Atoi(suffix[1])
	}
	names := []string{name}
	if !filename.IsPicture(name) {
		names = nil
		for _, extension := range filename.PictureExtensions {
			names = append(names, name+extension, name+strings.ToUpper(extension))
		}
		names = append(names, name)
	}
	file, err := r.open(names...)
	switch {
	case err != nil:
		return faulty("the picture %.80q cannot be shown: %v", name, err)
	case file.Type == PDFType:
		return r.pictureOfPDF(file, page)
	case !file.IsPicture():
		return faulty("the picture %.80q cannot be shown: it is not a PNG, JPEG, SVG, GIF, WebP, BMP or PDF", name)
	}
	return file
}

// embeddedPicture reads one that is written into the statement as a data: address.
func (r *reader) embeddedPicture(target string) *File {
	kind, encoded, _ := strings.Cut(localName(target), ";base64,")
	content, err := base64.StdEncoding.DecodeString(encoded)
	if err == nil && r.lookups < maxFiles {
		r.lookups++
		name := "picture" + extensions[strings.TrimPrefix(kind, "data:")]
		if file := r.newFile(name, blob.Of(content)); file.IsPicture() {
			return file
		}
	}
	return faulty("the picture %.30q cannot be shown; save it as a file", target)
}

// lookUpLink finds an attachment, or a file in the statement's own folders. The rest of a problem is the jury's.
func (r *reader) lookUpLink(name string) *File {
	isIt := func(file source.File) bool { return file.Path == path.Base(name) }
	if at := slices.IndexFunc(r.problem.Attachments, isIt); at >= 0 {
		return r.newFile(name, r.problem.Attachments[at].Content)
	}
	var file *File
	err := errors.New("it is no attachment, and does not lie with the statement's pictures")
	if fs.ValidPath(path.Clean(name)) {
		file, err = r.open(path.Clean(name))
	}
	if err != nil {
		return faulty("the link to %.80q is shown as typed: %v", name, err)
	}
	return file
}

func (r *reader) lookUpDocument(name string) *File {
	file, err := r.open(name)
	switch {
	case err != nil:
		return faulty("nobody could read the PDF %.80q: %v", name, err)
	case file.Type != PDFType:
		return faulty("nobody could read %.80q: it is not a PDF", name)
	case r.Medium == Paper:
		r.addPages(file)
	}
	return file
}
