package mutate

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/source"
)

// allMutants returns those of all the reference's sources, in an order in which any number from the start is a
// fair sample.
func (t *trial) allMutants() ([]Mutant, error) {
	var byFamily [families][]Mutant
	program := t.reference.Program
	for i, file := range program.Files {
		if program.Folder && !t.reference.Language.IsSource(file.Path) {
			continue
		}
		mutants, err := t.mutantsOfFile(file)
		if err != nil {
			return nil, err
		}
		for _, m := range mutants {
			m.File = i
			byFamily[m.family] = append(byFamily[m.family], m)
		}
	}
	rng := rand.New(rand.NewPCG(t.Seed, 0))
	for _, mutants := range byFamily {
		rng.Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
	}
	return interleave(byFamily[:]), nil
}

func (t *trial) mutantsOfFile(file source.File) ([]Mutant, error) {
	const maxBytes = 256 << 10
	name := t.problem.Reference.Name
	raw, err := blob.Head(file.Content, maxBytes)
	switch {
	case err != nil:
		return nil, err
	case file.Content.Size() > maxBytes:
		return nil, fmt.Errorf("%s %w: %s is larger than %s", name, ErrUnfit, file.Path, unit.Bytes(maxBytes))
	case t.reference.Language.Mutation == nil:
		return nil, fmt.Errorf("%s %w: that takes %s", name, ErrUnfit, mutableLanguages(t.grader.Languages))
	}
	return mutantsOf(t.reference.Language, string(blob.Cleaned(raw))), nil
}

// mutableLanguages lists their titles, as in "C, Go or Rust".
func mutableLanguages(languages lang.Catalog) string {
	var titles []string
	for _, language := range languages {
		if language.Mutation != nil && language.VariantOf == "" {
			titles = append(titles, language.Title)
		}
	}
	if len(titles) < 2 {
		return strings.Join(titles, "")
	}
	last := len(titles) - 1
	return strings.Join(titles[:last], ", ") + " or " + titles[last]
}

// interleave takes one mutant from each list in turn.
func interleave(lists [][]Mutant) (mutants []Mutant) {
	longest := 0
	for _, list := range lists {
		longest = max(longest, len(list))
	}
	for i := range longest {
		for _, list := range lists {
			if i < len(list) {
				mutants = append(mutants, list[i])
			}
		}
	}
	return mutants
}
