package service

import (
	"fmt"
	"net/netip"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFloodOfHashesHoldsNobodyElseUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var h hashing
		var mu sync.Mutex
		var order []int64
		var running, most, refused int
		count := func(change func()) {
			mu.Lock()
			defer mu.Unlock()
			change()
			most = max(most, running)
		}
		var all sync.WaitGroup
		send := func(account int64, from string) {
			all.Go(func() {
				err := h.do(t.Context(), account, netip.MustParseAddr(from), func() {
					count(func() { order, running = append(order, account), running+1 })
					time.Sleep(time.Second)
					count(func() { running-- })
				})
				if err != nil {
					count(func() { refused++ })
				}
			})
			synctest.Wait()
		}
		for range 50 {
			send(1, "192.0.2.1")
		}
		send(2, "192.0.2.1")
		send(3, "192.0.2.2")
		all.Wait()
		if !slices.Contains(order[:3], 2) || !slices.Contains(order[:3], 3) || refused == 0 || len(h.queues) > 0 {
			t.Errorf("the turns were %v, with %d refused and %d queues left", order, refused, len(h.queues))
		}
		if most > max(1, runtime.GOMAXPROCS(0)/4) {
			t.Errorf("%d hashes ran at once", most)
		}
	})
}

func TestRegistrationsAreBoundedByNetworkAndInAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var site Site
		takenFrom := func(network int) (taken int) {
			for host := range 300 {
				from := netip.MustParseAddr(fmt.Sprintf("2001:db8:0:%d::%d", network, host))
				if _, err := site.takeRegistration(from); err == nil {
					taken++
				}
			}
			return taken
		}
		var taken []int
		for network := range 11 {
			taken = append(taken, takenFrom(network))
		}
		time.Sleep(10 * time.Minute)
		taken = append(taken, takenFrom(10), takenFrom(0))
		if want := append(slices.Repeat([]int{200}, 10), 0, 200, 33); !slices.Equal(taken, want) {
			t.Errorf("got %v, want %v", taken, want)
		}
	})
}
