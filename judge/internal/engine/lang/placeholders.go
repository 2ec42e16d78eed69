package lang

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	placeholder       = regexp.MustCompile(`\{[a-z_]+\}`)
	buildPlaceholders = []string{
		"{tool}", "{bin}", "{flags}", "{sources}", "{top_sources}", "{main}", "{out}", "{prepared}",
	}
	runPlaceholders = []string{
		"{tool}", "{bin}", "{flags}", "{program}", "{main}", "{work}", "{tmp}",
		"{memory_mib}", "{heap_mib}", "{heap_hex}", "{stack_kib}", "{low_memory_flags}",
	}
)

// values are what placeholders stand for.
type values map[string][]string

// command fills in a command. A placeholder that is a whole word may become
// several words, and what it becomes is never read again for more placeholders.
func (v values) command(template []string) (words []string) {
	for _, word := range template {
		if list, whole := v[word]; whole {
			words = append(words, list...)
		} else {
			words = append(words, v.text(word))
		}
	}
	return words
}

func (v values) text(template string) string {
	return placeholder.ReplaceAllStringFunc(template, func(name string) string { return strings.Join(v[name], " ") })
}

// assignments returns variables as a process takes them, in a fixed order.
func assignments(variables map[string]string) (list []string) {
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		list = append(list, name+"="+variables[name])
	}
	return list
}
