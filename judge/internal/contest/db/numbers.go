package db

import "queenside/judge/internal/contest/rules"

// ProblemNumbers returns those that the contest has given as an archive.
func (d *Contest) ProblemNumbers() (rules.Numbers, error) {
	return one(d, itsJSON[rules.Numbers], "SELECT problem_numbers FROM contests WHERE id = ?", d.id)
}

// SetProblemNumbers replaces them.
func (d *Contest) SetProblemNumbers(numbers rules.Numbers) error {
	return d.write(func(t *transaction) {
		t.exec("UPDATE contests SET problem_numbers = ? WHERE id = ?", asJSON{numbers}, d.id)
	})
}
