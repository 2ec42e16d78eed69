package convert

import (
	"maps"
	"slices"
	"testing"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/testkit"
)

func TestAWrappedProgramKeepsItsStandard(t *testing.T) {
	file := source.File{Path: "check.cpp", Content: blob.Of([]byte("int main() {}"))}
	program := &source.Program{Name: file.Path, Files: []source.File{file}, Dialect: "cpp17"}
	checker := &problem.JuryProgram{Program: program, Protocol: problem.Testlib}
	wrapper, err := legacyStyle.wrap(lang.BuiltIn(), []member{{role: problem.RoleChecker, JuryProgram: checker}})
	testkit.Must(t, err)

	folder := &source.Program{Folder: true}
	for _, name := range slices.Sorted(maps.Keys(wrapper)) {
		folder.Files = append(folder.Files, source.File{Path: name, Content: wrapper[name]})
	}
	members := unwrap(lang.BuiltIn(), &problem.JuryProgram{Program: folder})
	if len(members) != 1 || members[0].Program.Dialect != "cpp17" {
		t.Errorf("the wrapper gives %v", members)
	}
}
