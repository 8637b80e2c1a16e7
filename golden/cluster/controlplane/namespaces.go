package controlplane

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"slices"
)

// Confined prepares an unshare(1) whose mounts and processes end with it, and
// which ends with this process.
func Confined(ctx context.Context, args ...string) *exec.Cmd {
	prefix := []string{"--pdeathsig=KILL", "unshare", "--mount", "--mount-proc", "--pid", "--fork", "--kill-child"}
	return exec.CommandContext(ctx, "setpriv", append(prefix, args...)...)
}

// RaiseLoopback starts the network of a new namespace. It refuses a namespace
// that is in use: only in a new one is every interface down.
func RaiseLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 }) {
		return errors.New("this network namespace is in use; let TestMain make a new one, and start its network only once")
	}
	if out, err := exec.Command("ip", "link", "set", "lo", "up").CombinedOutput(); err != nil {
		return fmt.Errorf("raising loopback: %w\n%s", err, out)
	}
	return nil
}
