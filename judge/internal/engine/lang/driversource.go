package lang

// This file writes the sources of a language's driver, and finds its cases again in a compiler's messages.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/model/source"
)

const casesPlaceholder, clashPlaceholder = "{cases}", "{clash}"

// sources fills in the driver's files for a submission's source.
func (f Functions) sources(d Driver, solution source.File) ([]source.File, error) {
	text, err := blob.Head(solution.Content, int64(source.MaxSourceBytes))
	if err != nil {
		return nil, err
	}
	// It takes one line, so that the cases' lines are the same for every submission.
	copied := strings.ReplaceAll(f.Copied.Find(string(text)), "\n", " ")
	// The templates are programs, so all other braces stay as they are.
	placeholders := strings.NewReplacer(
		"{solution}", strconv.Quote(solution.Path),
		"{copied}", copied,
		"{hoisted}", f.hoistedOf(d),
		casesPlaceholder, strings.Join(f.caseSources(d), ""),
	)
	var files []source.File
	for _, file := range f.Files {
		filled := placeholders.Replace(withClashes(file.Text, d.Clashes))
		files = append(files, source.File{Path: file.Name, Content: blob.Of([]byte(filled))})
	}
	return files, nil
}

// withClashes repeats each line that has the placeholder for every name.
func withClashes(template string, names []string) string {
	var text strings.Builder
	for line := range strings.Lines(template) {
		if !strings.Contains(line, clashPlaceholder) {
			text.WriteString(line)
			continue
		}
		for _, name := range names {
			text.WriteString(strings.ReplaceAll(line, clashPlaceholder, name))
		}
	}
	return text.String()
}

// hoistedOf takes from all cases, so that what a case can use does not depend on which others are chosen.
func (f Functions) hoistedOf(d Driver) string {
	var text strings.Builder
	for _, c := range d.Cases {
		for _, line := range f.Hoisted.FindAll(c.Code.Text, -1) {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}

var unsafeInSource = memo.Regexp(`[^\w.-]`)

// caseSources has an item for each chosen case.
func (f Functions) caseSources(d Driver) (texts []string) {
	for _, number := range d.Chosen {
		c := d.Cases[number]
		placeholders := strings.NewReplacer(
			"{number}", strconv.Itoa(number),
			"{name}", unsafeInSource().ReplaceAllString(c.Name, "_"),
			"{code}", f.Hoisted.Remove(c.Code.Text),
		)
		texts = append(texts, placeholders.Replace(f.Case))
	}
	return texts
}

// OutsideCases stands for the lines of a driver that belong to no case.
const OutsideCases = -1

// FirstErrors returns the first error that a compiler's messages have for each case, by the case's number.
func (f Functions) FirstErrors(d Driver, messages string) map[int]string {
	starts := f.caseLines(d)
	first := map[int]string{}
	for _, pattern := range f.Errors {
		expression := pattern.compiled()
		for _, match := range expression.FindAllStringSubmatch(messages, -1) {
			number, _ := strconv.Atoi(match[len(match)-1]) // The group has digits.
			if expression.SubexpIndex("line") > 0 {
				number = caseAt(number, starts, d.Chosen)
			}
			first[number] = cmp.Or(first[number], match[0])
		}
	}
	return first
}

// caseLines returns the line at which each chosen case starts, and then the one after the last case.
func (f Functions) caseLines(d Driver) []int {
	line := 1
	for _, file := range f.Files {
		if above, _, hasCases := strings.Cut(file.Text, casesPlaceholder); hasCases {
			above = strings.ReplaceAll(withClashes(above, d.Clashes), "{hoisted}", f.hoistedOf(d))
			line += strings.Count(above, "\n")
			break
		}
	}
	starts := []int{line}
	for _, text := range f.caseSources(d) {
		line += strings.Count(text, "\n")
		starts = append(starts, line)
	}
	return starts
}

func caseAt(line int, starts, chosen []int) int {
	started, _ := slices.BinarySearch(starts, line+1)
	if started == 0 || started > len(chosen) {
		return OutsideCases
	}
	return chosen[started-1]
}
