package result

// OutputsLanguage is the language in the result of a submission that is the outputs themselves.
const OutputsLanguage = "outputs"

// IsOfOutputs reports whether nothing was run, so that the times and the memory mean nothing.
func (r *Report) IsOfOutputs() bool { return r.Language == OutputsLanguage }

// WasRun reports whether the submission is a program.
func (m *Mark) WasRun() bool { return m.Language != OutputsLanguage }
