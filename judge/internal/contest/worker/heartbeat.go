package worker

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/engine/tasktype"
)

func (w *Worker) firstHeartbeat(slots int) queue.Heartbeat {
	h := queue.Heartbeat{
		ID:        rand.Text(),
		Name:      w.Name,
		Protocol:  queue.Protocol,
		Sandbox:   string(w.Grader.Sandbox.Tier()),
		Languages: w.Grader.Languages.Installed(),
		Slots:     slots,
		// Outputs need no tool.
		Signatures: []string{tasktype.OutputsLanguage.Signature()},
	}
	for _, language := range w.Grader.Languages {
		if slices.Contains(h.Languages, language.ID) {
			h.Signatures = append(h.Signatures, language.Signature())
		}
	}
	return h
}

// sendHeartbeats also keeps the queue from handing out again the jobs that the worker holds.
func (w *Worker) sendHeartbeats(ctx context.Context) {
	ticks := time.Tick(queue.HeartbeatInterval)
	for ctx.Err() == nil {
		w.mu.Lock()
		w.sendHeartbeatLocked()
		for _, delivery := range w.held {
			delivery.Keep()
		}
		w.mu.Unlock()
		w.turns.change(func() {}) // A pass may have fallen due.
		select {
		case <-ctx.Done():
		case <-ticks:
		}
	}
}

func (w *Worker) sendHeartbeatLocked() {
	w.heartbeat.Judging = nil
	for _, delivery := range w.held {
		w.heartbeat.Judging = append(w.heartbeat.Judging, delivery.Judging)
	}
	w.Queue.SendHeartbeat(w.heartbeat)
}

// hold tells the server at once, so that the submission shows as being judged.
func (w *Worker) hold(delivery *queue.Delivery) {
	w.turns.hold(delivery.Priority)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held = append(w.held, delivery)
	w.sendHeartbeatLocked()
}

func (w *Worker) release(delivery *queue.Delivery) {
	w.turns.release(delivery.Priority)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held = slices.DeleteFunc(w.held, func(other *queue.Delivery) bool { return other == delivery })
}

func (w *Worker) countJudged() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.heartbeat.Judged++
}
