package status

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/retire"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// The faults of a PV that does lead to its disk.
const (
	// shared is that another PV has the disk too.
	shared = "shared"
	// oldData is that its next claim would get the data of an earlier one.
	oldData = "old-data"
)

// addFaults lists the PVs that would fail a claim, and says where the cluster cannot show that.
func (r *Report) addFaults() {
	c := r.check
	var unseen []string
	r.Faulty = []Notice{}
	for _, d := range c.Own() {
		f := d.Fate
		n := Notice{PV: d.Name, Owner: d.Owner().String(), Node: d.Node, Fault: string(f.Outcome), Reason: f.Reason}
		switch {
		case !c.covers(d.Owner()) || d.Retirement != nil:
		case f.Faulty():
			if n.Remedy = f.Remedy(); d.Dangling || d.Unlinked {
				n.Reason += "; an event of the diskmaker says so, and counts until that is restarted"
			}
			r.Faulty = append(r.Faulty, n)
		case f.Shared != nil:
			n.Fault, n.Reason, n.Remedy = shared, f.Shared.String()+" too", survey.SharedRemedy
			r.Faulty = append(r.Faulty, n)
		case f.OffersOldData():
			n.Fault, n.Remedy = oldData, "if it has just been wiped, wait five minutes for discovery; otherwise, "+f.RecycleRemedy()
			r.Faulty = append(r.Faulty, n)
		case f.Unseen:
			unseen = append(unseen, d.Node)
		}
	}
	if len(unseen) > 0 {
		r.Notes = append(r.Notes, "On "+finding.Few(schemas.Sorted(unseen), 6)+", no discovery result shows every PV's disk, so a dead disk or old data can go unnoticed there.")
	}
	r.Notes = append(r.Notes, c.Survey.Hardware.Notes...)
}

// addNotices adds what does not bear on being ready. It lists every claim of the cluster, so a wait does it only at its end.
func (r *Report) addNotices(ctx context.Context, client *cluster.Client) error {
	s, options := r.check.Snapshot, r.check.Options
	// An account that sees one namespace, as the gate's does, can tell all but what the volumes of others list.
	read := client.Reader(ctx)
	reviewer := retire.NewReviewer(read, s)
	if err := read.Err; err != nil && !apierrors.IsForbidden(err) {
		return err
	} else if err != nil && len(options.Expect) == 0 {
		r.Notes = append(r.Notes, "Pending wipes and what retire would refuse were not fully checked, after this error: "+err.Error())
	}
	refusal := func(pv string, mode retire.Mode) string {
		if reasons := reviewer.Refusal(pv, mode); len(reasons) > 0 {
			return "retire --" + string(mode) + " refuses it for now: " + strings.TrimPrefix(reasons[0], pv+": ")
		}
		return ""
	}
	for i, n := range r.Faulty {
		if n.Fault != string(survey.Lost) {
			continue
		}
		if refused := refusal(n.PV, retire.Gone); refused != "" {
			r.Faulty[i].Remedy = refused + ". After that, " + n.Remedy
		}
	}
	leaving := map[types.UID]bool{}
	for _, claim := range reviewer.Claims {
		leaving[claim.UID] = claim.DeletionTimestamp != nil
	}
	resume := func(begun *cluster.Retirement) string {
		return "to finish, run: " + survey.RetireCommand(begun.PV, s.Namespace, begun.Mode)
	}
	r.Stranded, r.Released, r.DueForWipe, r.Mismatched, r.Retiring = []Notice{}, []Notice{}, []Notice{}, []Notice{}, []Notice{}
	for _, d := range s.Own() {
		if !options.covers(d.Owner()) {
			continue
		}
		note := func(list *[]Notice, reason, remedy string) {
			if reason != "" {
				*list = append(*list, Notice{PV: d.Name, Owner: d.Owner().String(), Node: d.Node, Reason: reason, Remedy: remedy})
			}
		}
		if d.Retirement != nil {
			note(&r.Retiring, resume(d.Retirement), "")
		} else if r.check.stranded(d.Fate) {
			reason := d.Fate.Reason
			if !d.Fate.Certain {
				reason = "probably, though " + reason
			}
			command := survey.RetireCommand(d.Name, s.Namespace, string(retire.KeepData))
			note(&r.Stranded, reason, cmp.Or(refusal(d.Name, retire.KeepData), "restore what is missing in Git, or run: "+command))
		}
		if ref := d.Spec.ClaimRef; ref != nil && d.Status.Phase == corev1.VolumeReleased && !d.Disposable() && !d.Leaving() && !d.Fate.Faulty() {
			note(&r.Released, "released by claim "+ref.Namespace+"/"+ref.Name, d.Fate.RecycleRemedy())
		}
		note(&r.DueForWipe, wipe(s, d, leaving), "")
		note(&r.Mismatched, mismatch(s, d), "")
	}
	for _, h := range s.TempOwners {
		if options.covers(h.Owner) && !slices.ContainsFunc(r.Retiring, func(n Notice) bool { return n.PV == h.PV }) {
			r.Retiring = append(r.Retiring, Notice{PV: h.PV, Owner: h.Owner.String(), Node: h.Node, Reason: resume(h)})
		}
	}
	return nil
}

// stranded reports whether the survey finds nothing that asks for a PV, and counting does not either.
func (c *check) stranded(f *survey.Fate) bool { return f.Outcome == survey.Strand && !c.counted[f] }

// wipe says when the PV's disk is erased. leaving is the claims that are being deleted.
func wipe(s *cluster.Snapshot, d *cluster.Disk, leaving map[types.UID]bool) string {
	if claim := d.Spec.ClaimRef; claim != nil && leaving[claim.UID] && d.Disposable() {
		return fmt.Sprintf("its claim %s/%s is being deleted; wiped once that is gone", claim.Namespace, claim.Name)
	}
	if d.WipePaused() {
		return "a retirement has paused its wipe; it is wiped if the retirement is called off, or is finished with --erase"
	}
	if !d.DueForWipe() {
		return ""
	}
	when := "once a diskmaker that knows its class works on its node"
	if d.Fate.Erased && s.NoDiskmaker(d.Node) == "" {
		when = "as soon as the diskmaker next works on its node"
	}
	if claim := d.Spec.ClaimRef; claim != nil {
		return fmt.Sprintf("released by claim %s/%s; wiped %s", claim.Namespace, claim.Name, when)
	}
	return "wiped " + when
}

// mismatch compares what was fixed when the PV was made with what its class says now.
func mismatch(s *cluster.Snapshot, d *cluster.Disk) string {
	var differences []string
	if config, ok := s.Configured[d.Spec.StorageClassName]; ok && d.Spec.VolumeMode != nil {
		if mode := cmp.Or(config.VolumeMode, corev1.PersistentVolumeFilesystem); mode != *d.Spec.VolumeMode {
			differences = append(differences, fmt.Sprintf("its mode is %s, its class's %s", *d.Spec.VolumeMode, mode))
		}
	}
	policy := d.Spec.PersistentVolumeReclaimPolicy
	if class := s.Classes[d.Spec.StorageClassName]; class != nil && class.ReclaimPolicy != nil && *class.ReclaimPolicy != policy {
		differences = append(differences, fmt.Sprintf("its reclaim policy is %s, its class's %s", policy, *class.ReclaimPolicy))
	}
	return strings.Join(differences, "; ")
}
