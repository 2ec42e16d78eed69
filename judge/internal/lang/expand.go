package lang

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	placeholder       = regexp.MustCompile(`\{[a-z_]+\}`)
	buildPlaceholders = []string{"{tool}", "{bin}", "{flags}", "{sources}", "{top_sources}", "{main}", "{out}", "{prepared}"}
	runPlaceholders   = []string{"{tool}", "{bin}", "{flags}", "{program}", "{main}", "{memory_mib}", "{heap_mib}", "{stack_kib}"}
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

// environment returns base with the language's variables on top, in a fixed order.
func (v values) environment(base, language map[string]string) (list []string) {
	for name, value := range language {
		base[name] = v.text(value)
	}
	for _, name := range slices.Sorted(maps.Keys(base)) {
		list = append(list, name+"="+base[name])
	}
	return list
}
