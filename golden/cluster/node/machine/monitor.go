package machine

import (
	"encoding/json"
	"fmt"
	"net"
	"strings"
	"testing"
)

// monitorAddress is where QEMU takes orders. It is free for the same reason as [sshPort].
const monitorAddress = "127.0.0.1:2223"

// monitor runs a command of QEMU's monitor, which must succeed.
func monitor(t *testing.T, command string) {
	t.Helper()
	connection, err := net.Dial("tcp", monitorAddress)
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	const request = `{"execute": "qmp_capabilities"} {"execute": "human-monitor-command", "arguments": {"command-line": %q}, "id": "ours"}`
	if _, err := fmt.Fprintf(connection, request, command); err != nil {
		t.Fatal(err)
	}
	// A greeting and events come too.
	var reply struct {
		ID            string
		Return, Error json.RawMessage
	}
	for replies := json.NewDecoder(connection); reply.ID == ""; {
		if err := replies.Decode(&reply); err != nil {
			t.Fatal(err)
		}
	}
	if said := string(reply.Return); reply.Error != nil || said != `""` && !strings.HasPrefix(said, `"OK`) {
		t.Fatalf("QEMU refuses %q: %s%s", command, reply.Error, said)
	}
}
