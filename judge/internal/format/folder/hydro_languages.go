package folder

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

// languageOf returns the id or an alias of one of Hydro's languages, such as cc.cc14o2.
func languageOf(name string) string {
	family, _, _ := strings.Cut(name, ".")
	ids := map[string]string{"cc": "cpp", "py": "python", "rs": "rust", "js": "javascript"}
	return cmp.Or(ids[family], family)
}

// lateFamilies are those that the first release did not know.
var lateFamilies = map[string]string{
	"kt": "kotlin", "cs": "csharp", "pas": "pascal", "hs": "haskell", "rb": "ruby", "php": "php",
}

// idOf is languageOf without aliases.
func (r *hydroLoader) idOf(name string) string {
	language := languageOf(name)
	id, isLate := lateFamilies[language]
	if !isLate {
		return language
	}
	r.problem.LateLanguages.Add(id, language)
	return id
}

func (r *hydroLoader) readLanguages(list yamlfile.Node) {
	var compilers []string
	r.languageKeys = list.Texts()
	for _, name := range r.languageKeys {
		id := r.idOf(name)
		if !slices.Contains(r.problem.Languages, id) {
			r.problem.Languages = append(r.problem.Languages, id)
		}
		if id == "cpp" {
			compilers = append(compilers, name)
		}
	}
	r.problem.Dialect = packagefiles.NewestCppDialect(compilers)
}

// hydroRate is a factor on one limit of one language.
type hydroRate struct {
	language string
	scale    scaling
	factor   float64
	at       yamlfile.Node
}

// scaling sets one of a language's limits to a multiple of the problem's.
type scaling func(language *problem.Limits, base problem.Limits, factor float64) error

func scaleTime(language *problem.Limits, base problem.Limits, factor float64) (err error) {
	language.Time, err = parseTime(fmt.Sprintf("%.0f", float64(base.Time.Milliseconds())*factor))
	return err
}

func scaleMemory(language *problem.Limits, base problem.Limits, factor float64) (err error) {
	language.Memory, err = parseMemory(fmt.Sprintf("%.0f", float64(base.Memory/unit.MiB)*factor))
	return err
}

func (r *hydroLoader) readRates(n yamlfile.Node, scale scaling) {
	for _, entry := range n.Entries() {
		id := r.idOf(entry.Name)
		exact := yamlfile.Convert(entry.Value, unit.ParseDecimal)
		if !r.isLate(id) && !slices.Contains([]string{"c", "cpp", "go", "java", "javascript", "python", "rust"}, id) {
			r.Diagnostics.Warnf(entry.Key.Place(), "the rate of the language %.40q is ignored", entry.Name)
			continue
		}
		if exact != nil && exact.Sign() > 0 {
			factor, _ := exact.Float64()
			r.rates = append(r.rates, hydroRate{language: id, scale: scale, factor: factor, at: entry.Value})
		}
	}
}

func (r *hydroLoader) isLate(id string) bool {
	_, isLate := r.problem.LateLanguages[id]
	return isLate
}

// refuseRates is for limits that differ by case. The first release ignored a late language's rate, and loaded those.
func (r *hydroLoader) refuseRates() {
	const what = "a rate for a language together with limits that differ by case"
	if slices.ContainsFunc(r.rates, func(rate hydroRate) bool { return !r.isLate(rate.language) }) {
		r.Unsupported(r.config, what)
		return
	}
	r.Warnf(r.config, "%s is ignored", what)
}

// applyRates takes the largest rate where several of Hydro's languages are one here.
func (r *hydroLoader) applyRates() {
	if len(r.rates) == 0 {
		return
	}
	p := r.problem
	hasOwnLimits := func(c problem.Case) bool { return c.Limits != problem.Limits{} }
	if slices.ContainsFunc(p.Cases, hasOwnLimits) {
		r.refuseRates()
		return
	}
	slices.SortStableFunc(r.rates, func(a, b hydroRate) int { return cmp.Compare(a.factor, b.factor) })
	p.LanguageLimits = map[string]problem.LanguageLimits{}
	for _, rate := range r.rates {
		limits := p.LimitsFor(rate.language)
		if err := rate.scale(&limits, p.Limits, rate.factor); err != nil {
			rate.at.Errorf("%v", err)
		}
		p.LanguageLimits[rate.language] = problem.LanguageLimits{Limits: limits, Place: rate.at.Place()}
	}
}
