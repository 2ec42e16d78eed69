package queue

// Trials do not pass through the stream of jobs, where they would take the places of submissions. The server keeps
// them, and a worker with a spare core asks for one. It then has a lease on it, which lasts while it keeps saying so.

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/result"
)

// Trial is a program to try. Of its Job, only what names the problem and the program is set.
type Trial struct {
	Job
	Lease string
	// Input is nil for the samples. The rest is as in grade.Trial.
	Input          []byte
	Args, Public   []string
	Output, Stderr unit.Bytes
}

// TrialSource is where a Broker gets its trials. It is asked one thing at a time.
type TrialSource interface {
	// Lease returns a trial that needs no other languages than these, or nil.
	Lease(signatures []string) *Trial
	// Renew reports whether a lease still holds.
	Renew(lease string) bool
	Finish(lease string, tried *result.Trial)
}

// LeaseTime is how long a lease lasts without a word from its worker.
const LeaseTime = ackWait

const (
	trialPrefix  = "queenside.trial."
	leaseSubject = trialPrefix + "lease"
	renewSubject = trialPrefix + "renew"
	readSubject  = trialPrefix + "read"
	writeSubject = trialPrefix + "write"
	trialsWake   = wakePrefix + "trials"
)

// trialMessage is each request about a trial, and its reply. A reply without a Lease says no.
type trialMessage struct {
	Protocol   string
	Signatures []string `json:",omitempty"`
	Lease      string
	// A trial and its result are larger than a message, and go in parts.
	Offset int
	Part   []byte
	IsLast bool
}

func partOf(whole []byte, lease string, offset int) trialMessage {
	start := min(max(offset, 0), len(whole))
	end := min(start+maxInlineSource, len(whole))
	return trialMessage{Lease: lease, Offset: start, Part: whole[start:end], IsLast: end == len(whole)}
}

// transfer is a trial on its way to a worker, or its result on the way back.
type transfer struct {
	content []byte
	expiry  *time.Timer
}

type trialServer struct {
	source    TrialSource
	transfers sync.Map // by lease
}

// ServeTrials lets workers ask for trials.
func (b *Broker) ServeTrials(source TrialSource) error {
	server := &trialServer{source: source}
	_, err := b.conn.Subscribe(trialPrefix+"*", func(m *nats.Msg) {
		if b.stores.Load() == nil { // The workers may be another server's.
			return
		}
		var request, reply trialMessage
		if err := json.Unmarshal(m.Data, &request); err == nil && request.Protocol == Protocol {
			reply = server.answer(m.Subject, request)
		}
		_ = m.Respond(encode(reply)) // Without it, the lease runs out.
	})
	return err
}

func (s *trialServer) answer(subject string, request trialMessage) trialMessage {
	if subject == leaseSubject {
		trial := s.source.Lease(request.Signatures)
		if trial == nil {
			return trialMessage{}
		}
		return s.send(encode(trial), trial.Lease, 0)
	}
	if !s.source.Renew(request.Lease) {
		return trialMessage{}
	}
	switch subject {
	case readSubject:
		return s.send(s.takeTransfer(request.Lease), request.Lease, request.Offset)
	case writeSubject:
		return s.receive(request)
	}
	return trialMessage{Lease: request.Lease}
}

func (s *trialServer) send(whole []byte, lease string, offset int) trialMessage {
	reply := partOf(whole, lease, offset)
	if !reply.IsLast {
		s.putTransfer(lease, whole)
	}
	return reply
}

func (s *trialServer) receive(request trialMessage) trialMessage {
	received := append(s.takeTransfer(request.Lease), request.Part...)
	if !request.IsLast {
		s.putTransfer(request.Lease, received)
		return trialMessage{Lease: request.Lease}
	}
	var tried result.Trial
	if err := json.Unmarshal(received, &tried); err != nil {
		return trialMessage{}
	}
	s.source.Finish(request.Lease, &tried)
	return trialMessage{Lease: request.Lease}
}

func (s *trialServer) putTransfer(lease string, content []byte) {
	expiry := time.AfterFunc(2*LeaseTime, func() { s.transfers.Delete(lease) })
	s.transfers.Store(lease, transfer{content: content, expiry: expiry})
}

func (s *trialServer) takeTransfer(lease string) []byte {
	found, _ := s.transfers.LoadAndDelete(lease)
	unfinished, isKnown := found.(transfer)
	if isKnown {
		unfinished.expiry.Stop()
	}
	return unfinished.content
}

// AnnounceTrials tells the workers that there is one to ask for. If that is lost, they ask soon anyway.
func (b *Broker) AnnounceTrials() { _ = b.conn.Publish(trialsWake, nil) }
