package retire

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
)

// errWait means that a PV waits for the PV controller or the diskmaker.
var errWait = errors.New("waiting")

// spare is the error that stops the retirement of one PV, which then goes back to its owner. Its text is the reason.
type spare string

func (s spare) Error() string { return string(s) }

// run carries the plan out. The PVs go in step, so that all are reserved before the first temporary owner wakes a diskmaker.
func (p *work) run(ctx context.Context) (o cluster.Outcome, err error) {
	deadline, pending := time.Now().Add(p.Timeout), slices.Clone(p.targets)
	for pause := 100 * time.Millisecond; len(pending) > 0; {
		moving := false
		for _, t := range pending {
			err := p.advance(ctx, t)
			if err != nil && !errors.Is(err, errWait) {
				return o, fmt.Errorf("%w; run the same command again to go on", err)
			}
			moving = moving || err == nil && t.outcome == ""
		}
		pending = slices.DeleteFunc(pending, func(t *target) bool { return t.outcome != "" })
		if !moving && len(pending) > 0 {
			if time.Now().After(deadline) {
				break
			}
			time.Sleep(pause)
			pause = min(2*pause, 2*time.Second)
		}
	}
	var summary strings.Builder
	for _, t := range p.targets {
		late := fmt.Sprintf("%s after %s; see kubectl describe pv %s, and run the same command again", wording[p.Mode].late, p.Timeout, shellescape.Quote(t.PV))
		fmt.Fprintln(&summary, t.PV+":", cmp.Or(t.outcome, late))
	}
	return cluster.Outcome{Summary: summary.String(), Complete: !slices.ContainsFunc(p.targets, func(t *target) bool { return !t.done })}, nil
}

// advance takes a PV's next step.
func (p *work) advance(ctx context.Context, t *target) error {
	if t.disk == nil {
		return p.finish(ctx, t, "removed by an earlier run with --"+t.Mode, Mode(t.Mode) == p.Mode)
	}
	if t.spared != "" {
		return p.handBack(ctx, t)
	}
	if t.steps == nil {
		t.steps = p.steps()
	}
	err := t.steps[0](ctx, t)
	if err == nil {
		// The last step never succeeds: it ends when the PV is gone, or sets the outcome.
		t.steps = t.steps[1:]
		return nil
	}
	if reason, ok := errors.AsType[spare](err); ok {
		t.spared = string(reason)
		return p.handBack(ctx, t)
	}
	switch {
	case !errors.Is(err, cluster.ErrGone):
		return err
	case !t.underway && !committed(t.disk) && p.Mode != Gone:
		return p.finish(ctx, t, "removed by something else, so its symlink "+t.disk.Path()+" may remain, and its data too", false)
	case p.Mode == Erase && (t.late || t.disk.Terminating() && !released(t.disk)):
		return p.finish(ctx, t, "removed; it was already being deleted, so a wipe is not certain", false)
	case t.exposed:
		return p.finish(ctx, t, "removed; the diskmaker may have wiped its disk, if that still works", true)
	}
	return p.finish(ctx, t, wording[p.Mode].outcome, true)
}

type step func(context.Context, *target) error

func (p *work) steps() []step {
	switch p.Mode {
	case renew:
		return []step{p.wipe, p.awaitSuccessor}
	case rebind:
		return []step{p.promise, p.awaitClaim}
	case Erase:
		return []step{p.reserve, p.settle, p.makeTempOwner, p.handOver, p.await}
	case KeepData:
		return []step{p.reserve, p.settle, p.makeTempOwner, p.handOver, p.remove, p.await}
	default:
		// Nothing would tell a later run of a leftover device link, so that goes before the PV.
		return []step{p.reserve, p.removeTempOwner, p.unlink, p.removeSymlink, p.remove, p.unfinalize, p.await}
	}
}

// finish removes what a PV leaves behind. The temporary owner goes last, since a later run finds the rest by it.
func (p *work) finish(ctx context.Context, t *target, outcome string, done bool) error {
	if err := p.unlink(ctx, t); err != nil {
		return err
	}
	if t.outcome, t.done = outcome, done; t.linkStays != "" {
		t.outcome += "; " + t.leftover()
	}
	return p.removeTempOwner(ctx, t)
}

// unlink deletes the PV's device link, unless the disk has a new PV, which has the same name.
func (p *work) unlink(ctx context.Context, t *target) error {
	link, err := p.client.Get(ctx, cluster.Links, t.PV)
	if link == nil {
		return err
	}
	return cluster.UnlessGone(p.client.Guarded(ctx, cluster.Links, link, func(link *cluster.Object) error {
		if pv, err := p.client.Get(ctx, cluster.PVs, t.PV); err != nil || pv != nil && pv.GetUID() != t.UID {
			return err
		}
		return p.client.Delete(ctx, cluster.Links, link)
	}))
}
