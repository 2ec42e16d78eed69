package clustertest

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var (
	natsServer = flag.String("nats-server", "", "the program that a node runs")
	faultCount = flag.Int("faults", 20, "how many kills and cuts there are")
	seed       = flag.Uint64("seed", 1, "what chooses them")
)

type fault struct {
	name string
	do   func(*host)
}

var (
	kill = fault{"kills", (*host).kill}
	cut  = fault{"cuts", (*host).cut}
)

// ordeal does faults to a site.
type ordeal struct {
	*site
	random *rand.Rand
	done   int
	byKind map[string]int
	// stalls are the waits for new results after each storm.
	stalls []time.Duration
}

func TestEachSubmissionGetsExactlyOneResult(t *testing.T) {
	if *natsServer == "" {
		t.Skip("it needs network namespaces; run .ci/cluster")
	}
	began := time.Now()
	o := &ordeal{site: startSite(t, *natsServer), random: rand.New(rand.NewPCG(*seed, 0)), byKind: map[string]int{}}
	ctx, endTraffic := context.WithCancel(t.Context())
	var traffic sync.WaitGroup
	defer traffic.Wait()
	defer endTraffic()
	traffic.Go(func() { o.submitUntil(ctx) })

	o.awaitNewResults("at the start")
	o.loseLeader(cut)
	const stormSize, stormsBetweenOutages = 25, 8
	for storms := 1; o.done < *faultCount; storms++ {
		if storms%stormsBetweenOutages == 0 {
			o.outage(storms / stormsBetweenOutages)
		}
		o.storm(min(stormSize, *faultCount-o.done))
	}
	endTraffic()
	traffic.Wait()
	o.await("all is judged", func() bool { return o.number("SELECT count(*) FROM judgings WHERE verdict = ''") == 0 })
	o.server.kill()

	if faults := audit(t, o.ledger, o.acknowledged, "SELECT 1"); len(faults) > 0 {
		t.Fatalf("of %d submissions:\n%s", len(o.acknowledged), strings.Join(faults, "\n"))
	}
	showThatTheAuditCanFail(t, o.ledger, o.acknowledged)
	for _, h := range o.hosts() {
		if strings.Contains(strings.ToLower(h.Read("log")), "violation") {
			t.Errorf("the manual's permissions are not enough\n%s", h.endOfLog())
		}
	}
	o.summarise(time.Since(began))
}

func (o *ordeal) inflict(f fault, victim *host) {
	f.do(victim)
	o.done++
	o.byKind[f.name+" of a "+victim.kind]++
}

// loseLeader expects judging to go on without the node that matters most.
func (o *ordeal) loseLeader(f fault) {
	leader := o.leader()
	o.inflict(f, leader)
	o.t.Logf("%s of the stream's leader: new results after %s", f.name, o.awaitNewResults("without "+leader.name))
	leader.mend()
}

// outage is a fault that outlasts the timeouts. The kinds take turns.
func (o *ordeal) outage(turn int) {
	const long = 30 * time.Second
	outages := []func(){
		func() { o.loseLeader(kill) },
		func() { o.lose(cut, long, o.server) },
		func() { o.lose(kill, long, o.nodes...) },
		func() { o.lose(cut, long, o.nodes[:2]...) },
		func() { // The server must start with a node missing.
			o.inflict(kill, o.server)
			leader := o.leader()
			o.inflict(kill, leader)
			o.server.mend()
			o.t.Logf("a start without the stream's leader: new results after %s", o.awaitNewResults("after a start"))
			leader.mend()
		},
	}
	outages[(turn-1)%len(outages)]()
}

func (o *ordeal) lose(f fault, span time.Duration, victims ...*host) {
	for _, victim := range victims {
		o.inflict(f, victim)
	}
	time.Sleep(span)
	for _, victim := range victims {
		victim.mend()
	}
	waited := o.awaitNewResults("after an outage")
	o.t.Logf("%s of %d %ss for %s: new results after %s", f.name, len(victims), victims[0].kind, span, waited)
}

// storm does faults that overlap. It then expects judging to go on, so that the next storm finds work under way.
func (o *ordeal) storm(faults int) {
	const maxSteps = 12
	due := map[*host]int{} // the step at which each is mended
	for step := 0; faults > 0 || len(due) > 0; step++ {
		for _, h := range o.hosts() {
			if at, isDown := due[h]; isDown && at <= step {
				h.mend()
				delete(due, h)
			}
		}
		o.supervise()
		if victim := o.pickVictim(); faults > 0 && victim.isSound() {
			o.inflict([]fault{kill, cut}[o.random.IntN(2)], victim)
			due[victim] = step + 1 + o.random.IntN(maxSteps)
			faults--
		}
		time.Sleep(time.Duration(o.random.IntN(250)) * time.Millisecond)
	}
	o.stalls = append(o.stalls, o.awaitNewResults("after a storm"))
}

func (o *ordeal) pickVictim() *host {
	hosts := o.hosts()
	return hosts[o.random.IntN(len(hosts))]
}

func (o *ordeal) summarise(took time.Duration) {
	for _, kind := range slices.Sorted(maps.Keys(o.byKind)) {
		o.t.Logf("%4d %s", o.byKind[kind], kind)
	}
	slices.Sort(o.stalls)
	o.t.Logf("after %d storms, new results came in %s at the median, and in %s at the most",
		len(o.stalls), o.stalls[len(o.stalls)/2], slices.Max(o.stalls))
	o.t.Logf("%d faults with the seed %d in %s: each of %d acknowledged submissions has one result, the right one",
		o.done, *seed, took.Round(time.Second), len(o.acknowledged))
}
