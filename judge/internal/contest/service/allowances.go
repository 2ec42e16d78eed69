package service

import (
	"time"

	"golang.org/x/time/rate"
)

// allowance is a number of actions that may come at once, and the time in which one of them is earned back.
type allowance struct {
	key    string
	atOnce int
	every  time.Duration
}

func (l *limiters) allowing(a allowance) *rate.Limiter {
	return l.limiter(a.key, rate.Every(a.every), a.atOnce)
}

// take spends one of each allowance, or of none. If the action then does not count, giveBack undoes that.
func (l *limiters) take(allowances ...allowance) (giveBack func(), ok bool) {
	if len(allowances) == 0 {
		return func() {}, true
	}
	first := allowances[0]
	if !l.allowing(first).Allow() {
		return nil, false
	}
	giveFirstBack := func() { l.allowing(first).AllowN(time.Now(), -1) }
	giveRestBack, ok := l.take(allowances[1:]...)
	if !ok {
		giveFirstBack()
		return nil, false
	}
	return func() {
		giveFirstBack()
		giveRestBack()
	}, true
}
