package service

// This file gives readers of the ICPC Contest API their views. Nothing that changes a contest knows of it: each reader
// looks whether there has been a change. So it costs nothing while there is none.

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/result"
)

// icpcCaches keep the jury apart from the others, so that neither waits for the other's work.
type icpcCaches struct {
	jurys, others icpcCache
	// listing lets one list at a time be written out for the others.
	listing sync.Mutex
	feeds   feedPlaces
}

func (u *User) icpcCache() *icpcCache {
	if u.account.IsJury() {
		return &u.contest.icpc.jurys
	}
	return &u.contest.icpc.others
}

// icpcCache is what some readers share. Its lock is taken before any other, and by nobody else.
type icpcCache struct {
	mu       sync.Mutex
	snapshot *icpcSnapshot
	// taken counts the snapshots.
	taken int64
	// cases are by judging.
	cases map[int64]icpc.Cases
	// journal is the shared layer's, and ownJournals are by name.
	journal     *icpc.Journal
	ownJournals map[string]*icpc.Journal
	// idle drops all of these.
	idle *time.Timer
}

// icpcIdleTime is how long the cache outlasts its last reader.
const icpcIdleTime = 5 * time.Minute

func (cache *icpcCache) lock() (unlock func()) {
	cache.mu.Lock()
	if cache.cases == nil {
		cache.cases, cache.ownJournals = map[int64]icpc.Cases{}, map[string]*icpc.Journal{}
		cache.idle = time.AfterFunc(icpcIdleTime, cache.drop)
	}
	return func() {
		cache.idle.Reset(icpcIdleTime)
		cache.mu.Unlock()
	}
}

func (cache *icpcCache) drop() {
	cache.mu.Lock()
	defer cache.mu.Unlock()
	cache.snapshot, cache.cases, cache.journal, cache.ownJournals = nil, nil, nil, nil
}

// icpcSnapshot is the contest at one moment. Its layers are made when they are first asked for.
type icpcSnapshot struct {
	serial int64
	clock  icpcClock
	news   icpcNews
	// Until goodUntil it may be behind the news.
	goodUntil time.Time
	// isJournaled says that the shared journal has been brought up to it.
	isJournaled bool

	whole, public icpc.Facts
	layers        map[audience]*icpc.Shared
}

// icpcClock is what decides who sees what, so no snapshot is ever behind it.
type icpcClock struct {
	setup         *setup
	phase         rules.Phase
	isFrozen      bool
	openProblems  string
	finalizedAtMs int64
}

// icpcNews has the versions of all else.
type icpcNews struct {
	log, roster, clarifications int64
}

// audience names a shared layer. The names are stored with the journals.
type audience string

const (
	wholeJuryAudience audience = "jury"
	publicAudience    audience = "public"
	// virtualAudience are in the middle of a virtual run.
	virtualAudience audience = "virtual"
)

func (u *User) audience() audience {
	switch {
	case u.account.IsJury():
		return wholeJuryAudience
	case u.state.Own.IsRunningVirtually():
		return virtualAudience
	}
	return publicAudience
}

// CheckReadsICPC says why the user gets nothing of the contest, or returns nil. That is as for its standings.
func (u *User) CheckReadsICPC() error {
	switch {
	case u.state.Public || !u.isVisitor():
		return nil
	case u.state.IsOutsider:
		return ErrNotFound
	}
	return ErrNoAccount
}

// ICPCSetting returns the contest's rules and times, which all of its readers may know.
func (u *User) ICPCSetting() icpc.Setting { return u.contest.icpcSetting(u.contest.State()) }

func (c *Contest) icpcSetting(state State) icpc.Setting {
	setting := icpc.Setting{Contest: state.Contest, ID: c.id, Now: state.Now}
	for _, step := range c.Clock().Steps {
		if step.Kind == rules.Thawing {
			setting.ThawedAt = step.At
		}
	}
	return setting
}

// ICPC returns all that the user may see. That holds on to the whole contest, so it is not kept while a client reads.
func (u *User) ICPC() (icpc.View, error) {
	c, cache := u.contest, u.icpcCache()
	defer cache.lock()()
	snapshot, err := c.icpcSnapshot(cache)
	if err != nil {
		return icpc.View{}, err
	}
	return c.As(u.account).viewOf(snapshot)
}

// ICPCList returns the pieces of a long answer. Only the jury's are made as they are sent.
func (u *User) ICPCList(list func(icpc.View) (iter.Seq[[]byte], error)) (iter.Seq[[]byte], error) {
	if !u.account.IsJury() {
		u.contest.icpc.listing.Lock()
		defer u.contest.icpc.listing.Unlock()
	}
	view, err := u.ICPC()
	if err != nil {
		return nil, err
	}
	pieces, err := list(view)
	if err != nil || u.account.IsJury() {
		return pieces, err
	}
	return icpc.TextOf(pieces).Pieces(), nil
}

// icpcSnapshot needs the cache's lock.
func (c *Contest) icpcSnapshot(cache *icpcCache) (*icpcSnapshot, error) {
	began := time.Now()
	var news icpcNews
	c.mu.Lock() // The version is read first, so a change that comes in between is seen again.
	news.log = c.version
	size := len(c.log)
	c.mu.Unlock()
	state := c.State()
	open := c.withoutWithheld(state)
	final, err := c.db.Finalization()
	if err != nil {
		return nil, err
	}
	clock := icpcClock{
		setup:         state.setup,
		phase:         state.Phase,
		isFrozen:      state.IsFrozen(state.Now),
		openProblems:  strings.Join(open.Problems, "/"),
		finalizedAtMs: final.At.UnixMilli(),
	}
	latest := cache.snapshot
	hasSameClock := latest != nil && latest.clock == clock
	if hasSameClock && began.Before(latest.goodUntil) {
		return latest, nil
	}

	participants, rosterVersion, rosterErr := c.participants()
	news.roster = rosterVersion
	news.clarifications, err = c.db.ClarificationsVersion()
	if err := cmp.Or(rosterErr, err); err != nil {
		return nil, err
	}
	if hasSameClock && latest.news == news {
		return latest, nil
	}
	cache.snapshot = nil // Two at once would take twice the memory.
	facts, err := c.icpcFacts(state, participants, final, size)
	if err != nil {
		return nil, err
	}
	cache.taken++
	next := &icpcSnapshot{serial: cache.taken, clock: clock, news: news, whole: facts, public: facts}
	next.layers = map[audience]*icpc.Shared{}
	if state.Rules == rules.Practice { // A past contest's standings keep all their columns.
		next.public.Problems, next.public.Tasks = open.Problems, icpcTasks(open.Tasks)
	}
	if isLarge := allowedLag(size+len(participants)) > 0; isLarge {
		next.goodUntil = time.Now()
		next.charge(began)
	}
	cache.snapshot = next
	return next, nil
}

// charge keeps a large contest's snapshot for longer, by some work that it has taken. The API thus takes no more than a
// tenth of a core, however fast the contest changes.
func (s *icpcSnapshot) charge(began time.Time) {
	const restPerWork = 10
	if !s.goodUntil.IsZero() {
		s.goodUntil = s.goodUntil.Add(restPerWork * time.Since(began))
	}
}

func (c *Contest) icpcFacts(
	state State, participants []rules.Participant, final record.Finalization, size int,
) (icpc.Facts, error) {
	log, details, submissionsErr := c.db.Counting(size)
	clarifications, clarificationsErr := c.db.AllClarifications()
	facts := icpc.Facts{
		Setting:        c.icpcSetting(state),
		Tasks:          icpcTasks(state.Tasks),
		Participants:   participants,
		Log:            log,
		Details:        details,
		Clarifications: clarifications,
	}
	if final.By != "" && stands(final, state, facts.JuryRows()) {
		facts.FinalizedAt = final.At
	}
	return facts, errors.Join(submissionsErr, clarificationsErr)
}

func icpcTasks(problems []Problem) []icpc.Task {
	tasks := make([]icpc.Task, len(problems))
	for i, p := range problems {
		tasks[i] = icpc.Task{ID: p.ID, Label: p.Label, Title: p.Title, Cases: len(p.Cases)}
		tasks[i].MaxScore = score.For(p.Problem).NominalMax()
		if !p.TakesOutputs() {
			tasks[i].TimeLimit = p.Limits.Time
		}
		for _, c := range p.Cases {
			if c.Sample {
				tasks[i].Samples++
			}
		}
	}
	return tasks
}

// viewOf needs the cache's lock, and a user who is no older than the snapshot.
func (u *User) viewOf(snapshot *icpcSnapshot) (icpc.View, error) {
	if err := u.CheckReadsICPC(); err != nil {
		return icpc.View{}, err
	}
	cases := caseReader{contest: u.contest, cache: u.icpcCache(), pack: icpc.SampleCases}
	if u.account.IsJury() {
		cases.pack = icpc.AllCases
	}
	audience := u.audience()
	shared := snapshot.layers[audience]
	if shared == nil {
		began := time.Now()
		shared = snapshot.layerFor(audience, cases.of)
		snapshot.charge(began.Add(cases.took))
	}
	view := shared.ViewOf(u.icpcReader(), cases.of)
	if cases.err != nil {
		return icpc.View{}, cases.err
	}
	snapshot.layers[audience] = shared
	return view, nil
}

func (s *icpcSnapshot) layerFor(a audience, casesOf icpc.CasesOf) *icpc.Shared {
	switch a {
	case wholeJuryAudience:
		return s.whole.ForJury(casesOf)
	case publicAudience:
		return s.public.ForPublic()
	}
	return s.public.WithoutResults()
}

// ICPCAccess returns what the user can do.
func (u *User) ICPCAccess() icpc.Access { return icpc.AccessOf(u.icpcReader()) }

func (u *User) icpcReader() icpc.Reader {
	reader := icpc.Reader{
		Account:        u.account,
		IsVisitor:      u.isVisitor(),
		SeesColumns:    u.account.IsJury() || u.state.Phase != rules.Before,
		SeesProblems:   u.seesProblems(),
		Readable:       u.shown.Problems,
		Withheld:       u.shown.withheldIDs,
		SeesVerdicts:   u.seesVerdicts(),
		HasYetToStart:  u.state.Own.IsAwaited(),
		LanguageWithID: u.contest.icpcLanguage,
	}
	for _, id := range u.LanguageIDs() {
		reader.Languages = append(reader.Languages, u.contest.icpcLanguage(id))
	}
	return reader
}

// icpcLanguage has only the id of one that the server no longer knows.
func (c *Contest) icpcLanguage(id string) icpc.Language {
	known := append(slices.Clone(c.known), tasktype.OutputsLanguage)
	at := slices.IndexFunc(known, func(l *lang.Language) bool { return l.ID == id })
	if at < 0 {
		return icpc.Language{ID: id, Title: id}
	}
	// A client chooses by the extension, and must come to the language that a page would.
	isAnothers := func(extension string) bool {
		chosen := c.Languages().OfFile("main" + extension)
		return chosen != nil && chosen.ID != id
	}
	extensions := slices.DeleteFunc(slices.Clone(known[at].Extensions), isAnothers)
	return icpc.Language{ID: id, Title: known[at].Title, Extensions: extensions}
}

// caseReader reads each report once, and remembers its first error. It needs the cache's lock.
type caseReader struct {
	contest *Contest
	cache   *icpcCache
	pack    func([]result.Case) icpc.Cases
	err     error
	// took is the time spent on reports, which the next snapshot will not need.
	took time.Duration
}

func (r *caseReader) of(judging int64) icpc.Cases {
	cases, isRead := r.cache.cases[judging]
	if isRead || r.err != nil {
		return cases
	}
	began := time.Now()
	report, err := r.contest.db.Report(judging)
	r.took += time.Since(began)
	if r.err = err; report == nil {
		return nil
	}
	cases = r.pack(report.Cases)
	r.cache.cases[judging] = cases
	return cases
}
