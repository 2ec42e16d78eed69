package lang

// This file builds and starts a submission with a problem's own shell scripts, in place of its language's commands.

import (
	"maps"
	"slices"
	"strings"

	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// commandNotFound is the shell's exit code for a tool that the machine lacks.
const commandNotFound = 127

// These shell commands take names only as arguments.
const (
	// The language's own tools come first, since its runtime must understand what they make.
	buildByScript = `bin=$1 out=$2 script=$3 product=$4; shift 4; PATH=$bin:$PATH bash "$script" && `
	keepAs        = `cp "./$product" "$out/$1"`
	keepClasses   = `jar=$PWD/$product && cd "$out" && "$bin/jar" xf "$jar"`
	runByScript   = `bin=$1 program=$2 script=$3 product=$4; shift 4; ln -s "$program/$product" . && ` +
		`PATH=$bin:$PATH exec bash "$program/$script" "$@"`
)

// useScript gives a compilation a copy of its language, whose commands start the scripts.
func (c *compilation) useScript(script problem.Script) error {
	l := c.Language.clone()
	l.unscripted = c.Language
	l.Check = nil
	l.Precompile = Precompile{}
	l.BuildEnv = withVariables(l.BuildEnv, script.Env)
	build := func(keep string, names ...string) []string {
		command := []string{"bash", "-c", buildByScript + keep, "bash", "{bin}", "{out}", script.Build, script.Product}
		return append(command, names...)
	}
	switch {
	case script.Run != "":
		l.Compile = build(keepAs, script.Product)
		l.passOptionsToJVM()
		l.Run = []string{"bash", "-c", runByScript, "bash", "{bin}", "{program}", script.Run, script.Product}
	case l.JVM:
		l.Compile = build(keepClasses)
	default:
		c.main = script.Product
		l.Compile = build(keepAs, l.startedFile(c.main))
	}
	c.Language = l
	return c.staged.addScript(script)
}

// startedFile returns the file of a built program that the language's run command names last.
func (l *Language) startedFile(main string) (name string) {
	for _, word := range l.Run {
		if file, ok := strings.CutPrefix(word, "{program}/"); ok {
			name = values{"{main}": {main}}.text(file)
		}
	}
	return name
}

// passOptionsToJVM is for a JVM that a script starts, which must still size its heap by the memory limit.
func (l *Language) passOptionsToJVM() {
	if !l.JVM {
		return
	}
	isOther := func(word string) bool { return !strings.HasPrefix(word, "-X") && word != "{low_memory_flags}" }
	options := strings.Join(slices.DeleteFunc(slices.Clone(l.Run), isOther), " ")
	l.Env = withVariables(l.Env, map[string]string{"JDK_JAVA_OPTIONS": options})
	l.JVM = false // The script names the class.
}

func withVariables(variables, more map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, variables)
	maps.Copy(all, more)
	return all
}

// addScript gives the submission the name that the script expects, and lays the script's files beside it.
func (s *staged) addScript(script problem.Script) error {
	if len(s.sources) > 1 {
		s.remove(script.Files)
	}
	if len(s.sources) != 1 {
		return refuse(message.OneSourceOnly)
	}
	s.rename(s.sources[0], script.Source)
	s.start = script.Source
	s.remove(script.Files)
	s.neighbours = source.Overlay(s.neighbours, script.Files)
	return nil
}
