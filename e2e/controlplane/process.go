package controlplane

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// Eventually waits for what a server does in the background. The limit suits a busy machine.
func Eventually(t *testing.T, attempt func() error) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for err := attempt(); err != nil; err = attempt() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, data, 0o600))
	return path
}

// freePorts holds each port until it has them all, so that they differ.
func freePorts(t *testing.T, count int) []int {
	t.Helper()
	ports := make([]int, count)
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		defer func() { _ = listener.Close() }()
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return ports
}

type process struct {
	log    string
	exited chan struct{}
	stop   func()
}

func startProcess(t *testing.T, program string, arguments ...string) *process {
	t.Helper()
	// A test that times out runs no cleanup, so the process must end just before that.
	deadline, limited := t.Deadline()
	if !limited {
		deadline = time.Now().Add(24 * time.Hour)
	}
	ctx, kill := context.WithDeadline(context.Background(), deadline.Add(-2*time.Second))
	p := &process{log: filepath.Join(t.TempDir(), filepath.Base(program)+".log"), exited: make(chan struct{})}
	p.stop = sync.OnceFunc(func() { kill(); <-p.exited })
	log, err := os.Create(p.log)
	check(t, err)
	defer func() { _ = log.Close() }()
	command := exec.CommandContext(ctx, program, arguments...)
	command.Env, command.Stdout, command.Stderr = []string{}, log, log
	check(t, command.Start())
	go func() {
		_ = command.Wait() // it is killed, or else requireRunning shows its log
		close(p.exited)
	}()
	t.Cleanup(p.stop)
	return p
}

func (p *process) requireRunning(t *testing.T) {
	t.Helper()
	select {
	case <-p.exited:
		log, err := os.ReadFile(p.log)
		check(t, err)
		t.Fatalf("%s ends with:\n%s", filepath.Base(p.log), log[max(0, len(log)-2000):])
	default:
	}
}
