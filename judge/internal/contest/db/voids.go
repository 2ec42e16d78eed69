package db

import (
	"queenside/judge/internal/contest/record"
)

// Recarried is a submission whose outputs change, because others now carry over into it.
type Recarried struct {
	Submission int64
	// Outputs are all that it now has. Their files are stored already.
	Outputs []record.Output
}

// SetVoid voids a submission, or restores it if void is zero. Those that are recarried are to be judged again.
func (d *Contest) SetVoid(submission int64, void record.Void, recarried []Recarried, action record.Action) error {
	return d.write(func(t *transaction) {
		if void.By == "" {
			t.mustChange("DELETE FROM voids WHERE submission = ?", submission)
			t.noticeOwners(record.Restored, action.At, submission)
		} else {
			t.exec("INSERT INTO voids VALUES (?, ?, ?, ?)", submission, void.Reason, void.By, void.At.UnixMilli())
			t.noticeOwners(record.Voided, action.At, submission)
		}
		for _, r := range recarried {
			t.exec("DELETE FROM outputs WHERE submission = ?", r.Submission)
			t.listOutputs(r.Submission, r.Outputs)
			judging := t.exec("INSERT INTO judgings (submission) VALUES (?)", r.Submission).lastID
			t.exec("UPDATE submissions SET judging = ? WHERE id = ?", judging, r.Submission)
		}
		t.log(action)
	})
}
