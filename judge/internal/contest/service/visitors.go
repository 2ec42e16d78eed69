package service

import (
	"net/netip"
	"time"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/base/unit"
)

// The standings that visitors get are bounded by their size, which differs a thousandfold between contests.
const (
	visitorBytesPerAddress = 64 * unit.MiB
	visitorBytesInAll      = 512 * unit.MiB
	// LeastVisitorBytes is what even the smallest answer counts as.
	LeastVisitorBytes = 32 * unit.KiB
	// VisitorBytesForWork is added to filter the rows, and to write them, where no other reader has had that done.
	VisitorBytesForWork = 256 * unit.KiB
)

// VisitorShares limit those who have no login. The zero value is ready.
type VisitorShares struct {
	rates limiters
}

// Spend refuses an answer once an address, or all visitors together, have had their share of this minute.
func (v *VisitorShares) Spend(client netip.Addr, size int) error {
	const everybody = "*"
	now := time.Now()
	if v.rates.of(networkOf(client), int(visitorBytesPerAddress)).AllowN(now, size) &&
		v.rates.of(everybody, int(visitorBytesInAll)).AllowN(now, size) {
		return nil
	}
	reason := phrase.New("too many people are looking at the standings; try again in a moment")
	return Refusal{Kind: TooMany, Reason: reason, RetryAfter: 15 * time.Second}
}
