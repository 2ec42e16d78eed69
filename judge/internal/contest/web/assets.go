package web

import (
	"io/fs"
	"mime"
	"path"
	"sync"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/format/statement"
	"queenside/judge/internal/report"
)

type preparedAsset struct {
	text    *sharedText
	version string
}

// preparedAssets has only those that exist, by name.
var preparedAssets sync.Map

// asset is checked with each use, so that a page never meets the scripts of another release.
func (s *server) asset(r *request) error {
	name := r.PathValue("name")
	stored, isPrepared := preparedAssets.Load(name)
	if !isPrepared {
		content, err := readAsset(name)
		if err != nil {
			return service.ErrNotFound
		}
		stored = preparedAsset{text: newSharedText(content), version: blob.Of(content).Digest().String()}
		preparedAssets.Store(name, stored)
	}
	asset, _ := stored.(preparedAsset)
	r.w.Header().Set("Cache-Control", "no-cache")
	if r.hasVersion(asset.version) {
		return nil
	}
	return r.sendPieces(mime.TypeByExtension(path.Ext(name)), r.encoded(asset.text))
}

func readAsset(name string) ([]byte, error) {
	switch name {
	case "base.css": // The pages share it with HTML reports and booklets.
		return []byte(report.Style + statement.Style), nil
	case "contest.css":
		return styleSheet(), nil
	}
	return files.ReadFile("assets/" + name)
}

// styleSheet is contest.css, followed by the style of each feature, which may therefore override it.
var styleSheet = sync.OnceValue(func() []byte {
	const first = "assets/contest.css"
	sheet, _ := files.ReadFile(first) // What is embedded can be read.
	paths, _ := fs.Glob(files, "assets/*.css")
	for _, file := range paths {
		if file != first {
			style, _ := files.ReadFile(file)
			sheet = append(sheet, style...)
		}
	}
	return sheet
})
