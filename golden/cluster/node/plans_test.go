//go:build node

package node

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/node/compare"
)

// The labels that name a PV's owner.
const (
	ownerKind = "storage.openshift.com/owner-kind"
	ownerName = "storage.openshift.com/owner-name"
)

// tally counts what was compared, by a description such as "commits".
type tally map[string]int

func (s *site) testPlans(t *testing.T) {
	seed, histories := setting(t, "LVRENDER_NODE_SEED", 1), setting(t, "LVRENDER_NODE_HISTORIES", 7)
	s.discover(t)
	counts := tally{}

	for _, history := range chosenHistories() {
		t.Run(history.name, func(t *testing.T) {
			defer s.reset(t)
			for _, resources := range history.commits {
				in := s.input(resources...).yaml(t)
				s.tallyPlans(t, in, controlplane.Render(t, in), counts)
			}
			for _, shown := range history.shows {
				if counts[t.Name()+shown] == 0 {
					t.Errorf("no %s was compared", shown)
				}
			}
		})
	}
	for n := range histories {
		t.Run(fmt.Sprintf("seed-%d-history-%d", seed, n), func(t *testing.T) {
			defer s.reset(t)
			d := dice{Rand: rand.New(rand.NewPCG(seed, n)), devices: s.devices, exclusions: s.release >= "4.22"}
			resources := s.commit(t, counts, d.first)
			for i := range d.IntN(3) {
				resources = s.commit(t, counts, func() []any { return d.next(resources, fmt.Sprint("added-", i)) })
			}
		})
	}
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		if !strings.HasPrefix(what, t.Name()) {
			t.Logf("%5d %s", counts[what], what)
		}
	}
}

func setting(t *testing.T, variable string, fallback uint64) uint64 {
	t.Helper()
	value, err := strconv.ParseUint(cmp.Or(os.Getenv(variable), fmt.Sprint(fallback)), 10, 64)
	if err != nil {
		t.Fatalf("%s must be a whole number: %v", variable, err)
	}
	return value
}

// commit draws resources until lvrender accepts them, which it does not if two
// classes list one path, and compares their plans.
func (s *site) commit(t *testing.T, counts tally, draw func() []any) []any {
	t.Helper()
	for {
		resources := draw()
		in := s.input(resources...).yaml(t)
		rendered := controlplane.Lvrender(t, in, "render", "-")
		if !strings.Contains(rendered.Stderr, "[device-conflict]") && !strings.Contains(rendered.Stderr, "[class-conflict]") {
			s.tallyPlans(t, in, rendered.Must(t), counts)
			return resources
		}
		counts["inputs drawn again, since lvrender refused them"]++
	}
}

// tallyPlans compares the plans of one commit, and counts their rows. A disagreement ends the history.
func (s *site) tallyPlans(t *testing.T, in, manifests string, counts tally) {
	t.Helper()
	inventories := s.inventories(t, in)
	s.comparePlans(t, in, manifests, inventories)
	if t.Failed() {
		t.FailNow()
	}
	counts["commits"]++
	for _, inventory := range inventories {
		counts["plans"]++
		for _, row := range inventory.rows {
			what := map[bool]string{true: "certain ", false: "uncertain "}[row.Certain] + row.Outcome
			counts[fmt.Sprintf("rows from %s: %s", inventory.name, what)]++
			if inventory.complete {
				counts[t.Name()+what+" of "+s.device(t, row.Device).Type]++
			}
		}
	}
}

// comparePlans syncs an input, gives each inventory its plan, and holds each plan against the node.
func (s *site) comparePlans(t *testing.T, in, manifests string, inventories []inventory) {
	t.Helper()
	oldPVs, had := s.pvs(t), s.signatures(t, s.devices)
	s.syncFully(t, manifests)
	fates, faults := s.fates(t, oldPVs, had)
	for i := range inventories {
		inventory := &inventories[i]
		inventory.rows = s.plan(t, in, inventory.dir)
		for _, disagreement := range compare.Disagreements(inventory.rows, fates, faults...) {
			t.Errorf("from %s: %s", inventory.dir, disagreement)
		}
	}
}

// plan returns the rows of a plan, each with the kernel's name for its device.
func (s *site) plan(t *testing.T, in, hardware string) []compare.Row {
	t.Helper()
	var plan compare.Plan
	must(t, json.Unmarshal([]byte(controlplane.Lvrender(t, in, "plan", "-", "--hardware", hardware, "--format", "json").Must(t)), &plan))
	return plan.Rows(func(path string) string {
		if found := slices.IndexFunc(s.devices, func(d blockDevice) bool { return slices.Contains(d.paths, path) }); found >= 0 {
			return s.devices[found].Name
		}
		return path
	})
}

// fates reads from the cluster, the symlinks and the disks what a sync has done to each device,
// and which of the diskmaker's PVs do not lead to their data.
func (s *site) fates(t *testing.T, oldPVs []corev1.PersistentVolume, had map[string]string) (map[string]compare.Fate, []compare.Fault) {
	t.Helper()
	pvs, has := s.pvs(t), s.signatures(t, s.devices)
	fates := map[string]compare.Fate{}
	var wiped []blockDevice
	for _, d := range s.devices {
		fates[d.Name] = compare.Fate{Had: had[d.Name], Has: has[d.Name]}
		if had[d.Name] != has[d.Name] {
			wiped = append(wiped, d)
		}
	}
	if len(wiped) > 0 {
		s.refreshUdev(t, wiped)
	}
	symlinks := slices.Collect(maps.Values(s.homes))
	for _, pv := range pvs {
		symlinks = append(symlinks, pv.Spec.Local.Path)
	}
	targets, survivors := s.resolve(t, symlinks), 0
	var faults []compare.Fault
	for _, pv := range pvs {
		seen := compare.PV{
			Name:     pv.Name,
			Object:   pv.Labels[ownerKind] + "/" + pv.Labels[ownerName],
			Class:    pv.Spec.StorageClassName,
			Capacity: pv.Spec.Capacity.Storage().String(),
		}
		if home, known := s.homes[pv.UID]; known && targets[home] != targets[pv.Spec.Local.Path] {
			fault := compare.Fault{PV: seen}
			if _, there := fates[targets[home]]; there {
				fault.Home = targets[home]
			}
			faults = append(faults, fault)
			survivors++
			continue
		}
		fate := fates[targets[pv.Spec.Local.Path]]
		if slices.ContainsFunc(oldPVs, func(old corev1.PersistentVolume) bool { return old.UID == pv.UID }) {
			fate.Old = append(fate.Old, seen)
			survivors++
		} else {
			fate.New = append(fate.New, seen)
		}
		fates[targets[pv.Spec.Local.Path]] = fate
	}
	if survivors != len(oldPVs) {
		t.Errorf("the sync has removed %d PVs", len(oldPVs)-survivors)
	}
	return fates, faults
}
