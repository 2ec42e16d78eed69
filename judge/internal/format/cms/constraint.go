package cms

import (
	"cmp"
	"strconv"
	"strings"

	"queenside/judge/internal/base/memo"
)

// constraint is a chain of comparisons between whole numbers and a generator's arguments.
type constraint struct {
	text                string
	operands, operators []string
}

var (
	operator = memo.Regexp(`[ \t]*(?:<=|>=|<|>|=)[ \t]*`)
	operand  = memo.Regexp(`^(?:[-+]?\d+|\$\S+)$`)
)

func parseConstraint(text string) (c constraint, ok bool) {
	const maxOperands = 20
	c = constraint{
		text:      text,
		operands:  operator().Split(text, maxOperands),
		operators: operator().FindAllString(text, maxOperands),
	}
	for _, each := range c.operands {
		if !operand().MatchString(each) {
			return c, false
		}
	}
	return c, len(c.operands) > 1
}

// isBrokenBy stops at an operand that has no whole number for a value, as task-maker does.
func (c constraint) isBrokenBy(variables map[string]string) bool {
	var left int64
	for i, text := range c.operands {
		if name, isVariable := strings.CutPrefix(text, "$"); isVariable {
			text = variables[name]
		}
		right, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return false
		}
		relation := []string{"<", "=", ">"}[cmp.Compare(left, right)+1]
		if i > 0 && !strings.Contains(c.operators[i-1], relation) {
			return true
		}
		left = right
	}
	return false
}
