package service

import (
	"cmp"
	"fmt"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/format/statement"
	"queenside/judge/internal/model/problem"
)

// appearance changes with whatever anybody's pages show of the problems, or of why a file cannot be read.
func (s *setup) appearance() blob.Digest {
	digests := []blob.Digest{blob.DigestOf(fmt.Sprint(s.faults))}
	for _, p := range s.problems {
		digests = append(digests, blob.DigestOf(p.ID, p.Digest, p.page))
		for _, document := range p.Documents {
			for _, file := range document.Files { // A new name is no news, but it is a new address.
				digests = append(digests, blob.DigestOf(file.Name))
			}
		}
	}
	return blob.DigestOf(digests)
}

// pageDigest covers what contestants are given: the title, the statements with their samples and pictures, the limits
// and the attachments. It must not cover hidden cases or comments, or a notice would tell that those have changed.
func pageDigest(p Problem) blob.Digest {
	contentOf := func(file *statement.File) string { return digestOrEmpty(file.Content) }
	limitsByLanguage := map[string]problem.Limits{}
	for id, own := range p.LanguageLimits {
		limitsByLanguage[id] = own.Limits
	}
	shown := []any{p.Title, p.Limits, limitsByLanguage, p.IO}
	for _, document := range p.Documents {
		shown = append(shown, document.Key, document.Title.With(contentOf), document.Body.With(contentOf))
	}
	for _, file := range p.Attachments {
		shown = append(shown, file.Path, file.Content.Digest().String())
	}
	for _, c := range p.Cases {
		if c.Sample { // A statement cuts a long one short.
			shown = append(shown, digestOrEmpty(c.Input), digestOrEmpty(c.Answer))
		}
	}
	return blob.DigestOf(shown...)
}

func digestOrEmpty(content *blob.Blob) string { return cmp.Or(content, blob.Of(nil)).Digest().String() }
