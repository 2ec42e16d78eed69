package result

import "slices"

// Decisive returns the first case with the report's verdict, if that is a failure. Under a tree it need not be the first to fail.
func (r *Report) Decisive() *Case {
	if at := slices.IndexFunc(r.Cases, func(c Case) bool { return c.Verdict == r.Verdict }); at >= 0 && r.Verdict.Failed() {
		return &r.Cases[at]
	}
	return nil
}
