package service

import (
	"slices"

	"queenside/judge/internal/format/statement"
	"queenside/judge/internal/model/problem"
)

// statementsOf tells the organiser of what would otherwise first be seen by the contestants.
func (s *Site) statementsOf(p *problem.Problem) []*statement.Document {
	options := statement.Options{Rasterize: s.rasterize}
	if len(p.Statements) == 0 {
		s.logger.Warn("the problem has no statement, so its page has only the title and the samples", "problem", p.ID)
		bare, _ := statement.Read(p, "", options) // The default one is never missing.
		return []*statement.Document{bare}
	}
	documents := statement.ReadAll(p, options)
	for _, document := range documents {
		for _, finding := range document.Findings {
			s.logger.Warn("a statement is not shown as it is meant", "problem", p.ID, "cause", finding.String())
		}
	}
	return documents
}

// StatementFile returns a file that one of the problem's statements names.
func (p Problem) StatementFile(name string) (file *statement.File, found bool) {
	for _, document := range p.Documents {
		if at := slices.IndexFunc(document.Files, func(f *statement.File) bool { return f.Name == name }); at >= 0 {
			return document.Files[at], true
		}
	}
	return nil, false
}
