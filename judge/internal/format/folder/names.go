package folder

import (
	"cmp"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/memo"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/source"
)

// pair is a case as its file names tell it.
type pair struct {
	name, input, answer string
	// prefix is what comes before the numbers, and subtask is empty unless the name has two.
	prefix, subtask string
	number          int // -1 if the name has none
}

var (
	inputName    = memo.Regexp(`^(.+?)\.(in|IN|in\.txt|IN\.TXT|txt|TXT)$`)
	numberedType = memo.Regexp(`^(\D*)\.(in|IN)(\d{1,9})$`)          // game.in1
	numberLast   = memo.Regexp(`^(.*?)(?:(\d{0,9})[-_])?(\d{1,9})$`) // game1, game2_3
	numberFirst  = memo.Regexp(`^(\d{1,9})[-_]`)                     // 1-small

	toOutput    = strings.NewReplacer("input", "output", "INPUT", "OUTPUT")
	answerTypes = []string{".out", ".OUT", ".out.txt", ".OUT.TXT", ".ans", ".ANS", ".ans.txt", ".ANS.TXT"}
)

// pairOf returns the case of which a file is the input, with the names that its answer may have, best first.
func pairOf(file string) (p pair, answers []string) {
	if match := numberedType().FindStringSubmatch(file); match != nil {
		for _, kind := range []string{".ou", ".out", ".OU", ".OUT"} {
			answers = append(answers, match[1]+kind+match[3], toOutput.Replace(match[1])+kind+match[3])
		}
		return pair{name: match[1] + match[3], input: file, prefix: match[1], number: numberOf(match[3])}, answers
	}
	match := inputName().FindStringSubmatch(file)
	if match == nil {
		return pair{}, nil
	}
	stem := match[1]
	for _, kind := range answerTypes {
		answers = append(answers, stem+kind, toOutput.Replace(stem)+kind)
	}
	if other := toOutput.Replace(file); other != file {
		answers = append(answers, other)
	}
	p = pair{name: stem, input: file, number: -1}
	if parts := numberLast().FindStringSubmatch(stem); parts != nil {
		if p.prefix, p.number = parts[1], numberOf(parts[3]); parts[2] != "" {
			p.subtask = strconv.Itoa(numberOf(parts[2]))
		}
	} else if parts := numberFirst().FindStringSubmatch(stem); parts != nil {
		p.number = numberOf(parts[1])
	}
	return p, answers
}

func numberOf(digits string) int {
	number, _ := strconv.Atoi(digits) // The patterns bound it.
	return number
}

// filesIn lists a folder, without its folders and its clutter.
func filesIn(fsys fs.FS, dir string) (files []string) {
	if info, err := fs.Stat(fsys, dir); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := fs.ReadDir(fsys, dir) // What cannot be listed holds no cases.
	for _, entry := range entries {
		if !entry.IsDir() && !source.IsClutter(entry.Name()) {
			files = append(files, entry.Name())
		}
	}
	return files
}

// pairsAmong returns the cases in numeric order, and the inputs that are left out of them.
// As in Hydro, an input needs a number, unless none has one.
func pairsAmong(files []string, needAnswers bool) (pairs, leftOut []pair) {
	has := map[string]bool{}
	for _, file := range files {
		has[file] = true
	}
	var unnumbered []pair
	for _, file := range slices.SortedFunc(slices.Values(files), printable.CompareNaturally) {
		p, answers := pairOf(file)
		if at := slices.IndexFunc(answers, func(name string) bool { return has[name] }); at >= 0 {
			p.answer = answers[at]
		}
		switch isText := strings.EqualFold(file, p.name+".txt"); {
		case p.input == "", isText && p.answer == "":
		case needAnswers && p.answer == "":
			leftOut = append(leftOut, p)
		case p.number < 0:
			unnumbered = append(unnumbered, p)
		default:
			pairs = append(pairs, p)
		}
	}
	if len(pairs) == 0 {
		return unnumbered, leftOut
	}
	slices.SortStableFunc(pairs, func(a, b pair) int {
		return cmp.Or(numberOf(cmp.Or(a.subtask, "1"))-numberOf(cmp.Or(b.subtask, "1")), a.number-b.number)
	})
	return pairs, append(leftOut, unnumbered...)
}
