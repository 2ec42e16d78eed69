package marking

import (
	"context"

	"queenside/judge/internal/base/archive"
	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/classroom/handin"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// taskOfOutputs is taskOf for a problem that takes the outputs themselves.
func (r submissionReader) taskOfOutputs(m handin.Match, p *problem.Problem) (*task, error) {
	folder := &source.Program{Name: p.ID, Folder: true}
	for _, file := range m.Outputs {
		content, err := contentOf(file)
		if err != nil {
			return nil, err
		}
		folder.Files = append(folder.Files, source.File{Path: file.Path, Content: content})
	}
	submission, err := grade.IdentifyHandIn(r.languages, p, folder, "")
	return &task{problem: p, submission: submission, candidates: []*source.Program{folder}}, err
}

// explainOutputs is explain for outputs. There is no program to look into, or to run again.
func (t *task) explainOutputs(ctx context.Context) (explained explanation, err error) {
	if t.compiled != nil {
		explained.samples, err = failedSamples(ctx, t.compiled, t)
	}
	return explained, err
}

func contentOf(file handin.File) (*blob.Blob, error) {
	return blob.Binary(archive.NewTree([]archive.Entry{file.Entry}), file.Path)
}
