package lang

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/lang/syntax"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/source"
)

// publicType returns the name of the public top-level type, which javac requires the file to have.
func publicType(s syntax.Syntax, text string) string {
	const maxNameBytes = 200 // It must fit in a file name.
	depth := 0
	isPublic, nameComesNext := false, false
	for token := range s.Tokens(text) {
		switch {
		case token.Is("{"):
			depth++
		case token.Is("}"):
			depth--
		case depth > 0 || token.Kind != syntax.Word:
		case nameComesNext && len(token.Text) <= maxNameBytes:
			return token.Text
		case token.Is("public"):
			isPublic = true
		default:
			nameComesNext = isPublic && token.Is("class", "interface", "enum", "record")
		}
	}
	return ""
}

var withoutDashes = strings.NewReplacer("-", "", "_", "")

func resembles(stem, class string) bool {
	return strings.EqualFold(withoutDashes.Replace(stem), withoutDashes.Replace(path.Base(class)))
}

// mainClass picks the class to start from those compiled. Where several have a main method, it prefers the
// one that the problem names, then one that is named after its staged source file (as a public class is),
// then Main, and then one that is named after the file or folder as it was given.
// The suffix marks a class that the compiler has made for a file's own functions, as MainKt is for main.kt.
func mainClass(classes []source.File, staged *staged, given, suffix string) (string, error) {
	var found []string
	for _, file := range classes {
		name, isClass := strings.CutSuffix(file.Path, ".class")
		if !isClass {
			continue
		}
		content, err := blob.Head(file.Content, file.Content.Size())
		if err != nil {
			return "", err
		}
		if hasMainMethod(content) {
			found = append(found, name)
		}
	}
	if len(found) == 0 {
		return "", refuse(message.NoMainClass)
	}
	namedAfter := func(files ...string) func(string) bool {
		return func(class string) bool {
			return slices.ContainsFunc(files, func(name string) bool {
				isMadeForFile := suffix != "" && resembles(stemOf(name)+suffix, class)
				return isMadeForFile || stemOf(name) == path.Base(class)
			})
		}
	}
	// A class's hand-ins are renamed after their problem, so big-sum.java may have been BigSum.java.
	resemblesGiven := func(class string) bool { return resembles(stemOf(given), class) }
	preferences := []func(string) bool{
		namedAfter(staged.start), namedAfter(staged.sources...), namedAfter("Main"), namedAfter(given), resemblesGiven,
	}
	for _, preferred := range preferences {
		if slices.ContainsFunc(found, preferred) {
			found = slices.DeleteFunc(found, func(class string) bool { return !preferred(class) })
		}
	}
	if len(found) > 1 {
		return "", refuse(message.SeveralMainClasses, strings.Join(found, ", "))
	}
	return strings.ReplaceAll(found[0], "/", "."), nil
}
