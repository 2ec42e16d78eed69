package result

import "queenside/judge/internal/base/unit"

// Checkup is the state of this machine's sandbox and toolchains.
type Checkup struct {
	Format  int    `json:"format"`
	OK      bool   `json:"ok"`
	Sandbox string `json:"sandbox"`
	// SandboxSummary says what the tier does, and Isolated whether it keeps programs from the machine at all.
	SandboxSummary string      `json:"-"`
	Isolated       bool        `json:"-"`
	Advice         []string    `json:"advice"`
	Jobs           int         `json:"jobs"`
	Cache          string      `json:"cache"`
	Languages      []Toolchain `json:"languages"`
}

// Toolchain is how one language did in its self-test.
type Toolchain struct {
	ID      string          `json:"id"`
	Status  ToolchainStatus `json:"status"`
	Tool    string          `json:"tool"`
	Version string          `json:"version"`
	Message string          `json:"message"`
	// Optional says that few machines have it.
	Optional bool `json:"-"`
}

// ToolchainStatus says whether a language can be used.
type ToolchainStatus string

// The statuses. A toolchain is untested if its language has no self-test.
const (
	ToolchainOK       ToolchainStatus = "ok"
	ToolchainUntested ToolchainStatus = "untested"
	ToolchainMissing  ToolchainStatus = "missing"
	ToolchainBroken   ToolchainStatus = "broken"
)

// BrokenToolchains counts those that are installed and do not work.
func (c Checkup) BrokenToolchains() int {
	count := 0
	for _, toolchain := range c.Languages {
		if toolchain.Status == ToolchainBroken {
			count++
		}
	}
	return count
}

// CacheUsage is what the cache holds.
type CacheUsage struct {
	Format int         `json:"format"`
	Dir    string      `json:"dir"`
	Size   unit.Bytes  `json:"bytes"`
	Bound  unit.Bytes  `json:"bound_bytes"`
	Kinds  []CacheKind `json:"kinds"`
}

// CacheKind is what the cache holds of one kind.
type CacheKind struct {
	Kind    string     `json:"kind"`
	Entries int        `json:"entries"`
	Size    unit.Bytes `json:"bytes"`
}
