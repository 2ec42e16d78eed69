package service

import (
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/record"
)

// limiters give each key an allowance a minute, which may be spent at once.
type limiters struct {
	mu      sync.Mutex
	byKey   map[string]*rate.Limiter
	pruneAt int
}

func (l *limiters) of(key string, perMinute int) *rate.Limiter {
	return l.limiter(key, rate.Limit(perMinute)/60, perMinute)
}

func (l *limiters) limiter(key string, perSecond rate.Limit, atOnce int) *rate.Limiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.byKey) >= l.pruneAt {
		l.prune()
	}
	if l.byKey[key] == nil {
		l.byKey[key] = rate.NewLimiter(perSecond, atOnce)
	}
	return l.byKey[key]
}

// prune drops the full ones, which are as good as new.
func (l *limiters) prune() {
	kept := map[string]*rate.Limiter{}
	for key, limiter := range l.byKey {
		if limiter.Tokens() < float64(limiter.Burst()) {
			kept[key] = limiter
		}
	}
	l.byKey = kept
	l.pruneAt = 2*len(kept) + 1024
}

// spend refuses a contestant who has used up an allowance. The jury has no limit.
func (l *limiters) spend(account record.Account, perMinute int, reason func(perMinute int) *phrase.Phrase) error {
	if account.IsJury() || l.of(strconv.FormatInt(account.ID, 10), perMinute).Allow() {
		return nil
	}
	secondsUntilNext := (60 + perMinute - 1) / perMinute
	return Refusal{
		Kind:       TooMany,
		Reason:     reason(perMinute),
		RetryAfter: time.Duration(secondsUntilNext) * time.Second,
	}
}

func tooManyUploads(perMinute int) *phrase.Phrase {
	return phrase.Plural(perMinute, "you may send %d upload a minute; wait a moment",
		"you may send %d uploads a minute; wait a moment")
}

func tooManySubmissions(perMinute int) *phrase.Phrase {
	return phrase.Plural(perMinute, "you may send %d submission a minute; wait a moment",
		"you may send %d submissions a minute; wait a moment")
}

func tooManyQuestions(perMinute int) *phrase.Phrase {
	return phrase.Plural(perMinute, "you may send %d question a minute; wait a moment",
		"you may send %d questions a minute; wait a moment")
}

func tooManyDownloads(perMinute int) *phrase.Phrase {
	return phrase.Plural(perMinute, "you may send %d download a minute; wait a moment",
		"you may send %d downloads a minute; wait a moment")
}
