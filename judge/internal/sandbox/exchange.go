package sandbox

// Two programs that talk must get the same outcome however they are scheduled.
// Asking which of them ended first cannot give that, so the judge keeps its own
// copy of every pipe end, and decides by cause and effect:
//
//   - No write ever fails, so SIGPIPE decides nothing.
//   - A side sees the end of its input only after the other has ended well.
//   - After the guest has failed, the host is left to deal with all that was said
//     until then. If it ends, that was on the merits. If it waits for more, the
//     guest's failure came first.

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"
)

// Exchange is a host, which is the jury's, and a guest, each one's output the other's input.
type Exchange struct {
	Host, Guest Job
	// HostAccepts and GuestFailed say whether a side's end leaves the other anything to do.
	HostAccepts func(Usage) bool
	GuestFailed func(Usage) bool
	// Overhear, if set, is given all that is said, in order, from two goroutines.
	Overhear func(fromHost bool, text []byte)
}

// Exchanged is the facts of a finished exchange.
type Exchanged struct {
	Host, Guest Usage
	HostEnd     HostEnd
}

// HostEnd is how a host came to end.
type HostEnd int

// The ways. In all but the first, the judge ended it after the guest had ended.
const (
	HostFinished HostEnd = iota // by itself, or at one of its limits
	HostWaiting                 // it had said all it had to, and was waiting for the failed guest
	HostAnswered                // the same, but it had spoken since the guest ended
	HostBehind                  // the deadline passed while it worked through what the guest had said
	HostSilent                  // the deadline passed without a sign of life
)

// side is one program of an exchange.
type side struct {
	warden atomic.Int64 // its pid while the program runs, and 0 otherwise
	cpu    atomic.Int64 // the most time seen that it has run or been ready to
	cut    func()
	done   chan struct{}
	usage  Usage
	err    error
}

// busy returns how long the side has had work to do. That is no part of any deadline.
func (s *side) busy() time.Duration {
	if pid := int(s.warden.Load()); pid != 0 {
		cpu, _ := useOfDescendants(pid)
		s.cpu.Store(max(s.cpu.Load(), int64(cpu+longestWaitForCPU(pid))))
	}
	return time.Duration(s.cpu.Load())
}

func (p *Pool) start(ctx context.Context, job Job, in, out *line) *side {
	s := &side{done: make(chan struct{})}
	job.pipes, job.side = &pipes{in.reader, out.writer}, s
	job.cut, s.cut = context.WithCancel(context.Background())
	go func() {
		defer close(s.done)
		s.usage, s.err = p.Run(ctx, job)
	}()
	return s
}

// Converse runs an exchange to its end. The guest's wall-clock limit is the deadline of both.
func (p *Pool) Converse(ctx context.Context, e Exchange) (Exchanged, error) {
	toHost, err := newLine(e.listener(false))
	if err != nil {
		return Exchanged{}, err
	}
	defer toHost.close()
	toGuest, err := newLine(e.listener(true))
	if err != nil {
		return Exchanged{}, err
	}
	defer toGuest.close()

	e.Host.Limits.Wall += mostWallFactor * e.Guest.Limits.Wall
	host := p.start(ctx, e.Host, toHost, toGuest)
	e.Guest.excuse = host.busy
	guest := p.start(ctx, e.Guest, toGuest, toHost)

	var end HostEnd
	select {
	case <-host.done:
		if host.err != nil || !e.HostAccepts(host.usage) {
			guest.cut()
		}
		toHost.discard()
		toGuest.hangUp(true)
	case <-guest.done:
		if guest.err == nil {
			end = e.outlast(host, guest, toHost, toGuest)
		}
		host.cut()
	}
	<-host.done
	<-guest.done
	host.cut()
	guest.cut()
	return Exchanged{host.usage, guest.usage, end}, errors.Join(host.err, guest.err)
}

// outlast follows a host whose guest has ended.
func (e Exchange) outlast(host, guest *side, toHost, toGuest *line) HostEnd {
	const leastGrace, flood = time.Second, 16 << 10
	failed, flooded := e.GuestFailed(guest.usage), toHost.backlog() >= flood
	toGuest.discard()
	toHost.hangUp(!failed)
	began, busyBefore := time.Now(), time.Duration(-1)
	grace := max(leastGrace, e.Guest.Limits.Wall-guest.usage.Wall)
	for pause := time.Millisecond; ; pause = min(2*pause, 20*time.Millisecond) {
		select {
		case <-host.done:
			return HostFinished
		case <-time.After(pause):
		}
		busy := host.busy()
		if busyBefore < 0 {
			busyBefore = busy
		}
		late := time.Since(began)-(busy-busyBefore) > grace
		// The order matters: once the line is empty it stays so, and a host seen waiting after that waits for good.
		waiting := failed && toHost.isEmpty() && host.awaits(toHost, late)
		switch spoke := toGuest.discarded.Load() > 0; {
		case waiting && spoke:
			return HostAnswered
		case waiting:
			return HostWaiting
		case late && (spoke || flooded):
			return HostBehind
		case late:
			return HostSilent
		}
	}
}

// awaits reports whether the side is blocked for want of input, or the guess where the system does not tell.
func (s *side) awaits(in *line, guess bool) bool {
	pid := int(s.warden.Load())
	if pid == 0 {
		return false
	}
	waiting, known := awaitsPipe(pid, in.reader)
	return waiting || !known && guess
}

func (e Exchange) listener(fromHost bool) io.Writer {
	if e.Overhear == nil {
		return nil
	}
	return overheard(func(text []byte) { e.Overhear(fromHost, text) })
}

type overheard func(text []byte)

func (o overheard) Write(text []byte) (int, error) { o(text); return len(text), nil }
