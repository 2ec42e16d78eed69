package service

import (
	"testing"
	"time"
)

func TestTheViewsByElapsedTimeAreBounded(t *testing.T) {
	for size, want := range map[int]time.Duration{
		2000: time.Second, 3000: time.Minute, 10_000: 3 * time.Minute, 110_000: 30 * time.Minute,
	} {
		if step, _ := horizonStep(3*time.Hour, size/20, size-size/20); step != want {
			t.Errorf("%d entries give steps of %s, want %s", size, step, want)
		}
		for _, length := range []time.Duration{time.Second, 3 * time.Hour, 1000 * time.Hour} {
			if _, kept := horizonStep(length, size/20, size-size/20); kept < 1 || kept*size > 2*maxEntriesInHorizons {
				t.Errorf("%d views of %d entries are kept for %s", kept, size, length)
			}
		}
	}
}
