package controlplane

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// errExited marks a server that ended before it was ready, as one does when
// another process took its port first.
var errExited = errors.New("exited")

type process struct {
	cmd    *exec.Cmd
	log    string
	exited chan struct{}
}

// spawn starts a server of the control plane.
func (c *Cluster) spawn(name string, ready func() error, args ...string) error {
	return c.Serve(name, exec.Command(filepath.Join(c.bin, name), args...), ready)
}

// Serve starts a server that stops with the cluster, and waits until ready returns nil.
// Of the environment, the server gets only what cmd.Env names.
func (c *Cluster) Serve(name string, cmd *exec.Cmd, ready func() error) error {
	p := &process{cmd: cmd, log: filepath.Join(c.dir, name+".log"), exited: make(chan struct{})}
	log, err := os.Create(p.log)
	if err != nil {
		return err
	}
	defer log.Close()
	p.cmd.Stdout, p.cmd.Stderr = log, log
	// The user's proxies and ETCD_* settings must not reach the servers. They
	// are short-lived, so memory is cheaper than collecting it.
	p.cmd.Env = append(p.cmd.Env, "GOGC=400")
	p.cmd.SysProcAttr = dieWithParent()
	if err := p.cmd.Start(); err != nil {
		return err
	}
	c.processes = append(c.processes, p)
	go func() {
		_ = p.cmd.Wait()
		close(p.exited)
	}()

	deadline := time.After(Patience)
	for err := ready(); err != nil; err = ready() {
		select {
		case <-p.exited:
			return fmt.Errorf("%s %w:\n%s", name, errExited, p.tail())
		case <-deadline:
			return fmt.Errorf("%s is not ready after %s: %w\n%s", name, Patience, err, p.tail())
		case <-time.After(pollInterval):
		}
	}
	return nil
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}

func (p *process) tail() []byte {
	log, _ := os.ReadFile(p.log)
	return log[max(0, len(log)-4096):]
}

// Log returns what the server of that name has printed.
func (c *Cluster) Log(name string) string {
	log, _ := os.ReadFile(filepath.Join(c.dir, name+".log"))
	return string(log)
}

// Listening returns a check that a server accepts connections at an address.
func Listening(network, address string) func() error {
	return func() error {
		conn, err := net.Dial(network, address)
		if err != nil {
			return err
		}
		return conn.Close()
	}
}

// freePorts returns n distinct loopback ports that were free a moment ago.
func freePorts(n int) ([]int, error) {
	var ports []int
	for range n {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer l.Close()
		ports = append(ports, l.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}
