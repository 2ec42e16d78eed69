package native

import (
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/yamlfile"
)

var macroName = memo.Regexp(`^[A-Za-z_]\w{0,99}$`)

// readDefines takes only names, since each becomes a part of a compiler's command.
func (s *spec) readDefines(n yamlfile.Node) {
	const maxDefines = 100
	for _, item := range atMost(maxDefines, "defines", n.OneOrMore()) {
		name := item.Text()
		if !macroName().MatchString(name) {
			item.Errorf("%.60q is not the name of a macro; write one such as EVAL", name)
		}
		s.defines = append(s.defines, name)
	}
}
