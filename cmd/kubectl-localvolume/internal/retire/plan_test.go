package retire_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/survey"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/retire"
)

type modes = []retire.Mode

var (
	every     = modes{retire.Erase, retire.KeepData, retire.Gone}
	erase     = modes{retire.Erase}
	keepData  = modes{retire.KeepData}
	gone      = modes{retire.Gone}
	needsNode = modes{retire.Erase, retire.KeepData}
)

// logical makes the PV a that of a logical volume.
const logical = "{metadata: {annotations: {storage.openshift.com/device-name: dm-1, storage.openshift.com/device-id: dm-name-vg-a}}, spec: {local: {path: /mnt/local-storage/fast/dm-name-vg-a}}}"

// formatted shows the disk of the PV a with a filesystem.
var formatted = clustertest.Discovery("n1", clustertest.Device("sda", "wwn-a", `""`, "xfs", "Available", "NotAvailable"))

func pool(filters string) string {
	return clustertest.Set("pool", "deviceInclusionSpec: {"+filters+"}")
}

func patched(patches ...string) state { return state{a: patches} }
func with(objects ...string) state    { return state{add: objects} }

func changed(title, patch string) state { return state{patch: map[string]string{title: patch}} }

// Each case is refused in its modes for that one reason, and accepted in the others.
func TestRefusals(t *testing.T) {
	const byPath = "/dev/disk/by-path/slot-1"
	for name, c := range map[string]struct {
		state
		in     modes
		reason string
	}{
		"nothing is wrong": {},

		"bound":                          {patched(bound), every, "it is Bound to claim shop/data"},
		"bound with no claimRef":         {patched("status: {phase: Bound}"), every, "it is Bound"},
		"reserved by name":               {patched("spec: {claimRef: {namespace: shop, name: later}}"), every, "it is reserved for claim shop/later"},
		"reserved by name, yet Released": {patched(retained, "{spec: {claimRef: {namespace: shop, name: later}}, status: {phase: Released}}"), every, "it is reserved for claim shop/later"},
		"halfway bound":                  {patched(bound, "status: {phase: Available}"), every, "it is reserved for claim shop/data"},
		"reserved under our name":        {patched("spec: {claimRef: {namespace: shop, name: retire-uid-a}}"), every, "it is reserved for claim shop/retire-uid-a"},
		"a claim asks for it":            {state{add: []string{claim}, patch: map[string]string{"PersistentVolumeClaim/data": "spec: {volumeName: a}"}}, every, "it is reserved for claim shop/data"},
		"a claim asks for another":       {state: state{add: []string{claim}, patch: map[string]string{"PersistentVolumeClaim/data": "spec: {volumeName: b}"}}},
		"Released, but the claim exists": {state{a: []string{released}, add: []string{claim}}, every, "it is reserved for claim shop/data"},

		"deleted under Retain":        {patched(released, retained, deleting), erase, "already being deleted"},
		"Released with Delete":        {patched(released), keepData, "due to be wiped"},
		"Available and being deleted": {patched(deleting), erase, "it is already being deleted"},
		"Released and being deleted":  {patched(released, deleting), keepData, "due to be wiped"},
		"Failed":                      {patched(released, "status: {phase: Failed}"), needsNode, "its phase is Failed"},
		"--erase has released it":     {patched(begun, handedOver, wiping), keepData, "the wipe may have begun"},
		"relabelled by someone":       {patched(begun, "metadata: {labels: {storage.openshift.com/owner-name: logs}}"), every, "its labels have been changed from LocalVolume/db to LocalVolume/logs"},
		"called off while paused":     {state{a: []string{paused}, add: []string{lists("db", "/dev/disk/by-id/wwn-a")}}, modes{retire.KeepData, retire.Gone}, "would be handed back Released"},
		"used and Released meanwhile": {patched(begun, released), modes{retire.KeepData, retire.Gone}, "would be handed back Released"},

		"listed by its id":          {with(lists("db", "/dev/disk/by-id/wwn-a")), every, "LocalVolume/db still lists /dev/disk/by-id/wwn-a for node n1"},
		"listed by its kernel name": {with(lists("db", "/dev/sda")), every, "LocalVolume/db still lists /dev/sda"},
		"listed by another id":      {with(lists("db", "/dev/disk/by-id/scsi-1"), link("a", "/dev/disk/by-id/scsi-1")), every, "still lists /dev/disk/by-id/scsi-1"},
		"listed by another volume":  {with(lists("new", "/dev/disk/by-id/wwn-a")), every, "LocalVolume/new still lists"},
		"listed in another namespace": {
			with(elsewhere(lists("new", "/dev/disk/by-id/wwn-a")), clustertest.Manager("other", "")), every, "LocalVolume/new in namespace other still lists",
		},
		"listed in a namespace with no diskmaker":             {state: with(elsewhere(lists("new", "/dev/disk/by-id/wwn-a")))},
		"listed in a namespace whose diskmaker is not nearby": {state: with(elsewhere(lists("new", "/dev/disk/by-id/wwn-a")), clustertest.Manager("other", "nodeSelector: {zone: far}"))},
		"listed for another node":                             {state: state{add: []string{lists("db", "/dev/sda")}, patch: map[string]string{"LocalVolume/db": onN2}}},
		"listed by a volume that is being deleted": {state: state{add: []string{lists("db", "/dev/sda")}, patch: map[string]string{
			"LocalVolume/db": "metadata: {finalizers: [x], deletionTimestamp: 2026-01-01T00:00:00Z}",
		}}},
		"another disk is listed":             {state: with(lists("db", "/dev/disk/by-id/wwn-b"))},
		"a by-path name that no PV has":      {with(lists("db", "/dev/disk/by-id/wwn-b, "+byPath)), every, byPath},
		"a by-path name that another PV has": {state: with(lists("db", byPath))},
		"two by-path names and one other PV": {with(lists("db", byPath+", /dev/disk/by-path/slot-2")), every, "may be this disk"},

		"force wipe of an unknown id":         {with(forces("/dev/disk/by-id/scsi-1")), keepData, "LocalVolume/new has force wipe for /dev/disk/by-id/scsi-1"},
		"force wipe of a by-path name":        {with(forces(byPath), link("a", "/dev/disk/by-id/wwn-a")), keepData, "has force wipe for " + byPath},
		"force wipe of an id that is not its": {state: with(forces("/dev/disk/by-id/scsi-1"), link("a", "/dev/disk/by-id/wwn-a"))},
		"force wipe of another PV's disk":     {state: with(forces("/dev/disk/by-id/wwn-b"))},
		"an unknown id with no force wipe":    {state: with(lists("new", "/dev/disk/by-id/scsi-1"))},

		"its set's logical volume":        {state{a: []string{ofSet, logical}, add: []string{pool("deviceTypes: [lvm]")}}, keepData, "LocalVolumeSet/pool would take the disk back, since the diskmaker sees no filesystem on a logical volume"},
		"its set now takes only disks":    {state: state{a: []string{ofSet, logical}, add: []string{pool("deviceTypes: [disk]")}}},
		"its set now takes larger ones":   {state: state{a: []string{ofSet, logical}, add: []string{pool("deviceTypes: [lvm], minSize: 1Ti")}}},
		"its set is full without it":      {state: state{a: []string{ofSet, logical}, add: []string{clustertest.Set("pool", "maxDeviceCount: 1, deviceInclusionSpec: {deviceTypes: [lvm]}")}}},
		"another set's logical volume":    {state{a: []string{logical}, add: []string{pool("deviceTypes: [lvm]"), clustertest.Discovery("n1", clustertest.Device("dm-1", "dm-name-vg-a", "type: disk", "type: lvm"))}}, keepData, "would take the disk back"},
		"a set matches the raw disk":      {with(pool(""), clustertest.Discovery("n1", clustertest.Device("sda", "wwn-a"))), keepData, "would take the disk back, since discovery shows no filesystem"},
		"a set skips the formatted disk":  {state: with(pool(""), formatted)},
		"too late to keep it from a set":  {state{a: []string{logical, begun, handedOver, deleting}, add: []string{pool("deviceTypes: [lvm]"), clustertest.Discovery("n1", clustertest.Device("dm-1", "dm-name-vg-a", "type: disk", "type: lvm"))}}, erase, "already being deleted"},
		"listed by its name since a boot": {with(lists("db", "/dev/sdz"), clustertest.Discovery("n1", clustertest.Device("sdz", "wwn-a"))), every, "still lists /dev/sdz"},

		"lost":                   {with(link("a", "/dev/disk/by-id/wwn-a"), clustertest.Discovery("n1")), erase, "it is lost"},
		"lost, and still listed": {with(link("a", "/dev/disk/by-id/wwn-a"), clustertest.Discovery("n1"), lists("db", "/dev/disk/by-id/wwn-a")), needsNode, "still lists"},

		"class not configured": {patched("spec: {storageClassName: old}"), needsNode, "its class old is missing from ConfigMap/local-provisioner"},
		"no diskmaker pod":     {changed("Pod/diskmaker-n1", ""), needsNode, "node n1 has no ready diskmaker"},
		"diskmaker not ready":  {changed("Pod/diskmaker-n1", "status: null"), needsNode, "node n1 has no ready diskmaker"},
		"node not ready":       {changed("Node/n1", "status: {conditions: [{type: Ready, status: Unknown}]}"), needsNode, "the node is not ready"},
		"node gone":            {changed("Node/n1", ""), needsNode, "the node is not in the cluster"},
		"made by another node": {patched("metadata: {annotations: {pv.kubernetes.io/provisioned-by: local-volume-provisioner-old}}"), needsNode, "the diskmaker of node n1 did not make it"},

		"operator's Subscription": {with(clustertest.Namespaced("operators.coreos.com/v1alpha1", "Subscription", "lso", "spec: {name: local-storage-operator}")), every, "the operator is running"},
		"operator's Deployment":   {with(clustertest.Namespaced("apps/v1", "Deployment", "local-storage-operator", "spec: {replicas: 1}")), every, "the operator is running"},
		"operator scaled to zero": {state: with(clustertest.Namespaced("apps/v1", "Deployment", "local-storage-operator", "spec: {replicas: 0}"))},

		"of another namespace": {patched("metadata: {labels: {storage.openshift.com/owner-namespace: other}}"), every, "the other arguments rule out"},
		"not a diskmaker's":    {patched("metadata: {labels: null}"), every, "no diskmaker made it"},
		"not a local PV":       {patched("spec: {local: null}"), every, "no diskmaker made it"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.state)
			for _, mode := range every {
				plan, text := s.plan(onlyA(mode))
				if want := slices.Contains(c.in, mode); (plan == nil) != want || want && !strings.Contains(text, c.reason) {
					t.Errorf("--%s: refused must be %t, for %q; got\n%s", mode, want, c.reason, text)
				}
			}
		})
	}
}

// Each case is said in its modes, and in no other that accepts the plan.
func TestWarnings(t *testing.T) {
	const alsoWipes = `can also WIPE these Released PVs:\n  `
	for name, c := range map[string]struct {
		state
		in      modes
		pattern string
	}{
		"a Released PV on the node":      {changed("PersistentVolume/b", released), every, alsoWipes + "b "},
		"a Released PV on another node":  {changed("PersistentVolume/c", released), nil, "WIPE"},
		"a Released PV that is retained": {state{a: []string{released, retained}}, nil, "WIPE"},
		"a Released PV of an unknown class": {
			changed("PersistentVolume/b", "{spec: {storageClassName: old, claimRef: {name: data, uid: u}}, status: {phase: Released}}"), nil, "WIPE",
		},
		"a Released PV and no diskmaker":      {state{a: []string{released}, patch: map[string]string{"PersistentVolume/b": released, "Pod/diskmaker-n1": ""}}, nil, "WIPE|wiped"},
		"itself Released, in the table":       {patched(released), gone, "(?s)may WIPE the disk first.*" + alsoWipes + "a .*it may be wiped"},
		"itself Released, and to be wiped":    {patched(released), gone, alsoWipes},
		"handed back to be wiped":             {state{a: []string{paused}, add: []string{lists("db", "/dev/sda")}}, erase, "(?s)hand back: .*" + alsoWipes + "a "},
		"handed back unharmed":                {state{a: []string{begun}, add: []string{lists("db", "/dev/sda")}}, nil, "WIPE|ERASE"},
		"bound since an earlier run":          {patched(begun, bound), every, "hand back: it is Bound"},
		"listed again too late":               {state{a: []string{begun, handedOver, wiping}, add: []string{lists("db", "/dev/sda")}}, modes{retire.Erase, retire.Gone}, "too late to keep this one"},
		"an alias that may be the disk":       {with(lists("new", "/dev/disk/by-path/slot-1")), every, "LocalVolume/new lists /dev/disk/by-path/slot-1.*check"},
		"a symlink to a kernel name":          {patched("spec: {local: {path: /mnt/local-storage/fast/sda}}"), erase, "leads to a kernel name"},
		"Retain is overridden":                {patched(released, retained), erase, "although its policy is Retain"},
		"a symlink to an id":                  {state{}, nil, "kernel name"},
		"being deleted after a release":       {patched(released, deleting), erase, "the data may remain"},
		"its wipe was paused":                 {patched(paused), keepData, "the data may be gone already"},
		"retained after --erase began":        {patched(begun, handedOver, wiping, retained), keepData, "the data may be gone already"},
		"never due for a wipe":                {patched(begun), nil, "may be gone already"},
		"a pod removes the symlink":           {state{}, gone, "removes the symlink /mnt/local-storage/fast/wwn-a if"},
		"a dead node keeps nothing":           {changed("Node/n1", ""), nil, "stays there"},
		"a set selects the node":              {with(clustertest.Set("pool", "")), every, "LocalVolumeSet/pool .*may claim the disk again"},
		"a set takes only larger disks":       {with(pool("minSize: 1Ti")), nil, "claim the disk again"},
		"a set takes only partitions":         {with(pool("deviceTypes: [part]")), nil, "claim the disk again"},
		"a set takes another model":           {with(pool("models: [Slow]"), formatted), nil, "claim the disk again"},
		"a set may take that model":           {with(pool("models: [Slow]")), every, "may claim the disk again"},
		"a set takes it only once erased":     {with(pool(""), formatted), erase, "may claim the disk again"},
		"a set takes no disk at all":          {with(clustertest.Set("pool", "maxDeviceCount: 0")), nil, "claim the disk again"},
		"a set is full without it":            {with(clustertest.Set("pool", "maxDeviceCount: 1"), clustertest.Discovery("n1", clustertest.Device("sda", "wwn-a"), clustertest.Device("sdb", "wwn-b"))), nil, "claim the disk again"},
		"a set is full unless a disk is dead": {with(clustertest.Set("pool", "maxDeviceCount: 1")), every, "may claim the disk again"},
		"a set has room once it has gone":     {with(clustertest.Set("pool", "maxDeviceCount: 2")), every, "may claim the disk again"},
		"its symlink keeps another class off": {state{add: []string{pool("")}, patch: map[string]string{"LocalVolumeSet/pool": "spec: {storageClassName: other}"}}, needsNode, "may claim the disk again"},
		"a set selects another node":          {state{add: []string{clustertest.Set("pool", "")}, patch: map[string]string{"LocalVolumeSet/pool": onN2}}, nil, "claim the disk again"},
		"a set's PV is being deleted":         {patched(ofSet, deleting), keepData, "restart the diskmaker on node n1 before you create LocalVolumeSet/pool again"},
		"a set's PV is Released":              {patched(ofSet, released), erase, "restart the diskmaker on node n1 before a set takes the disk again.*: kubectl -n openshift-local-storage delete pod diskmaker-n1"},
		"a set's PV is Available":             {patched(ofSet), nil, "restart"},
		"a volume's PV is Released":           {patched(released, deleting), nil, "restart"},
		"the PV does not exist":               {changed(pvA, ""), every, "there is no such PV"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.state)
			accepted := 0
			for _, mode := range every {
				plan, text := s.plan(onlyA(mode))
				if plan != nil {
					accepted++
				}
				if want := slices.Contains(c.in, mode); (plan != nil && regexp.MustCompile(c.pattern).MatchString(text)) != want {
					t.Errorf("--%s: a plan that matches %q must be %t; got\n%s", mode, c.pattern, want, text)
				}
			}
			if accepted == 0 {
				t.Error("every mode is refused, so the case shows nothing")
			}
		})
	}
}

// Discovery also leaves out a disk that works, so one that it lacks may still hold its data.
func TestKeepDataGuardsADiskThatIsOnlyPerhapsLost(t *testing.T) {
	for name, c := range map[string]struct {
		state
		refused bool
		says    string
	}{
		"nothing asks for it":    {state{}, false, "keep the data, remove the PV"},
		"its volume lists it":    {with(lists("db", "/dev/disk/by-id/wwn-a")), true, "still lists"},
		"a wipe is due":          {patched(released), true, "due to be wiped"},
		"force wipe may have it": {with(forces("/dev/disk/by-path/slot-1")), true, "has force wipe"},
		"a set may take it":      {with(pool("")), false, "may claim the disk again and offer its data"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.state)
			s.Add(link("a", "/dev/disk/by-id/wwn-a"), clustertest.Discovery("n1"))
			snapshot, err := s.Client().Read(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if f := snapshot.Disks[0].Fate; f.Outcome != survey.Lost || f.Certain {
				t.Fatalf("the PV is not perhaps lost: %+v", f)
			}
			plan, text := s.plan(onlyA(retire.KeepData))
			if (plan == nil) != c.refused || !strings.Contains(text, c.says) {
				t.Fatalf("want refused %t and %q in\n%s", c.refused, c.says, text)
			}
			if plan == nil {
				return
			}
			if summary, complete := s.run(plan); !complete || len(s.wiped) > 0 || s.Get(pvA) != nil {
				t.Errorf("wiped %v; it said %s", s.wiped, summary)
			}
		})
	}
}

func TestArgumentsChooseOnlyWhatTheyAllName(t *testing.T) {
	db, pool := cluster.Owner{Kind: "LocalVolume", Name: "db"}, cluster.Owner{Kind: "LocalVolumeSet", Name: "pool"}
	for name, c := range map[string]struct {
		retire.Request
		wiped, says string
	}{
		"a PV":                  {retire.Request{PVs: []string{"b"}}, "b", ""},
		"an owner":              {retire.Request{Owner: db}, "b c", ""},
		"a set":                 {retire.Request{Owner: pool}, "a", ""},
		"a node":                {retire.Request{Node: "n1"}, "a b", ""},
		"a hostname":            {retire.Request{Node: "n2.example.com"}, "c", ""},
		"an owner on a node":    {retire.Request{Owner: db, Node: "n1"}, "b", ""},
		"a PV on another node":  {retire.Request{PVs: []string{"b", "c"}, Node: "n1"}, "", "c: it belongs to LocalVolume/db"},
		"a misspelt node":       {retire.Request{Node: "n3"}, "", "refused, and nothing was changed:\n  - --node n3 matches no Node"},
		"an owner's other kind": {retire.Request{Owner: cluster.Owner{Kind: "LocalVolumeSet", Name: "db"}}, "", "LocalVolumeSet/db does not exist and has no PV"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, state{a: []string{ofSet}, add: []string{elsewhere(clustertest.PV("theirs", "n1", "sdc"))}})
			c.Mode = retire.Erase
			plan, text := s.plan(c.Request)
			if plan != nil {
				s.run(plan)
			}
			if got := strings.Join(s.wiped, " "); got != c.wiped || !strings.Contains(text, c.says) {
				t.Errorf("wiped %q, want %q and %q in\n%s", got, c.wiped, c.says, text)
			}
		})
	}
}

func TestPVsThatLeaveTogetherExplainNoByPathName(t *testing.T) {
	s := newSite(t, with(lists("db", "/dev/disk/by-path/slot-1")))
	if plan, text := s.plan(retire.Request{Node: "n1", Mode: retire.Erase}); plan != nil || !strings.Contains(text, "may be this disk") {
		t.Errorf("one of the two PVs is still listed, but got\n%s", text)
	}
}

func TestARoleFromBeforeDiscoveryWasReadStillRetires(t *testing.T) {
	s := newSite(t, state{})
	s.Forbid("GET", "/localvolumediscoveryresults")
	if _, complete := s.run(s.accepted(onlyA(retire.Erase))); !complete {
		t.Error("the PV was not retired")
	}
}
