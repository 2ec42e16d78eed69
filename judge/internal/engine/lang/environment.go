package lang

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"queenside/judge/internal/sandbox"
)

func (t *toolchain) values(flags []string) values {
	return values{"{tool}": {t.tool}, "{bin}": {filepath.Dir(t.tool)}, "{flags}": flags}
}

// path returns the folders of the sandbox's PATH.
func (t *toolchain) path() []string {
	path := []string{"/usr/local/bin", "/usr/bin", "/bin"}
	if bin := filepath.Dir(t.tool); t.tool != "" && !slices.Contains(path, bin) {
		path = slices.Insert(path, 0, bin)
	}
	if t.neededBin != "" {
		path = slices.Insert(path, 0, t.neededBin)
	}
	return path
}

// environment returns a job's variables, with each layer of the language's on top. Apart from the search paths
// of libraries they are the same on every machine, so that no verdict depends on the judge's own.
func (t *toolchain) environment(v values, layers ...map[string]string) []string {
	variables := map[string]string{
		"PATH": strings.Join(t.path(), ":"), "LANG": "C.UTF-8", "TZ": "UTC",
		"HOME": sandbox.WorkDir, "TMPDIR": sandbox.TmpDir, "USER": "nobody", "LOGNAME": "nobody",
	}
	for _, layer := range layers {
		for name, value := range layer {
			variables[name] = v.text(value)
		}
	}
	extend := func(name, paths string) { variables[name] = strings.Trim(variables[name]+":"+paths, ":") }
	for name, paths := range t.variables {
		extend(name, paths)
	}
	if t.runtime != "" {
		extend(loaderPath, t.runtime)
	}
	return assignments(variables)
}

// resolve gives a command's first word its full path, if it is a bare name on the sandbox's PATH.
func (t *toolchain) resolve(command []string) []string {
	if strings.Contains(command[0], "/") {
		return command
	}
	for _, dir := range t.path() {
		if found, err := exec.LookPath(filepath.Join(dir, command[0])); err == nil {
			return append([]string{found}, command[1:]...)
		}
	}
	return command
}
