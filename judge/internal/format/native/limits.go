package native

import (
	"queenside/judge/internal/problem"
	"queenside/judge/internal/yamlfile"
)

// readLimits returns the problem's limits, and those of the languages that have their own.
func readLimits(n yamlfile.Node) (problem.Limits, map[string]problem.LanguageLimits) {
	limits := problem.DefaultLimits
	var languages []yamlfile.Entry
	handlers := limitFields(&limits)
	handlers["languages"] = func(n yamlfile.Node) { languages = n.Entries() }
	n.Fields("limits", handlers)
	if len(languages) == 0 {
		return limits, nil
	}

	// Languages come last, since they inherit limits that may be typed after them.
	byLanguage := map[string]problem.LanguageLimits{}
	for _, language := range languages {
		own := limits
		language.Value.Fields("a language's limits", limitFields(&own))
		byLanguage[language.Name] = problem.LanguageLimits{Limits: own, Place: language.Key.Place()}
	}
	return limits, byLanguage
}

func limitFields(limits *problem.Limits) fields {
	return fields{
		"time":   func(n yamlfile.Node) { limits.Time = yamlfile.Convert(n, problem.ParseTimeLimit) },
		"memory": func(n yamlfile.Node) { limits.Memory = yamlfile.Convert(n, problem.ParseMemoryLimit) },
		"output": func(n yamlfile.Node) { limits.Output = yamlfile.Convert(n, problem.ParseOutputLimit) },
	}
}
