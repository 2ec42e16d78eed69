package service

import (
	"context"
	"net/netip"
	"runtime"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"queenside/judge/internal/base/phrase"
)

// hashing bounds the CPU that chosen passwords take. The zero value is ready.
//
// Each account has one place in its address's queue, and each address one in the queue for the cores. So a flood holds
// another address up by one hash at a time.
type hashing struct {
	mu     sync.Mutex
	queues map[string]*hashQueue
}

type hashQueue struct {
	*semaphore.Weighted
	waiting int
}

var errHashingBusy = Refusal{
	Kind:       TooMany,
	Reason:     phrase.New("The server is busy with other people's passwords. Try again in a moment."),
	RetryAfter: 10 * time.Second,
}

// do runs work in its turn, unless that takes too long to come. A newcomer's account is 0.
func (h *hashing) do(ctx context.Context, account int64, from netip.Addr, work func()) error {
	const maxWait = 25 * time.Second
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	address := networkOf(from)
	cores := int64(max(1, runtime.GOMAXPROCS(0)/4))
	for _, queue := range []struct {
		key    string
		places int64
	}{{address + " " + strconv.FormatInt(account, 10), 1}, {address, 1}, {"", cores}} {
		turn := h.enter(queue.key, queue.places)
		defer h.leave(queue.key)
		if turn.Acquire(ctx, 1) != nil {
			return errHashingBusy
		}
		defer turn.Release(1)
	}
	work()
	return nil
}

func (h *hashing) enter(key string, places int64) *hashQueue {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.queues == nil {
		h.queues = map[string]*hashQueue{}
	}
	if h.queues[key] == nil {
		h.queues[key] = &hashQueue{Weighted: semaphore.NewWeighted(places)}
	}
	h.queues[key].waiting++
	return h.queues[key]
}

func (h *hashing) leave(key string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.queues[key].waiting--; h.queues[key].waiting == 0 {
		delete(h.queues, key)
	}
}
