package record

import "time"

// Notice is news for a contestant, which stays in their view until they have read it.
type Notice struct {
	ID      int64
	Kind    NoticeKind
	At      time.Time
	Problem string
	// Clarification and Submission are what it is about. Both are 0 for a statement, and for the end.
	Clarification, Submission int64
	// IsForAsker is set in the notice for who asked. Everybody else gets another one.
	IsForAsker bool
	// Question and Answer are the clarification's, unless it has been withdrawn from the reader.
	Question, Answer string
}

// NoticeKind is what has happened. Kinds are stored, so none is ever renamed.
type NoticeKind string

// The kinds.
const (
	Announced             NoticeKind = "announced"
	AnnouncementCorrected NoticeKind = "announcement-corrected"
	AnnouncementWithdrawn NoticeKind = "announcement-withdrawn"
	Answered              NoticeKind = "answered"
	AnswerCorrected       NoticeKind = "answer-corrected"
	AnswerWithdrawn       NoticeKind = "answer-withdrawn"
	StatementMended       NoticeKind = "statement-mended"
	EndMoved              NoticeKind = "end-moved"
	ResultChanged         NoticeKind = "result-changed"
	Voided                NoticeKind = "voided"
	Restored              NoticeKind = "restored"
	OwnTimeChanged        NoticeKind = "own-time-changed"
	StartTakenBack        NoticeKind = "start-taken-back"
	StartRestored         NoticeKind = "start-restored"
)
