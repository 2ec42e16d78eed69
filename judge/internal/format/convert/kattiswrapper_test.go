package convert

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/testkit"
)

func TestEveryBuiltInLanguageHasARecipe(t *testing.T) {
	languages, err := lang.Load()
	testkit.Must(t, err)
	for _, language := range languages {
		if len(language.Extensions) > 0 && language.Export.Run == "" {
			t.Errorf("%s has none", language.ID)
		}
	}
}

func TestAWrappedFolderStartsInALanguageThatSharesItsExtension(t *testing.T) {
	testkit.Need(t, "python3")
	languages, err := lang.Load()
	testkit.Must(t, err)
	program := &source.Program{Name: "check", Folder: true, Language: "pypy", Files: []source.File{
		{Path: "helper.py", Content: blob.Of([]byte("WORD = 'started'"))},
		{Path: "main.py", Content: blob.Of([]byte("import helper, sys\nopen(sys.argv[1], 'w').write(helper.WORD)"))},
	}}
	validator := &problem.JuryProgram{Program: program, Protocol: problem.Testlib, Args: []string{"mark"}}
	wrapper, err := legacyStyle.wrap(languages, []member{{"validator", validator}})
	testkit.Must(t, err)
	texts := testkit.Files{}
	for name, content := range wrapper {
		texts[name] = packagefiles.TextOf(content)
	}
	command := exec.Command("sh", "-c", "sh ./build && sh ./run")
	command.Dir, command.Stdin = testkit.Dir(t, texts), strings.NewReader("1\n")
	output, _ := command.CombinedOutput()
	const accepted = 42
	if command.ProcessState.ExitCode() != accepted || testkit.Read(t, filepath.Join(command.Dir, "mark")) != "started" {
		t.Errorf("%v: %s", command.ProcessState, output)
	}
}
