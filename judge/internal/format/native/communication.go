package native

import (
	"cmp"

	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/model/problem"
)

// managerKeys are the keys of an interactor that only a manager may have.
type managerKeys struct {
	problem.Communication
	// typed are those that the spec has.
	typed []typedText
}

func readInteractor(n yamlfile.Node) *juryKeys {
	keys := &juryKeys{}
	manager := &keys.manager
	handlers := keys.outputValidatorFields()
	for name, read := range (fields{
		"processes":        manager.readProcesses,
		"fifos":            func(n yamlfile.Node) { manager.FIFOs = n.Bool() },
		"always_index":     func(n yamlfile.Node) { manager.AlwaysIndex = n.Bool() },
		"prints_output":    func(n yamlfile.Node) { manager.PrintsOutput = n.Bool() },
		"time_per_process": func(n yamlfile.Node) { manager.TimePerProcess = n.Bool() },
	}) {
		handlers[name] = func(n yamlfile.Node) {
			manager.typed = append(manager.typed, typedText{text: name, node: n})
			read(n)
		}
	}
	interactor := keys.read(n, "the interactor", handlers)
	if keys.protocol != problem.CMS {
		for _, key := range manager.typed {
			key.node.Errorf(`%s is only for a manager; add "protocol: cms", or remove it`, key.text)
		}
	}
	return interactor
}

func (m *managerKeys) readProcesses(n yamlfile.Node) {
	m.Processes = yamlfile.Convert(n, problem.ParseProcesses)
}

// communication returns nil unless the interactor is a manager. The keys may be nil.
func (k *juryKeys) communication() *problem.Communication {
	if k == nil || k.protocol != problem.CMS {
		return nil
	}
	communication := k.manager.Communication
	communication.Processes = cmp.Or(communication.Processes, 1)
	return &communication
}
