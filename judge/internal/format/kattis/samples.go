package kattis

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
)

// shownFile matches the files that a statement shows in place of a sample's input or answer.
var shownFile = memo.Regexp(`^(.+)\.(out|interaction|in\.statement|ans\.statement)$`)

// readSamples says how the samples are shown, if that is not as they are judged. Some may be for show only.
func (r *loader) readSamples() {
	shown := map[string]map[string]*blob.Blob{}
	names := r.List(sampleFolder)
	listed := map[string]bool{}
	for _, name := range names {
		listed[name] = true
	}
	for _, name := range names {
		parts := shownFile().FindStringSubmatch(name)
		if parts == nil {
			continue
		}
		hasInput := listed[parts[1]+".in"] || listed[parts[1]+".in.statement"] || listed[parts[1]+".interaction"]
		if !hasInput {
			r.Warnf(path.Join(sampleFolder, name),
				"is not shown, since it belongs to no sample; remove it, or add %s.in", printable.Line(parts[1]))
			continue
		}
		stem := nameOf(path.Join(sampleFolder, parts[1]))
		if shown[stem] == nil {
			shown[stem] = map[string]*blob.Blob{}
		}
		shown[stem][parts[2]] = r.Data(blob.Text, path.Join(sampleFolder, name))[0]
	}
	if len(shown) == 0 {
		return
	}
	samples := map[string]problem.Sample{}
	for _, s := range tasktype.Samples(r.problem) {
		samples[s.Name] = s
	}
	for stem, files := range shown {
		s := samples[stem]
		s.Name = stem
		s.Interaction = files["interaction"]
		s.Input = cmp.Or(files["in.statement"], s.Input)
		s.Output = cmp.Or(files["ans.statement"], files["out"], s.Output)
		s.IsSecret = s.IsSecret && s.Interaction == nil && files["in.statement"] == nil
		if s.Interaction != nil {
			s.Input, s.Output = nil, nil
		}
		samples[stem] = s
	}
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		r.problem.Shown = append(r.problem.Shown, samples[name])
	}
}
