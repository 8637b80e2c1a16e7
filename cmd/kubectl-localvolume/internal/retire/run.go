package retire

import (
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

// Run carries the plan out. It returns what became of each PV, and whether all went as planned.
// When the time is up it leaves the rest for a later run.
func (p *Plan) Run(ctx context.Context, timeout time.Duration) (summary string, complete bool, err error) {
	deadline := time.Now().Add(timeout)
	pending := slices.Clone(p.targets)
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		if err := p.advanceAll(ctx, pending); err != nil {
			return "", false, fmt.Errorf("%w; run the same command again to go on", err)
		}
		pending = slices.DeleteFunc(pending, func(t *target) bool { return t.outcome != "" })
		if len(pending) == 0 || time.Now().After(deadline) {
			break
		}
		time.Sleep(pause)
	}
	var text strings.Builder
	for _, t := range p.targets {
		if t.outcome == "" {
			t.outcome = fmt.Sprintf("%s after %s; see kubectl describe pv %s, and run the same command again", wording[p.mode].late, timeout, shellescape.Quote(t.PV))
		}
		fmt.Fprintf(&text, "%s: %s\n", t.PV, t.outcome)
	}
	return text.String(), !slices.ContainsFunc(p.targets, func(t *target) bool { return !t.done }), nil
}

// advanceAll takes the PVs as far as they can go now. They go in step, so that all
// are reserved before the first temporary owner wakes a diskmaker.
func (p *Plan) advanceAll(ctx context.Context, targets []*target) error {
	for len(targets) > 0 {
		var moving []*target
		for _, t := range targets {
			switch err := p.advance(ctx, t); {
			case errors.Is(err, errWait):
			case err != nil:
				return err
			case t.outcome == "":
				moving = append(moving, t)
			}
		}
		targets = moving
	}
	return nil
}

// advance takes a PV's next step.
func (p *Plan) advance(ctx context.Context, t *target) error {
	if t.disk == nil {
		return p.finish(ctx, t, "removed by an earlier run with --"+t.Mode, Mode(t.Mode) == p.mode)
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
	case !t.underway && !committed(t.disk) && p.mode != Gone:
		return p.finish(ctx, t, "removed by something else, so its symlink "+t.disk.Path()+" may remain, and its data too", false)
	case p.mode == Erase && (t.late || t.disk.Terminating() && !released(t.disk)):
		return p.finish(ctx, t, "removed; it was already being deleted, so a wipe is not certain", false)
	case t.exposed:
		return p.finish(ctx, t, "removed; the diskmaker may have wiped its disk, if that still works", true)
	}
	return p.finish(ctx, t, wording[p.mode].outcome, true)
}

type step func(context.Context, *target) error

func (p *Plan) steps() []step {
	switch p.mode {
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
func (p *Plan) finish(ctx context.Context, t *target, outcome string, done bool) error {
	if err := p.unlink(ctx, t); err != nil {
		return err
	}
	if t.outcome, t.done = outcome, done; t.linkStays != "" {
		t.outcome += "; " + t.leftover()
	}
	return p.removeTempOwner(ctx, t)
}

// unlink deletes the PV's device link, unless the disk has a new PV, which has the same name.
func (p *Plan) unlink(ctx context.Context, t *target) error {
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
