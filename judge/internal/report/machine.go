package report

import (
	"strconv"
	"strings"

	"queenside/judge/internal/model/result"
)

var toolchainTones = map[result.ToolchainStatus]Tone{
	result.ToolchainOK:       Good,
	result.ToolchainUntested: Caution,
	result.ToolchainMissing:  Faint,
	result.ToolchainBroken:   Bad,
}

// Checkup shows the sandbox, and then each toolchain.
func (t Terminal) Checkup(checkup result.Checkup) {
	tone := Caution
	if checkup.Isolated {
		tone = Good
	}
	t.Table([][]Cell{
		{Text("sandbox"), Toned(tone, checkup.Sandbox+": "+checkup.SandboxSummary)},
		{Text("jobs"), Text(strconv.Itoa(checkup.Jobs))},
		{Text("cache"), Text(checkup.Cache)},
	})
	for _, advice := range checkup.Advice {
		t.Block(0, "advice   ", advice)
	}
	t.Line()
	var rows [][]Cell
	var absent []string
	for _, toolchain := range checkup.Languages {
		if toolchain.Optional && toolchain.Status == result.ToolchainMissing {
			absent = append(absent, toolchain.ID)
		} else {
			rows = append(rows, toolchainRow(toolchain))
		}
	}
	if len(absent) > 0 {
		missing := Toned(toolchainTones[result.ToolchainMissing], string(result.ToolchainMissing))
		rows = append(rows, []Cell{Text("others"), missing, Text(strings.Join(absent, ", "))})
	}
	t.Table(rows)
}

func toolchainRow(toolchain result.Toolchain) []Cell {
	row := []Cell{Text(toolchain.ID), Toned(toolchainTones[toolchain.Status], string(toolchain.Status))}
	if toolchain.Message != "" {
		return append(row, Text(toolchain.Message))
	}
	return append(row, Text(toolchain.Version), Toned(Faint, toolchain.Tool))
}

// CacheUsage shows what the cache holds.
func (t Terminal) CacheUsage(usage result.CacheUsage) {
	t.Line(Toned(Strong, usage.Dir), Text(usage.Size.String()+" of at most "+usage.Bound.String()))
	rows := [][]Cell{Heading("kind", ">entries", ">size")}
	for _, kind := range usage.Kinds {
		rows = append(rows, []Cell{Text(kind.Kind), Figure(strconv.Itoa(kind.Entries)), Figure(kind.Size.String())})
	}
	t.Table(rows)
}
