package markdown

import (
	"strings"
	"unicode/utf8"

	"queenside/judge/internal/base/memo"
)

// scanner goes through a source once, before Markdown is parsed.
type scanner struct {
	Options
	source string
	at     int
	// line is that of at, and lineStart is where that begins. A marker's text all counts as the marker's line.
	line, lineStart int
	isInMarker      bool

	// segments are for goldmark, and public for people.
	segments []segment
	pending  strings.Builder
	public   strings.Builder
	held     held
	// lines has the source's line for each line of the segments, after the first.
	lines []int

	// effort is how many more bytes may be searched for ends that may be missing.
	effort   int
	markers  int
	brackets int
	// labels are those that a link or a footnote may refer to.
	labels map[string]bool
	// refusedCloser is the place of the latest dollar that might have closed a formula, and did not.
	refusedCloser int
	// doubtfulLine is that of the latest formula that may be the text between two others.
	doubtfulLine int
}

// segment is text, and then a tag whose meaning depends on the other tags.
type segment struct {
	text string
	tag  tag
}

// The limits on what costs more than its own length.
const (
	MaxMarkers = 20
	// MaxBrackets bounds the links, pictures and footnotes, whose cost to goldmark can grow with its square.
	MaxBrackets = 2000
)

func scan(source string, options Options) *scanner {
	const effortPerByte, leastEffort = 30, 1 << 20
	s := &scanner{Options: options, source: source, line: 1, effort: leastEffort + effortPerByte*len(source)}
	s.labels = labelsIn(source)
	s.run()
	s.segments = append(s.segments, segment{text: s.pending.String()})
	return s
}

func (s *scanner) rest() string { return s.source[s.at:] }

func (s *scanner) run() {
	for s.at < len(s.source) {
		if s.at == s.lineStart && (s.fence() || s.commentLine()) {
			continue
		}
		if !s.special() {
			_, size := utf8.DecodeRuneInString(s.rest())
			s.copy(size)
		}
	}
}

// special reports whether it has dealt with what comes next.
func (s *scanner) special() bool {
	switch rest := s.rest(); rest[0] {
	case '\\':
		return s.bracketedFormula() || s.escaped()
	case '$':
		s.dollars()
		return true
	case '`':
		s.codeSpan()
		return true
	case '<':
		return s.comment() || s.angleBracket()
	case '{':
		return s.marker()
	case '!', ':':
		s.warnIfMeantAsMarkup()
	case '@':
		return s.pdf()
	case 'h':
		return s.address()
	case '[', ']':
		return s.bracket()
	case placeholderStart[0]:
		return strings.HasPrefix(rest, placeholderStart) && s.replace(len(placeholderStart), nil)
	}
	return false
}

// skip passes over text that neither goldmark nor people get.
func (s *scanner) skip(size int) string {
	skipped := s.source[s.at : s.at+size]
	if last := strings.LastIndexByte(skipped, '\n'); last >= 0 {
		s.lineStart = s.at + last + 1
		if !s.isInMarker {
			s.line += strings.Count(skipped, "\n")
		}
	}
	s.at += size
	return skipped
}

// copy passes text on as it is.
func (s *scanner) copy(size int) {
	line := s.line
	text := s.skip(size)
	s.pending.WriteString(text)
	s.public.WriteString(text)
	for range strings.Count(text, "\n") {
		line = min(line+1, s.line)
		s.lines = append(s.lines, line)
	}
}

// replace hides text from goldmark. It comes back as a node, or without one as plain text.
func (s *scanner) replace(size int, node *Node) bool {
	s.put(s.skip(size), node)
	return true
}

func (s *scanner) put(typed string, node *Node) {
	s.pending.WriteString(s.held.hold(typed, node))
	s.public.WriteString(typed)
}

// spend reports whether a search may go on.
func (s *scanner) spend(bytes int) bool {
	hadEffort := s.effort > 0
	s.effort -= bytes
	if hadEffort && s.effort <= 0 {
		s.Report(s.line, "too many formulas, links or pieces of code are never closed, so the rest is shown as typed")
	}
	return s.effort > 0
}

func (s *scanner) escaped() bool {
	_, size := utf8.DecodeRuneInString(s.rest()[1:])
	if size != 1 {
		return false
	}
	s.copy(1 + size)
	return true
}

func (s *scanner) restOfLine() string { return firstLine(s.rest()) }

// firstLine returns it with its line break.
func firstLine(text string) string {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// blockStart matches the start of a line that a formula or a piece of code cannot go on into.
var blockStart = memo.Regexp("\\A[ \\t>]*(?:\\n|\\z|```|~~~|#{1,6} )")

// endsParagraph reports whether a line break does so.
func (s *scanner) endsParagraph(lineBreak int) bool {
	next := s.source[lineBreak+1:]
	isRow := func(line string) bool { return strings.HasPrefix(line, "|") }
	return blockStart().MatchString(next[:min(len(next), 200)]) || isRow(s.source[s.lineStart:]) && isRow(next)
}

func runLength(text string, char byte) int {
	return len(text) - len(strings.TrimLeft(text, string(char)))
}

var marker = memo.Regexp(`\A\{\{ ?([a-z]{1,20}) ?\}\}`)

func (s *scanner) marker() (found bool) {
	match := marker().FindStringSubmatch(s.ahead(30))
	if match == nil || s.isInMarker {
		return false
	}
	if name := match[1]; name == "nextsample" || name == "remainingsamples" {
		return s.sampleMarker(match[0], name)
	}
	if s.markers == MaxMarkers {
		return false
	}
	expansion, isKnown := s.Expand(match[1], s.line)
	if !isKnown {
		return false
	}
	s.markers++
	s.skip(len(match[0]))
	source, at, lineStart := s.source, s.at, s.lineStart
	// A table or a list needs lines of its own.
	if at-len(match[0]) > lineStart {
		expansion = "\n\n" + expansion
	}
	s.source, s.at, s.lineStart, s.isInMarker = expansion+"\n", 0, 0, true
	s.effort += len(s.source)
	s.run()
	s.source, s.at, s.lineStart, s.isInMarker = source, at, lineStart, false
	return true
}

// sampleMarker ends the paragraph if it has a line to itself, so that the sample comes before the next line.
func (s *scanner) sampleMarker(typed, name string) bool {
	isAlone := s.at == s.lineStart && s.ahead(len(typed)+1) == typed+"\n"
	s.replace(len(typed), &Node{Tag: MarkerTag, Text: name})
	if isAlone {
		s.pending.WriteByte('\n')
		s.lines = append(s.lines, s.line)
	}
	return true
}

var (
	spacedPicture = memo.Regexp(`\A!\[[^\]\n]*\]\([^()<>"'\n]+ [^()<>"'\n]*\.\w{3,4}\)`)
	// directive is a line of Luogu's Markdown, such as ::cute-table{tuack}.
	directive = memo.Regexp(`\A:{2,}[a-z]`)
)

// warnIfMeantAsMarkup is for what stays text, though its author expects more of it.
func (s *scanner) warnIfMeantAsMarkup() {
	switch {
	case s.ahead(2) == "![" && spacedPicture().MatchString(s.ahead(200)):
		s.Report(s.line, "this picture is shown as typed, since its name has a space; write ![](<its name.png>)")
	case s.at == s.lineStart && directive().MatchString(s.ahead(10)):
		s.Report(s.line, "this line is shown as typed, since the judge knows no directives; remove it")
	}
}

func (s *scanner) ahead(bytes int) string { return s.source[s.at:min(len(s.source), s.at+bytes)] }

// pdfMark is how Hydro puts a PDF into a statement.
var pdfMark = memo.Regexp(`\A@\[(?i:pdf)\]\(([^()\[\n]+)\)`)

func (s *scanner) pdf() (found bool) {
	match := pdfMark().FindStringSubmatch(s.ahead(300))
	return match != nil && s.replace(len(match[0]), &Node{Tag: PDFTag, Target: match[1]})
}

var webAddress = memo.Regexp(`\Ahttps?://[!#-'*-;=?-Z^_a-z~]+`)

// address copies one whole, since a dollar in it begins no formula.
func (s *scanner) address() (found bool) {
	if !strings.HasPrefix(s.rest(), "http") {
		return false
	}
	length := len(webAddress().FindString(s.ahead(2000)))
	s.copy(length)
	return length > 0
}
