package cms

import (
	"strconv"

	"queenside/judge/internal/model/problem"
)

// readValidators gives each subtask a validator of its own, since each is told its subtask.
func (r *loader) readValidators() {
	if r.plan.subtasks == nil {
		r.addValidator(r.wholeTask().validator, "", "TM_SUBTASK=0")
		return
	}
	for i, s := range r.plan.subtasks {
		env := []string{"TM_SUBTASK=" + strconv.Itoa(i)}
		if s.name != "" {
			env = append(env, "TM_SUBTASK_NAME="+s.name)
		}
		r.addValidator(s.validator, s.group, env...)
	}
	r.addValidator(r.plan.looseValidator, "", "TM_SUBTASK=0")
}

func (r *loader) addValidator(validator command, group string, env ...string) {
	if validator.path == "" || r.isLinkToCommand(validator.path, "true") {
		return
	}
	program := r.optional(validator.path)
	if program == nil {
		return
	}
	r.problem.Validators = append(r.problem.Validators, &problem.JuryProgram{
		Program:  program,
		Args:     validator.args,
		Protocol: problem.CMS,
		Groups:   []string{group},
		Env:      env,
		Data:     r.constraintFiles("gen.toml"),
		Place:    r.Place(validator.path),
	})
}
