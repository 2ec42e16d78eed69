package native

import (
	"slices"

	"queenside/judge/internal/base/yamlfile"
)

// checkTwoSteps reports the keys that run a submission in another way.
func (s *spec) checkTwoSteps(root yamlfile.Node) {
	if !s.twoSteps {
		return
	}
	const conflict = `"%s:" cannot go with "two_steps: true"; remove one of the two`
	excluded := []string{"interactor", "passes", "io", "output_only"}
	for _, key := range root.Entries() {
		if slices.Contains(excluded, key.Name) {
			key.Key.Errorf(conflict, key.Name)
		}
	}
	for _, e := range s.entries {
		if len(e.args) > 0 {
			e.node.Errorf(conflict, "args")
		}
		if e.code != nil {
			e.node.Errorf(conflict, e.code.Kind)
		}
	}
}
