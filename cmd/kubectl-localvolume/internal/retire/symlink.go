package retire

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/nodepod"
	"github.com/lvrender/lvrender/schemas"
)

const symlinkRoot = schemas.SymlinkDir + "/"

// removeIfDangling is a script that removes its argument if that is a symlink and leads nowhere. Only the node can tell that.
const removeIfDangling = `if [ -e "$1" ]; then echo "it still leads to $(readlink -f "$1")"; exit 1; fi
if [ -L "$1" ]; then rm "$1"; fi`

// symlink decides whether --gone tries to remove a PV's symlink, which no diskmaker does in that mode.
func (r *review) symlink(t *target) {
	link := t.disk.Path()
	switch {
	case r.Nodes[t.Node] == nil:
		return
	case link != path.Clean(link) || !strings.HasPrefix(link, symlinkRoot):
		t.linkStays = "it is not under " + symlinkRoot
	case len(r.forced(t)) > 0:
		t.linkStays = "it alone keeps force wipe from the disk, should that come back"
	default:
		t.linkStays = r.Down(t.Node)
	}
	if t.unlinks = t.linkStays == ""; t.unlinks {
		t.linkStays = "the PV went before it could be checked"
		r.warn("%s: a short-lived privileged pod on node %s removes the symlink %s if that leads nowhere", t.PV, t.Node, link)
	} else {
		r.warn("%s: %s", t.PV, t.leftover())
	}
}

// leftover says why the symlink stays, and how to remove it.
func (t *target) leftover() string {
	return fmt.Sprintf("its symlink stays (%s); once the disk is out for good, run on node %s: rm %s", t.linkStays, t.Node, shellescape.Quote(t.disk.Path()))
}

// removeSymlink comes before the PV is deleted, since nothing would tell a later run of the symlink.
// A failure does not hold the retirement up: the PV of a dead disk does more harm than its symlink.
func (p *work) removeSymlink(ctx context.Context, t *target) error {
	if !t.unlinks {
		return nil
	}
	if err := p.checked(ctx, t, func(*cluster.Disk, *cluster.Object) error { return nil }); err != nil {
		return err
	}
	runner, err := nodepod.New(ctx, p.client, "")
	if err == nil {
		_, err = runner.Run(ctx, nodepod.Command{Node: t.Node, Args: []string{"sh", "-c", removeIfDangling, "sh", t.disk.Path()}, Writes: true})
	}
	switch refusal, refused := errors.AsType[cluster.Refusal](err); {
	case errors.Is(err, nodepod.ErrInterrupted):
		return err
	case refused:
		t.linkStays = refusal[0]
	case err != nil:
		t.linkStays = err.Error()
	default:
		t.linkStays = ""
	}
	return nil
}
