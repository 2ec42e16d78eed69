// Package hint says why a submission probably failed, where there is evidence for it.
//
// A hint may be shown to the contestant. So it quotes what a program wrote only
// where that stands in the program's own source, and cannot carry a hidden case.
package hint

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/grade"
	"queenside/judge/internal/memo"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/result"
	"queenside/judge/internal/store"
)

// Subject is a submission that was not accepted.
type Subject struct {
	Problem    *problem.Problem
	Submission grade.Submission
	Report     *result.Report
}

func (s Subject) passedAny() bool {
	return slices.ContainsFunc(s.Report.Cases, func(c result.Case) bool { return c.Verdict == result.AC })
}

// FromSource returns what can be told without running anything, or "".
func FromSource(s Subject) string {
	code := codeOf(s.Submission)
	var hints []string
	if code.isWindowsExecutable {
		return "this is a Windows executable, which cannot run here; hand in the source"
	}
	if code.isBlank {
		return "the file is empty; it may have been handed in before it was saved"
	}
	if !s.Report.Build.OK {
		hints = append(hints, windowsOnly(s.Report.Build.Log))
	}
	// What a program does on every case is not why it fails only some.
	if pause().MatchString(code.text) && !s.passedAny() {
		hints = append(hints, `it calls system("pause"), which only Windows has; remove that`)
	}
	if s.Report.Build.OK && !s.passedAny() && slices.ContainsFunc(code.literals, windowsPath().MatchString) {
		hints = append(hints, "it names a file by a Windows path, which does not exist here; use only the input and output that the problem asks for")
	}
	// C and C++ allow any bytes in a comment.
	mindsComments := s.Submission.Language.ID != "c" && s.Submission.Language.ID != "cpp"
	if code.isLegacy && (!s.Report.Build.OK && mindsComments || !utf8.ValidString(code.text)) {
		hints = append(hints, "the source is not UTF-8; "+blob.EncodingAdvice)
	}
	return Join(hints...)
}

// Join makes one hint of several, any of which may be empty.
func Join(hints ...string) string {
	return strings.Join(slices.DeleteFunc(hints, func(hint string) bool { return hint == "" }), "; also, ")
}

var (
	pause         = memo.Regexp(`(?i)\bsystem\s*\(\s*["']\s*pause\b`)
	windowsPath   = memo.Regexp(`^[A-Za-z]:[\\/].*\.\w{2,3}$`)
	windowsHeader = memo.Regexp(`(?i)\b((?:windows|conio|stdafx|pch|tchar|direct|io|process|graphics|easyx|dos|intrin|crtdbg|winsock2?)\.h|bits\\stdc\+\+\.h)'?:? (?:No such file|file not found)`)
	windowsName   = memo.Regexp("(?:error|undefined reference)[^\n]*['‘`](scanf_s|printf_s|gets_s|strcpy_s|strcat_s|sprintf_s|fopen_s|freopen_s|__int64|_?getch|_?itoa|strrev|_?stricmp|strlwr|strupr)['’]")
)

func windowsOnly(log string) string {
	if match := windowsHeader().FindStringSubmatch(log); match != nil {
		return "it includes " + match[1] + ", a Windows-only header; use the standard ones"
	}
	if match := windowsName().FindStringSubmatch(log); match != nil {
		return "it uses " + match[1] + ", which only Windows compilers have; use the standard library"
	}
	return ""
}

// FromRuns rehearses the first case that failed, and returns what that shows, or "". The store remembers.
func FromRuns(ctx context.Context, cache *store.Store, entrant *grade.Entrant, s Subject) (string, error) {
	failure := s.Report.FirstFailure()
	if s.Problem.Interactor != nil {
		return "", nil
	}
	c := s.Problem.Cases[slices.IndexFunc(s.Problem.Cases, func(c problem.Case) bool { return c.Name == failure.Name })]
	passedAny := s.passedAny()
	return grade.Remembered(cache, store.Key("hint", entrant.Identity(c), s.Submission.Program, passedAny), func() (string, error) {
		inquiry := inquiry{ctx: ctx, entrant: entrant, c: c, io: s.Problem.IO, code: codeOf(s.Submission), passedAny: passedAny}
		return inquiry.hint(failure)
	})
}
