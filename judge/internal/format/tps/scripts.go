package tps

// This file looks through a task's scripts, which are never run, for changes that would matter.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/format/packagefiles"
)

const (
	templatesFolder       = "scripts/templates"
	firstEditionRunScript = templatesFolder + "/run.judge.sh"
	checkScript           = templatesFolder + "/check_test.sh"
)

var shellQuoting = strings.NewReplacer(`"`, "", "{", "", "}", "")

// commandsOf returns the lines of a script without comments, quotes, braces and extra spaces. It may be absent.
func (r *loader) commandsOf(name string) (lines []string) {
	for line := range strings.Lines(r.script(name)) {
		line = strings.Join(strings.Fields(shellQuoting.Replace(line)), " ")
		if line != "" && !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r *loader) checkScripts() {
	// Only a link is there and cannot be looked at.
	isLink := !r.Lacks("scripts") && !packagefiles.Has(r.FS, "scripts")
	if isLink && !r.hasScript(templatesFolder+"/test_name.py") {
		r.Warnf("scripts", "is a link to a copy of tps that is not there, so its testlib.h may be missing too; "+
			"`git submodule update --init` may fetch it")
	}
	r.checkRunScript()
	r.checkCheckScript()
	r.checkWrappers()
	r.checkHooks()
	r.checkMakefiles()
}

// These match the arguments with which the scripts of tps start a solution, one call to a line.
var (
	batchCall    = memo.Regexp(`^\$@$`)
	twoStepsCall = memo.Regexp(`^0 \$\w+ < .*\n1 \$\w+ < .*$`)
	fifoCall     = memo.Regexp(`^\$\S*(2sol|m2g)\S* \$\S*(sol2|g2m)\S*( \$i)? < .*$`)
	standardCall = memo.Regexp(`^(\$i )?< \$\S*2sol\S* > \$\S*sol2.*$`)
)

// solutionCalls returns the script that runs a solution, and those arguments if it exists.
func (r *loader) solutionCalls() (script, calls string) {
	kinds := map[string]string{
		communication: "communication", twoSteps: "two-steps", batch: "batch", outputOnly: "batch",
	}
	script = templatesFolder + "/run.judge." + kinds[r.settings.Type] + ".sh"
	if r.isFirstEdition {
		script = firstEditionRunScript
	}
	var found []string
	for _, line := range r.commandsOf(script) {
		if _, arguments, isCall := strings.Cut(line, "/exec.sh "); isCall {
			found = append(found, arguments)
		}
	}
	return script, strings.Join(found, "\n")
}

func (r *loader) userIOOfScript() string {
	switch _, calls := r.solutionCalls(); {
	case fifoCall().MatchString(calls):
		return fifoIO
	case standardCall().MatchString(calls):
		return standardIO
	}
	return ""
}

// scriptGivesIndex reports whether even a lone process gets its index, which CMS would not give it.
func (r *loader) scriptGivesIndex() bool {
	_, calls := r.solutionCalls()
	return slices.Contains(strings.Fields(calls), "$i")
}

func (r *loader) checkRunScript() {
	script, calls := r.solutionCalls()
	isUsual := batchCall().MatchString(calls)
	switch r.settings.Type {
	case communication:
		isUsual = r.userIOOfScript() != ""
	case twoSteps:
		isUsual = twoStepsCall().MatchString(calls)
	}
	if !isUsual && r.hasScript(script) {
		r.Unsupported(script, "a script that starts solutions in a way of its own")
	}
}

var checkerCall = memo.Regexp(` \$input \$judge_answer \$sol_(stdout|output)$`)

func (r *loader) checkCheckScript() {
	lines := r.commandsOf(checkScript)
	changesDiff := func(line string) bool { return strings.HasPrefix(line, "DIFF_FLAGS=") && line != "DIFF_FLAGS=-bq" }
	isUsual := slices.ContainsFunc(lines, checkerCall().MatchString) && !slices.ContainsFunc(lines, changesDiff)
	if lines != nil && !isUsual {
		r.Unsupported(checkScript, "a script that checks outputs in a way of its own")
	}
}

// wrappers are the scripts around those above, each with the line that does its work in every edition of tps.
var wrappers = []struct {
	name, task string
	usual      func() *regexp.Regexp
}{
	{"run_test.sh", "runs tests", memo.Regexp(`^bash \$SCRIPTS/run\.sh (\$sol_\S+ )?< \$input > \$sol_`)},
	{"checker_result.sh", "reads scores", memo.Regexp(`^score=\$\(sed -n 1p \$checker_stdout\)$`)},
	{"exec.cpp.sh", "starts solutions", memo.Regexp(`^\$sandbox/\$problem_name\.exe \$@$`)},
}

func (r *loader) checkWrappers() {
	for _, wrapper := range wrappers {
		name := path.Join(templatesFolder, wrapper.name)
		if r.hasScript(name) && !slices.ContainsFunc(r.commandsOf(name), wrapper.usual().MatchString) {
			r.Unsupported(name, "a script that "+wrapper.task+" in a way of its own")
		}
	}
}

var (
	// usualHookLine does nothing, or builds the manager as the first edition did.
	usualHookLine = memo.Regexp(`^(set -\w+( pipefail)?|fi|if \[ \$GRADER_TYPE ==? judge \] ?; then|` +
		`make -C \$GRADER_DIR|cp \$GRADER_DIR/manager\.exe \$SANDBOX)$`)
)

func (r *loader) checkHooks() {
	isOwn := func(line string) bool { return !usualHookLine().MatchString(line) }
	for _, hook := range []string{"pre_compile.sh", "post_compile.sh"} {
		name := path.Join(templatesFolder, hook)
		if slices.ContainsFunc(r.commandsOf(name), isOwn) {
			r.Unsupported(name, "a script that takes part in building solutions")
		}
	}
}
