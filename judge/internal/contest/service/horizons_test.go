package service

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestTheViewsByElapsedTimeFitInMemory(t *testing.T) {
	for _, size := range []int{2000, 3000, 10_000, 110_000} {
		for _, length := range []time.Duration{time.Second, 3 * time.Hour, 1000 * time.Hour} {
			kept := horizonsKept(length, size/20, size-size/20)
			if kept <= spareHorizons || kept*size > 2*maxEntriesInHorizons {
				t.Errorf("%d views of %d entries are kept for %s", kept, size, length)
			}
		}
	}
}

func TestTheStepIsAsShortAsTheRunningClocksAllow(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, test := range []struct {
		size, clocks int
		spread, want time.Duration
	}{
		{3000, 1000, 3 * time.Hour, time.Minute},
		{10_000, 1000, 3 * time.Hour, 3 * time.Minute},
		{110_000, 6, 3 * time.Hour, time.Minute},
		{110_000, 10_000, 1, time.Minute},
		{110_000, 10_000, 10 * time.Minute, 2 * time.Minute},
		{110_000, 10_000, 3 * time.Hour, 30 * time.Minute},
	} {
		elapsed := make([]time.Duration, test.clocks)
		for i := range elapsed {
			elapsed[i] = 90*time.Second + time.Duration(rng.Int64N(int64(test.spread)))
		}
		views := horizonsKept(3*time.Hour, test.size/10, test.size-test.size/10) - spareHorizons
		step := horizonStep(elapsed, views)
		wanted := map[time.Duration]bool{}
		for _, e := range elapsed {
			wanted[e.Truncate(step)] = true
		}
		if step != test.want || len(wanted) > views+1 {
			t.Errorf("%+v: the step is %s, which needs %d views", test, step, len(wanted))
		}
	}
}
