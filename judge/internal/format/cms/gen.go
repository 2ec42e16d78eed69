package cms

import (
	"strings"

	"queenside/judge/internal/base/diagnostic"
)

const genFile = "gen/GEN"

// readGEN reads lines of arguments for the generator, and commands in comments such as "#ST: 30".
func (r *loader) readGEN() {
	generator := r.one("gen/generator", "gen/generatore") //nolint:misspell // That is Italian.
	for at, line := range r.lines() {
		args, comment, _ := strings.Cut(line, "#")
		if args != "" {
			r.addCase(plannedCase{generator: command{path: generator, args: strings.Fields(args)}, place: at})
			continue
		}
		// To CMS "# ST: 30" is a command too, and to task-maker a comment.
		if !r.settings.isForTaskMaker() {
			comment = strings.TrimSpace(comment)
		}
		comment, _, _ = strings.Cut(comment, "#")
		if name, value, isCommand := strings.Cut(comment, ":"); isCommand {
			r.readGENCommand(at, name, strings.TrimSpace(value))
		}
	}
}

func (r *loader) readGENCommand(at diagnostic.Place, name, value string) {
	switch name {
	case "ST":
		if len(r.plan.subtasks) == 0 && len(r.plan.cases) > 0 {
			r.Diagnostics.Errorf(at, "there are cases above the first subtask; start the file with #ST: 0")
		}
		added := r.addSubtask(at, value)
		added.validator = r.usualValidator(len(r.plan.subtasks))
	case "STNAME":
		r.current(at).setName(value)
	case "STDEP":
		owner := r.current(at)
		owner.dependencies = append(owner.dependencies, strings.Fields(value)...)
	case "COPY":
		r.addCopy(at, value)
	}
}
