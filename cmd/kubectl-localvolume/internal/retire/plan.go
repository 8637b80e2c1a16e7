// Package retire removes PVs that Git no longer asks for, and recycles those that it still does.
//
// Each PV that is retired takes these steps, and each step can be repeated:
//
//  1. Record the retirement on the PV, and reserve it so that no claim can bind.
//  2. Make its temporary owner: a LocalVolume that is being deleted and selects its node.
//  3. Label the PV as the temporary owner's. Release it to erase it, or delete it to keep the data.
//  4. Wait until the diskmaker has removed the symlink and the PV.
//  5. Delete its device link, and its temporary owner.
//
// Until step 3 has released or deleted the PV, it can be handed back as it was.
// A PV whose disk is gone needs no diskmaker, and so no temporary owner.
package retire

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
)

// Mode says what becomes of the disks. It is the name of a flag.
type Mode string

// The modes of a retirement.
const (
	Erase    Mode = "erase"
	KeepData Mode = "keep-data"
	Gone     Mode = "gone"
)

// Request chooses the PVs that meet all of its fields. At least one must be set.
type Request struct {
	Owner cluster.Owner
	PVs   []string
	Node  string
	Mode  Mode
	// For is the claim that gets a recycled PV. Without one, the PV is erased.
	For types.NamespacedName
	// Timeout is how long the run waits. When it is up, the rest is left for a later run.
	Timeout time.Duration
}

func (r Request) chooses(pv string, owner cluster.Owner, nodeNames ...string) bool {
	return (len(r.PVs) == 0 || slices.Contains(r.PVs, pv)) &&
		(r.Owner == cluster.Owner{} || r.Owner == owner) &&
		(r.Node == "" || slices.Contains(nodeNames, r.Node))
}

// target is one PV of a plan.
type target struct {
	cluster.Retirement
	// disk is the PV as the plan saw it. It is nil if an earlier run has removed it.
	disk *cluster.Disk
	// begun is whether an earlier run has written anything for it.
	begun bool
	// spared says why the PV is handed back instead, if it is.
	spared string
	// exposed is whether a diskmaker may wipe the disk although it is said to be gone.
	exposed bool
	// overrides is set while the PV has the policy Retain that the plan showed, and that an erasure replaces.
	overrides bool
	// unlinks is whether --gone tries to remove the symlink, and linkStays why that is still there, if it is.
	unlinks   bool
	linkStays string
	// heirExists is whether the claim that gets a recycled PV exists, and obstacle why that cannot bind, if so.
	heirExists bool
	obstacle   string
	// steps is what this run has yet to do.
	steps []step
	// underway is whether this run has handed the PV over to its temporary owner, and late whether someone had deleted it by then.
	underway, late bool
	// outcome is set when nothing is left to do, and done if that is for a good reason.
	outcome string
	done    bool
}

// work is a retirement or a recycling.
type work struct {
	Request
	client  *cluster.Client
	targets []*target
	// wipes is the PVs that a reconcile on the targets' nodes erases, besides those retired with Erase.
	wipes []*cluster.Disk
}

// ErrClaimLeaving comes with a refusal that will pass by itself.
var ErrClaimLeaving = errors.New("the claim is being deleted, and goes once no pod uses it")

// NewPlan reads the cluster and changes nothing. Its error is a cluster.Refusal if the request is unsafe.
func NewPlan(ctx context.Context, c *cluster.Client, request Request) (*cluster.Plan, error) {
	s, err := c.Read(ctx)
	if err != nil {
		return nil, err
	}
	read := c.Reader(ctx)
	r := NewReviewer(read, s).start(request)
	r.client = c
	if r.names(read); read.Err != nil {
		return nil, read.Err
	}
	r.typos()
	r.all()
	switch {
	case r.passing > 0 && r.passing == len(r.refusal):
		return nil, fmt.Errorf("%w\n%w", r.refusal, ErrClaimLeaving)
	case len(r.refusal) > 0:
		return nil, r.refusal
	case len(r.targets) == 0:
		return &cluster.Plan{Text: fmt.Sprintf("Nothing to retire: no PV matches in %s.\n", c), Warnings: r.warnings}, nil
	}
	return &cluster.Plan{Text: r.text(), Warnings: r.warnings, Run: r.run}, nil
}

func choose(s *cluster.Snapshot, request Request) []*target {
	var targets []*target
	for _, d := range s.Own() {
		if !request.chooses(d.Name, d.Owner(), d.Node, d.Labels[corev1.LabelHostname]) {
			continue
		}
		t := &target{disk: d, Retirement: cluster.Retirement{PV: d.Name, UID: d.UID, Node: d.Node, Owner: d.Owner(), Claim: d.Spec.ClaimRef}}
		if i := slices.IndexFunc(s.TempOwners, func(h *cluster.Retirement) bool { return h.UID == d.UID }); i >= 0 {
			t.Claim, t.begun = s.TempOwners[i].Claim, true
		}
		if d.Retirement != nil {
			t.Claim, t.begun = d.Retirement.Claim, true
		}
		t.Mode, t.overrides = string(request.Mode), !d.Disposable()
		targets = append(targets, t)
	}
	for _, h := range s.TempOwners {
		exists := slices.ContainsFunc(s.Disks, func(d *cluster.Disk) bool { return d.UID == h.UID })
		names := []string{h.Node}
		if node := s.Nodes[h.Node]; node != nil {
			names = append(names, node.Labels[corev1.LabelHostname])
		}
		if !exists && request.chooses(h.PV, h.Owner, names...) {
			targets = append(targets, &target{Retirement: *h, begun: true})
		}
	}
	return targets
}
