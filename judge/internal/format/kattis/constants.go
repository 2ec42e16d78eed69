package kattis

import (
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/source"
)

func (r *loader) readConstants(n yamlfile.Node) {
	r.constants = map[string]string{}
	for _, constant := range n.Entries() {
		if !constant.Value.IsMap() {
			r.constants[constant.Name] = scalar(constant.Value)
			r.constants[constant.Name+".value"] = r.constants[constant.Name]
			continue
		}
		for _, variant := range constant.Value.Entries() {
			r.constants[constant.Name+"."+variant.Name] = scalar(variant.Value)
		}
		r.constants[constant.Name] = r.constants[constant.Name+".value"]
	}
}

var constantUse = memo.Regexp(`\{\{[\w.]+\}\}`)

// maxGrowth bounds what the constants add to all the files. A long value that is used often could fill the memory.
const maxGrowth = 16 * unit.MiB

// substitute leaves an unknown name as it is, since {{n}} is also C++.
func (r *loader) substitute(text string) string {
	return constantUse().ReplaceAllStringFunc(text, func(use string) string {
		value, known := r.constants[strings.Trim(use, "{}")]
		if !known || r.growth > maxGrowth {
			return use
		}
		r.growth += unit.Bytes(len(value))
		return value
	})
}

// checkGrowth comes last, since an error in a program that judging can do without becomes a warning.
func (r *loader) checkGrowth() {
	if r.growth > maxGrowth {
		r.Errorf(metadataFile, "the constants add more than %s to the package's files", maxGrowth)
	}
}

func (r *loader) substituteIn(files []source.File) {
	for i, file := range files {
		if len(r.constants) == 0 || file.Content.Size() > int64(source.MaxSourceBytes) {
			continue
		}
		text := packagefiles.TextOf(file.Content)
		isBinary := strings.Contains(text, "\x00")
		if !isBinary && constantUse().MatchString(text) {
			files[i].Content = blob.Of([]byte(r.substitute(text)))
		}
	}
}
