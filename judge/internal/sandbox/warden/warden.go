// Package warden is the process inside a sandbox that starts, ends and reaps its programs.
//
// The judge starts its own executable again under the name in Name, and this
// package's init function takes over before main, or most other packages, can run.
// That keeps a start cheap, and spares users of the library a set-up call.
//
// Go cannot run code between fork and exec, so the warden hardens one thread
// instead: the launcher. Cgroup v1 membership, credentials and seccomp filters all
// belong to a thread, as does a Landlock domain, and pass to what it forks, so each is
// paid for once and not for each run. The main thread keeps its rights: to mount fresh
// work folders, to kill, and to tidy up.
// A third goroutine waits on the lifeline, a pipe that carries orders to stop a
// run. Its end means that the judge is gone, and the warden leaves too.
package warden

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Name is the argv[0] that turns any program that links this package into a warden.
const Name = "queenside-warden"

// The descriptors that the judge hands over.
const (
	socketFD   = 3
	lifelineFD = 4
)

func init() {
	if len(os.Args) == 1 && os.Args[0] == Name {
		serve()
	}
}

type warden struct {
	judge  Conn
	setup  Setup
	chores chan func() // run on the main thread

	// These are the launcher's.
	cgroup int // the folder of a v2 cgroup, or 0
	timed  bool
	umpire umpire

	mu      sync.Mutex
	running uint64 // the number of the latest run
	leader  int    // its first process, or 0 once that has ended
	stopped uint64 // the latest run that the judge wants stopped
	busy    sync.Mutex
}

// serve never returns. Package initialisation keeps it on the main thread.
func serve() {
	syscall.CloseOnExec(socketFD)
	syscall.CloseOnExec(lifelineFD)
	shrink()
	w := &warden{judge: Conn{FD: socketFD}, chores: make(chan func())}
	go func() {
		runtime.LockOSThread()
		for {
			request, err := w.judge.ReceiveRequest()
			if err == nil {
				err = w.judge.SendReply(w.handle(request))
			}
			if err != nil {
				w.leave()
			}
		}
	}()
	for chore := range w.chores {
		chore()
	}
}

func (w *warden) handle(request Request) (reply Reply) {
	defer closeAll(request.Files)
	switch request.Op {
	case OpSetUp:
		reply.Files, reply.Err = w.setUp(request.Setup)
	case OpJoin:
		reply.Err = w.join(request.Files)
	case OpFreshWork:
		w.onMainThread(func() { reply.Files, reply.Err = mountWork(request.WorkSize) })
	case OpLaunch:
		reply.Exit, reply.Err = w.launch(request.Launch, request.Files)
	}
	return reply
}

func (w *warden) onMainThread(chore func()) {
	done := make(chan struct{})
	w.chores <- func() { chore(); close(done) }
	<-done
}

func (w *warden) setUp(setup Setup) (files []int, err error) {
	w.setup = setup
	go w.obeyLifeline()
	if err := errors.Join(adoptOrphans(), forgetShellLimits()); err != nil || setup.Walls == NoWalls {
		return nil, err
	}
	if setup.Walls.haveNamespaces() {
		if w.onMainThread(func() { files, err = buildRoot(setup.Mounts) }); err != nil {
			return nil, err
		}
	}
	return files, w.hardenThread()
}

// join puts all later runs into other cgroups. On v1 it moves the calling thread, which v2 does not allow.
func (w *warden) join(files []int) (err error) {
	if w.setup.Walls == NamespacesAndCgroupV2 {
		if w.cgroup != 0 {
			closeAll([]int{w.cgroup})
		}
		w.cgroup, err = unix.FcntlInt(uintptr(files[0]), unix.F_DUPFD_CLOEXEC, lifelineFD+1)
		return err
	}
	for _, tasks := range files {
		if _, err := unix.Write(tasks, []byte("0")); err != nil {
			return fmt.Errorf("join a cgroup: %w", err)
		}
	}
	return nil
}

func (w *warden) obeyLifeline() {
	lifeline := os.NewFile(lifelineFD, "lifeline")
	for {
		var order [8]byte
		if _, err := io.ReadFull(lifeline, order[:]); err != nil {
			w.leave()
		}
		w.stop(binary.LittleEndian.Uint64(order[:]))
	}
}

// stop ends a run. An order that overtakes its run waits for it, and a late one does nothing.
func (w *warden) stop(run uint64) {
	w.track(func() { w.stopped = max(w.stopped, run) })
}

// track changes the record of runs, and kills the present one if the judge has asked for that.
func (w *warden) track(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if change(); w.leader != 0 && w.running <= w.stopped {
		w.onMainThread(func() { w.killRun(w.leader) })
	}
}

// killRun ignores errors: a process may end by itself at any moment.
func (w *warden) killRun(leader int) {
	// To pid 1 of a private namespace, "every process" is exactly the run's.
	if w.setup.Walls.haveNamespaces() && os.Getpid() == 1 {
		_ = unix.Kill(-1, unix.SIGKILL)
		return
	}
	_ = unix.Kill(-leader, unix.SIGKILL)
	// Without walls, processes can leave the group. A child's pid cannot be reused before it is reaped, and its own children come next round.
	for _, child := range Children(os.Getpid()) {
		_ = unix.Kill(child, unix.SIGKILL)
	}
}

func (w *warden) leave() {
	w.stop(^uint64(0))
	w.busy.Lock() // The launcher is reaping.
	if w.setup.Scratch != "" {
		w.onMainThread(func() { _ = RemoveAll(w.setup.Scratch) }) // Nobody is left to tell.
	}
	syscall.Exit(0)
}

func (w *warden) launch(launch Launch, streams []int) (Exit, error) {
	w.busy.Lock()
	defer w.busy.Unlock()
	if err := errors.Join(
		setSoftLimit(unix.RLIMIT_STACK, uint64(launch.Stack)),
		setSoftLimit(unix.RLIMIT_FSIZE, uint64(launch.FileSize)),
	); err != nil {
		return Exit{}, err
	}
	if launch.Timed && !w.timed && w.setup.Walls != NoWalls && !w.setup.Walls.haveCgroup() {
		if err := keepChildrenCountable(); err != nil {
			return Exit{}, fmt.Errorf("load the seccomp filter: %w", err)
		}
		w.timed = true
	}
	defer w.umpire.endRun()
	began := time.Now()
	leader, err := w.start(launch, streams)
	if refusal := syscall.Errno(0); errors.As(err, &refusal) {
		return Exit{Refusal: uint32(refusal)}, nil
	} else if err != nil {
		return Exit{}, err
	}
	w.track(func() { w.running, w.leader = launch.Number, leader })
	var exit Exit
	for reaped := 0; reaped != leader; {
		var status unix.WaitStatus
		if reaped, err = exit.reap(&status, 0); err != nil {
			return Exit{}, fmt.Errorf("wait for the program: %w", err)
		}
		exit.Status = uint32(status)
	}
	exit.Wall = time.Since(began)
	w.track(func() { w.leader = 0 })
	w.endStragglers(leader, &exit)
	return exit, nil
}

// start retries a busy executable: a fork elsewhere in the judge can hold a
// just-written file open for writing until its own exec.
func (w *warden) start(launch Launch, streams []int) (int, error) {
	attributes := &syscall.ProcAttr{Dir: launch.Dir, Env: launch.Env, Sys: w.processAttributes()}
	for _, stream := range streams {
		attributes.Files = append(attributes.Files, uintptr(stream))
	}
	for pause := 100 * time.Microsecond; ; pause *= 2 {
		w.umpire.beginRun()
		pid, err := syscall.ForkExec(launch.Args[0], launch.Args, attributes)
		if !errors.Is(err, syscall.ETXTBSY) || pause > 2*time.Second {
			return pid, err
		}
		time.Sleep(pause)
	}
}

// endStragglers kills and reaps whatever the program left running.
func (w *warden) endStragglers(leader int, exit *Exit) {
	killOrphans(leader)
	for {
		reaped, err := exit.reap(nil, unix.WNOHANG)
		if err != nil {
			return // No children are left.
		}
		if reaped == 0 {
			w.onMainThread(func() { w.killRun(leader) })
			time.Sleep(100 * time.Microsecond)
		}
	}
}

// reap waits for any child and adds its use to the run's.
func (e *Exit) reap(status *unix.WaitStatus, options int) (int, error) {
	for {
		var use unix.Rusage
		pid, err := unix.Wait4(-1, status, options, &use)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		e.CPU += time.Duration(use.Utime.Nano() + use.Stime.Nano())
		e.PeakResident = max(e.PeakResident, use.Maxrss*maxrssUnit)
		return pid, err
	}
}

func closeAll(files []int) {
	for _, file := range files {
		_ = unix.Close(file) // Nothing was written through it.
	}
}
