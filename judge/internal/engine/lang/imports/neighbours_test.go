package imports_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/lang/imports"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/testkit"
)

func pathsOf(files []source.File) string {
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return strings.Join(paths, " ")
}

func TestALoneFileGetsWhatItAsksFor(t *testing.T) {
	fsys := fstest.MapFS{}
	for name, text := range map[string]string{
		"c/a.c": "\xff\xfe" + strings.Join(strings.Split("//\r#include \"a.h\"\r", ""), "\x00") + "\x00",
		"c/a.h": "",

		"flat/Sum.java":    "class Sum { Adder a; Own o; Main m; /* Unused */ } class Own {}",
		"flat/Adder.java":  "class Adder { Carry c; Sum s; }",
		"flat/Carry.java":  "",
		"flat/Unused.java": "",
		"flat/Own.java":    "",
		"flat/Main.java":   "",

		"src/hw/Sum.java": "package hw;\nimport util.*;\nimport static io.In.next;\n" +
			"class Sum { Adder a; Carry c; }",
		"src/hw/Adder.java":    "",
		"src/util/Carry.java":  "",
		"src/io/In.java":       "",
		"src/util/Unused.java": "",

		"py/a.py3":           "import os, \\\n  pkg\n__import__('common')",
		"py/pkg/__init__.py": "__all__ = ['part']",
		"py/pkg/part.py":     "",
		"shared/common.py":   "",

		"pas/check.dpr":      "{$I+} {$I limits.inc} { uses unused; } USES Math, TestLib; begin end.",
		"pas/limits.inc":     "",
		"pas/math.pas":       "begin end.",
		"pas/unused.pas":     "unit unused;",
		"shared/testlib.pas": "unit testlib; interface implementation uses big; end.",
		"shared/big.pp":      "unit big;",
	} {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	search := imports.Search{Languages: lang.BuiltIn(), FS: fsys, Shared: []string{"shared"}}
	for name, want := range map[string]string{
		"c/a.c":           "a.h",
		"flat/Sum.java":   "Adder.java Carry.java",
		"src/hw/Sum.java": "hw/Adder.java util/Carry.java io/In.java",
		"py/a.py3":        "common.py pkg/__init__.py pkg/part.py",
		"pas/check.dpr":   "limits.inc testlib.pas big.pp",
	} {
		program, err := source.Read(fsys, name, name)
		testkit.Must(t, err)
		testkit.Must(t, search.AddNeighbours(program, name))
		if got := pathsOf(program.Neighbours); got != want {
			t.Errorf("%s gets %s, want %s", name, got, want)
		}
	}
}

func TestOnlyAProgramThatIncludesTestlibGetsTheUsersCopy(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	testkit.Must(t, os.MkdirAll(filepath.Dir(imports.SharedTestlib()), 0o755))
	testkit.Must(t, os.WriteFile(imports.SharedTestlib(), nil, 0o644))
	for name, want := range map[string]string{"check.cpp": "testlib.h", "util.h": "testlib.h", "check.py": ""} {
		file := source.File{Path: name, Content: blob.Of([]byte(`#include "testlib.h"`))}
		program := imports.WithTestlib(&source.Program{Files: []source.File{file}})
		if got := pathsOf(program.Neighbours); got != want || imports.LacksTestlib(program) {
			t.Errorf("%s gets %q, want %q", name, got, want)
		}
	}
}
