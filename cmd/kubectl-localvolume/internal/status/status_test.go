package status_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/cluster"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/clustertest"
	"github.com/lvrender/lvrender/cmd/kubectl-localvolume/internal/status"
	"github.com/lvrender/lvrender/functions/hash"
	"github.com/lvrender/lvrender/schemas"
)

const (
	id      = "/dev/disk/by-id/"
	slot    = "/dev/disk/by-path/slot-"
	db      = "LocalVolume/db"
	pvA     = "PersistentVolume/a"
	pvB     = "PersistentVolume/b"
	ofSet   = "metadata: {labels: {storage.openshift.com/owner-kind: LocalVolumeSet, storage.openshift.com/owner-name: pool}}"
	old     = "spec: {template: {spec: {containers: [{name: diskmaker-manager, image: 'example.com/diskmaker:4.18'}]}}}"
	restart = "kubectl -n openshift-local-storage delete pod "
)

type (
	texts = []string
	// patches is by Kind/name. An empty one removes the object.
	patches = map[string]string
)

var (
	discovery, disk = clustertest.Discovery, clustertest.Device
	diskA, diskB    = disk("sda", "wwn-a"), disk("sda", "wwn-b")
	setOwnsBoth     = patches{pvA: ofSet, pvB: ofSet}
)

// newSite has the nodes n1 and n2. LocalVolume/db has made the PV a on n1 and b on n2, each of the disk sda.
func newSite(t *testing.T, objects texts, changes patches) *clustertest.Server {
	s := clustertest.New(t, clustertest.Site("n1", "n2"), clustertest.PV("a", "n1", "sda"), clustertest.PV("b", "n2", "sda"))
	s.Add(objects...)
	s.Change(changes)
	return s
}

func lists(paths ...string) string {
	return clustertest.Volume("db", "devicePaths: ["+strings.Join(paths, ", ")+"]")
}

// listsToo lists the disks of both PVs, and more.
func listsToo(paths ...string) string { return lists(append(paths, id+"wwn-a", id+"wwn-b")...) }

func hosts(names string) string {
	return "spec: {nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [" + names + "]}]}]}}"
}

// waiting gives the reasons for which the two containers of n2's diskmaker wait.
func waiting(diskmaker, proxy string) patches {
	return patches{"Pod/diskmaker-n2": `{spec: {containers: [{name: diskmaker-manager, image: "example.com/maker:1"}, {name: kube-rbac-proxy, image: "example.com/proxy:1"}]},
	  status: {conditions: [], containerStatuses: [{name: kube-rbac-proxy, state: {waiting: {reason: "` + proxy + `"}}}, {name: diskmaker-manager, state: {waiting: {reason: "` + diskmaker + `"}}}]}}`}
}

func check(t *testing.T, s *clustertest.Server, options status.Options) *status.Report {
	t.Helper()
	report, err := status.Check(t.Context(), s.Client(), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// verdict is under which meaning a case is ready.
type verdict int

const (
	always verdict = iota
	onlyWithLess
	never
)

func TestWhatIsMissing(t *testing.T) {
	inUse := disk("sdb", "wwn-x", "Available", "NotAvailable")
	for name, c := range map[string]struct {
		add texts
		patches
		ready     verdict
		says, not texts
	}{
		"one id for each node": {add: texts{listsToo()}, says: texts{"n1 ready 1 0 0 0 100Gi", "Ready."}, not: texts{"lacks", "Assumed", restart}},
		"an id that no node has": {add: texts{listsToo(id + "wwn-x")}, ready: onlyWithLess,
			says: texts{"1 of 3 listed disks has no PV", id + "wwn-x the disk is absent, mounted", "a LocalVolumeDiscovery"}, not: texts{"Ready.", restart}},
		"two names of one disk":   {add: texts{listsToo("/dev/sda")}},
		"a path that is repeated": {add: texts{listsToo(id + "wwn-a")}},
		"a kernel name is on every node": {add: texts{lists("/dev/sda", "/dev/sdb"), clustertest.PV("c", "n1", "sdb")}, ready: onlyWithLess,
			says: texts{"1 of 4 listed disks has no PV", "/dev/sdb on n2"}, not: texts{"/dev/sdb on n1"}},
		"an id that two nodes have is on every node": {add: texts{lists(id+"wwn-a", id+"wwn-c"), clustertest.Site("n3"), clustertest.PV("c", "n3", "sda")},
			patches: patches{pvB: "spec: {local: {path: /mnt/local-storage/fast/wwn-a}}"}, ready: onlyWithLess, says: texts{id + "wwn-a on n3"}},
		"a logical volume's name is on every node": {add: texts{listsToo(id + "dm-name-vg-lv"), clustertest.PV("c", "n1", "dm-0")},
			patches: patches{"PersistentVolume/c": "spec: {local: {path: /mnt/local-storage/fast/dm-name-vg-lv}}"}, ready: onlyWithLess, says: texts{"dm-name-vg-lv on n2"}},

		"slots that add up":  {add: texts{lists(slot + "1")}, says: texts{"Assumed", "there is a PV for " + slot + "1 on n1"}},
		"a slot too many":    {add: texts{lists(slot+"1", slot+"2")}, ready: onlyWithLess, says: texts{"2 of 4 listed disks have no PV", "1 of " + slot + "1, " + slot + "2 on n1"}},
		"a slot beside ids":  {add: texts{listsToo(slot + "1")}, ready: onlyWithLess, says: texts{slot + "1 on n1", slot + "1 on n2"}},
		"a PV too many":      {add: texts{lists(slot + "1"), clustertest.PV("c", "n1", "sdb")}, says: texts{"1 more may be stranded"}},
		"a UUID on any node": {add: texts{lists("/dev/disk/by-partuuid/1", "/dev/disk/by-partuuid/2")}, says: texts{"Assumed"}},
		"a UUID too many":    {add: texts{lists("/dev/disk/by-partuuid/1", "/dev/disk/by-partuuid/2", "/dev/disk/by-partuuid/3")}, ready: onlyWithLess, says: texts{"1 of 3 listed"}},
		"an id with the serial number of a disk that has its path": {
			add:   texts{listsToo(id + "nvme-Quick_S123_2"), discovery("n1", disk("sda", "wwn-a", "model:", "serial: S123, model:"))},
			ready: onlyWithLess, says: texts{"1 of 3 listed disks has no PV. It lacks: " + id + "nvme-Quick_S123_2"},
		},

		"discovery: in use": {add: texts{listsToo(id + "wwn-x"), discovery("n1", diskA, inUse)}, ready: onlyWithLess,
			says: texts{"wwn-x on n1 sdb: LocalVolume/db lists it, but it is mounted or busy"}},
		"discovery: formatted": {add: texts{listsToo(id + "wwn-x"), discovery("n1", diskA, strings.Replace(inUse, `""`, "xfs", 1))}, ready: onlyWithLess, says: texts{"sdb holds xfs"}},
		"discovery: free":      {add: texts{listsToo(id + "wwn-x"), discovery("n1", diskA, disk("sdb", "wwn-x"))}, ready: onlyWithLess, says: texts{"discovery shows sdb as free"}},
		"discovery: partitioned": {add: texts{listsToo(id + "wwn-x"), discovery("n2", diskB, disk("sdb1", "wwn-x-part1", "type: disk", "type: part"))}, ready: onlyWithLess,
			says: texts{"it has partitions on n2"}},
		"discovery: absent":      {add: texts{listsToo(id + "wwn-x"), discovery("n1", diskA), discovery("n2", diskB)}, ready: onlyWithLess, says: texts{"discovery shows no disk under this path"}},
		"discovery: of one node": {add: texts{listsToo(id + "wwn-x"), discovery("n1", diskA)}, ready: onlyWithLess, not: texts{"discovery shows no disk"}},
		"discovery: a kernel name has moved": {add: texts{lists("/dev/sda"), discovery("n1", disk("sda", "wwn-x"), disk("sdb", "wwn-a"))}, ready: never,
			says: texts{"/dev/sda on n1", "a LocalVolume/db n1 LocalVolume/db no longer lists it"}},

		"another volume has the disk": {add: texts{listsToo(id + "wwn-c"), clustertest.PV("c", "n1", "sdb")}, ready: onlyWithLess,
			patches: patches{"PersistentVolume/c": "metadata: {labels: {storage.openshift.com/owner-name: old}}"}, says: texts{"the disk already has the PV c, of LocalVolume/old"}},
		"its PV is being deleted": {add: texts{listsToo()}, patches: patches{pvA: "metadata: {deletionTimestamp: 2026-01-01T00:00:00Z}"}, ready: never, says: texts{"the disk's PV a is being deleted"}},
		"its PV has failed":       {add: texts{listsToo()}, patches: patches{pvA: "status: {phase: Failed}"}, ready: onlyWithLess, says: texts{"has the phase Failed"}},
		"the only PV is stranded": {add: texts{lists(id+"wwn-x", id+"wwn-b")}, ready: never, says: texts{"n1 ready 0 0 0 0 0 every PV here is stranded", "Stranded PVs"}},
		"the class is not configured": {add: texts{listsToo()}, patches: patches{"ConfigMap/local-provisioner": "data: {storageClassMap: '{}'}"}, ready: never,
			says: texts{"class fast the class is missing"}, not: texts{restart}},
		"an empty class": {add: texts{listsToo()}, ready: onlyWithLess, says: texts{"class logs it has no PV on any node"}, patches: patches{
			db:                            "spec: {storageClassDevices: [{storageClassName: fast, devicePaths: [/dev/sda]}, {storageClassName: logs, devicePaths: [/dev/sdb]}]}",
			"ConfigMap/local-provisioner": "data: {storageClassMap: '{fast: {}, logs: {}}'}", "StorageClass/fast": "metadata: {name: logs}",
		}},
		"a host that is no node": {add: texts{listsToo()}, patches: patches{db: hosts("n1.example.com, n2.example.com, n3")}, ready: onlyWithLess, says: texts{"host n3 the node selector names it, but the cluster has no such node"}},
		"a node's name for its hostname": {add: texts{lists(id + "wwn-a")}, patches: patches{db: hosts("n1.example.com, n2")}, ready: onlyWithLess,
			says: texts{"host n2", `kubernetes.io/hostname is "n2.example.com"`}},

		"a node with no PV":     {add: texts{lists("/dev/sda")}, patches: patches{pvB: ""}, ready: never, says: texts{"n2: " + restart + "diskmaker-n2"}, not: texts{"diskmaker-n1", "sets off"}},
		"a restart and a wipe":  {add: texts{lists("/dev/sda")}, patches: patches{pvB: "", pvA: "status: {phase: Released}"}, ready: never, says: texts{"sets off the wipes"}},
		"no diskmaker to start": {add: texts{lists("/dev/sda")}, patches: patches{pvB: "", "Pod/diskmaker-n2": ""}, ready: never, says: texts{"no ready diskmaker"}, not: texts{restart}},
		"a late disk on 4.18": {add: texts{listsToo(id + "wwn-x"), discovery("n1", diskA, disk("sdb", "wwn-x"))}, patches: patches{"DaemonSet/diskmaker-manager": old},
			ready: onlyWithLess, says: texts{restart + "diskmaker-n1"}, not: texts{"diskmaker-n2"}},
		"a late disk on 4.18, on any node": {add: texts{listsToo(id + "wwn-x")}, patches: patches{"DaemonSet/diskmaker-manager": old}, ready: onlyWithLess,
			says: texts{restart + "-l app=diskmaker-manager --field-selector spec.nodeName=NODE"}},

		"the diskmaker's image cannot be pulled": {add: texts{listsToo()}, patches: waiting("ErrImagePull", "ContainerCreating"), ready: never, not: texts{"kubeRBACProxy"},
			says: texts{"Pod/diskmaker-n2 cannot pull example.com/maker:1 (ErrImagePull): change images.diskmaker in the RenderConfig", "imagePullSecrets"}},
		"the proxy's image cannot be pulled": {add: texts{listsToo()}, patches: waiting("ContainerCreating", "ImagePullBackOff"), ready: never, not: texts{"images.diskmaker"},
			says: texts{"cannot pull example.com/proxy:1 (ImagePullBackOff): change images.kubeRBACProxy in the RenderConfig", "imagePullSecrets"}},
		"neither image has a valid name": {add: texts{listsToo()}, patches: waiting("InvalidImageName", "InvalidImageName"), ready: never, not: texts{"imagePullSecrets"},
			says: texts{`"example.com/maker:1" (InvalidImageName): correct images.diskmaker`, `"example.com/proxy:1" (InvalidImageName): correct images.kubeRBACProxy`}},
		"a crash is no matter of images": {add: texts{listsToo()}, patches: waiting("CrashLoopBackOff", ""), ready: never, says: texts{"is not ready: CrashLoopBackOff"}, not: texts{"pull"}},

		"a set with no discovery":  {add: texts{clustertest.Set("pool", "")}, patches: setOwnsBoth},
		"a set has a disk to take": {add: texts{clustertest.Set("pool", ""), discovery("n1", diskA, disk("sdb", "wwn-x"))}, patches: setOwnsBoth, ready: onlyWithLess, says: texts{"wwn-x on n1 discovery shows sdb as blank"}},
		"a set skips a used disk":  {add: texts{clustertest.Set("pool", ""), discovery("n1", diskA, inUse)}, patches: setOwnsBoth},
		"a set skips a stick and a floppy": {add: texts{clustertest.Set("pool", ""), discovery("n1", diskA, disk("sdb", "usb-Stick_1-0:0"), disk("fd0", "", id, "null"))}, patches: setOwnsBoth,
			says: texts{"Assumed", "the set skips sdb on n1", "the set skips fd0 on n1"}},
		"a set is full":             {add: texts{clustertest.Set("pool", "maxDeviceCount: 1"), discovery("n1", disk("sdb", "wwn-x"), diskA)}, patches: setOwnsBoth},
		"a set wants another model": {add: texts{clustertest.Set("pool", "deviceInclusionSpec: {models: [Quick]}"), discovery("n1", diskA, disk("sdb", "wwn-x", "Quick", "Slow"))}, patches: setOwnsBoth},
		"a set has dropped a model": {add: texts{clustertest.Set("pool", "deviceInclusionSpec: {models: [Slow]}"), discovery("n1", diskA)}, patches: setOwnsBoth, ready: never,
			says: texts{"a LocalVolumeSet/pool n1 LocalVolumeSet/pool no longer matches it, since its model"}, not: texts{"b LocalVolumeSet/pool"}},
		"a PV's names disagree on its type": {add: texts{clustertest.Set("pool", ""), clustertest.PV("c", "n1", "sdb1")},
			patches: patches{pvA: "", pvB: ofSet, "PersistentVolume/c": ofSet}, not: texts{"Stranded"}},
		"a set has outgrown its PVs": {add: texts{clustertest.Set("pool", "deviceInclusionSpec: {minSize: 1Ti}")}, patches: setOwnsBoth, ready: never, says: texts{"smaller than minSize"}},
		"discovery has yet to report": {patches: setOwnsBoth, ready: onlyWithLess, says: texts{"discovery of n2"}, not: texts{"discovery of n1"},
			add: texts{clustertest.Set("pool", ""), discovery("n1", diskA), strings.ReplaceAll(clustertest.Manager(schemas.DefaultNamespace, ""), "diskmaker-manager", "diskmaker-discovery")}},

		"capacity": {add: texts{listsToo()}, patches: patches{pvA: "spec: {capacity: {storage: 528896Mi}}"}, says: texts{"516.5Gi"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.add, c.patches)
			report := check(t, s, status.Options{MinPerNode: 1})
			if all := check(t, s, status.Options{MinPerNode: 1, AllDisks: true}); report.Ready != (c.ready != never) || all.Ready != (c.ready == always) {
				t.Errorf("ready is %t with --all-disks=false, and %t by default", report.Ready, all.Ready)
			}
			text := strings.Join(strings.Fields(report.Text()), " ")
			for _, phrase := range c.says {
				if !strings.Contains(text, phrase) {
					t.Errorf("it does not say %q", phrase)
				}
			}
			for _, phrase := range c.not {
				if strings.Contains(text, phrase) {
					t.Errorf("it says %q", phrase)
				}
			}
			t.Log("\n" + report.Text())
		})
	}
}

func TestAPVThatMayBeStrandedDoesNotMakeUpTheNumber(t *testing.T) {
	s := newSite(t, texts{lists(slot + "1"), clustertest.PV("c", "n1", "sdb"), clustertest.PV("d", "n2", "sdb")}, nil)
	if report := check(t, s, status.Options{MinPerNode: 2}); report.Ready {
		t.Error(report.Text())
	}
}

func TestDiscoveryThatCannotBeRead(t *testing.T) {
	forbidden := newSite(t, texts{listsToo()}, nil)
	forbidden.Forbid("GET", "/localvolumediscoveryresults")
	for why, s := range map[string]*clustertest.Server{
		"may not list":   forbidden,
		"cannot be read": newSite(t, texts{listsToo(), discovery("n1", "{path: 7}")}, nil),
	} {
		if report := check(t, s, status.Options{MinPerNode: 1}); !report.Ready || !strings.Contains(report.Text(), why) {
			t.Errorf("want ready, and %q in\n%s", why, report.Text())
		}
		if _, err := status.Check(t.Context(), s.Client(), status.Options{AllDisks: true}); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("the default gave the error %v, want %q", err, why)
		}
	}
}

func TestExpect(t *testing.T) {
	s := newSite(t, texts{listsToo(), clustertest.Volume("leftover", "devicePaths: [/dev/sdz]")}, nil)
	snapshot, err := s.Client().Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	owner := cluster.Owner{Kind: "LocalVolume", Name: "db"}
	meaning, err := hash.Meaning(snapshot.Find(owner).Resource)
	if err != nil {
		t.Fatal(err)
	}
	for says, expect := range map[string]map[cluster.Owner]string{
		"Ready.":                     {owner: meaning},
		"another revision":           {owner: "0"},
		"has no LocalVolumeSet/pool": {owner: meaning, {Kind: "LocalVolumeSet", Name: "pool"}: "0"},
	} {
		report := check(t, s, status.Options{MinPerNode: 1, AllDisks: true, Expect: expect})
		if report.Ready != (says == "Ready.") || !strings.Contains(report.Text(), says) {
			t.Errorf("want %q in\n%s", says, report.Text())
		}
	}
}

func TestWaitLogsEachChangeOnceAndOutlastsAFailure(t *testing.T) {
	s := newSite(t, texts{listsToo(id + "wwn-c")}, nil)
	rounds := 0
	s.BeforeRequest = func(_, path string) error {
		if !strings.HasSuffix(path, "/nodes") {
			return nil
		}
		switch rounds++; rounds {
		case 3:
			return errors.New("etcd is away")
		case 4:
			s.Add(clustertest.PV("c", "n1", "sdb"))
		}
		return nil
	}
	var log texts
	report, err := status.Wait(t.Context(), s.Client(), status.Options{MinPerNode: 1, AllDisks: true}, time.Hour, func(text string) { log = append(log, text) })
	if err != nil || !report.Ready || len(log) != 2 || !strings.Contains(log[0], id+"wwn-c") || !strings.Contains(log[1], "etcd is away") {
		t.Errorf("got the error %v and the log %q", err, log)
	}
}
