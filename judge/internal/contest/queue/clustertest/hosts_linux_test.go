package clustertest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/clitest"
)

const bridge = "bridge0"

// makeBridge refuses to run among a machine's real interfaces.
func makeBridge(t *testing.T) {
	interfaces, err := net.Interfaces()
	testkit.Must(t, err)
	if slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 }) {
		t.Fatal("this is no new network namespace; run .ci/cluster")
	}
	ip(t, exec.Command, "link set lo up", "link add "+bridge+" type bridge",
		"address add 10.0.0.254/24 dev "+bridge, "link set "+bridge+" up")
}

func ip(t testing.TB, command func(string, ...string) *exec.Cmd, lines ...string) {
	t.Helper()
	batch := command("ip", "-batch", "-")
	batch.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	if output, err := batch.CombinedOutput(); err != nil {
		t.Fatalf("ip %q: %v\n%s", lines, err, output)
	}
}

// host is a network namespace with a link to the bridge, and one program.
type host struct {
	*clitest.User
	kind, name, address string
	// namespace is the id of a process that keeps it.
	namespace string
	// program returns the call that starts it.
	program func() *exec.Cmd

	process         *os.Process
	ended           chan struct{}
	isKilled, isCut bool
}

func newHost(t *testing.T, kind string, number int, have testkit.Files) *host {
	keeper := exec.Command("sleep", "infinity")
	keeper.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	testkit.Must(t, keeper.Start())
	t.Cleanup(func() { _, _ = keeper.Process.Kill(), keeper.Wait() })
	h := &host{
		User: clitest.NewUser(t, have), kind: kind, name: fmt.Sprint(kind, number),
		address: fmt.Sprint("10.0.0.", number), namespace: strconv.Itoa(keeper.Process.Pid),
	}
	ip(t, exec.Command, "link add "+h.name+" type veth peer name eth0 netns "+h.namespace,
		"link set "+h.name+" master "+bridge+" up")
	ip(t, h.inside, "link set lo up", "address add "+h.address+"/24 dev eth0", "link set eth0 up")
	t.Cleanup(h.kill)
	return h
}

// addFrontDoor gives the host a second link, which no cut touches, and returns its address there.
func (h *host) addFrontDoor() string {
	ip(h, exec.Command, "link add front type veth peer name eth1 netns "+h.namespace,
		"address add 10.0.1.254/24 dev front", "link set front up")
	ip(h, h.inside, "address add 10.0.1.1/24 dev eth1", "link set eth1 up")
	return "10.0.1.1"
}

func (h *host) inside(program string, args ...string) *exec.Cmd {
	return exec.Command("nsenter", slices.Concat([]string{"--net", "--target", h.namespace, program}, args)...)
}

// start appends what the program prints to the file "log".
func (h *host) start() {
	program := h.program()
	command := h.inside(program.Path, program.Args[1:]...)
	command.Dir, command.Env = h.Dir, program.Env
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	log, err := os.OpenFile(h.Dir+"/log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	testkit.Must(h, err)
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	testkit.Must(h, command.Start())
	ended := make(chan struct{})
	go func() {
		_ = command.Wait()
		close(ended)
	}()
	h.process, h.ended, h.isKilled = command.Process, ended, false
}

func (h *host) hasEnded() bool {
	select {
	case <-h.ended:
		return true
	default:
		return false
	}
}

func (h *host) kill() {
	if h.process != nil {
		_ = h.process.Kill() // It may have ended.
		<-h.ended
	}
	h.isKilled = true
}

func (h *host) cut() {
	ip(h, exec.Command, "link set "+h.name+" down")
	h.isCut = true
}

func (h *host) isSound() bool { return !h.isKilled && !h.isCut }

func (h *host) mend() {
	if h.isCut {
		ip(h, exec.Command, "link set "+h.name+" up")
		h.isCut = false
	}
	if h.isKilled {
		h.start()
	}
}

func (h *host) endOfLog() string {
	log := h.Read("log")
	return fmt.Sprintf("-- %s\n%s", h.name, log[max(0, len(log)-2500):])
}
