package edit_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/edit"
	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/report"
)

// In the inputs, @11 stands for the path of the disk whose WWN ends in 11.
var disks = strings.NewReplacer("@", "/dev/disk/by-id/wwn-0x5000c500d00000")

const db = `# The databases.
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: db}

spec:
  nodeSelector:
    nodeSelectorTerms:
    - matchExpressions:
      - {key: kubernetes.io/hostname, operator: In, values: [n1, n2]}
  storageClassDevices:
  - storageClassName: db
    devicePaths:
    - @11   # bay 1, where @11 has been since the start
    - "@12"

    - @21 # n2
`

const bulk = `apiVersion: local.storage.openshift.io/v1alpha1
kind: LocalVolumeSet
metadata: {name: bulk}
spec:
  storageClassName: bulk
  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n3]}]]}
  deviceInclusionSpec: {maxSize: 1Ti}
`

func volume(name, host, rest string) string {
	return "apiVersion: local.storage.openshift.io/v1\nkind: LocalVolume\nmetadata: {name: " + name + "}\nspec:\n" +
		"  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [" + host + "]}]]}\n" +
		"  storageClassDevices: [{storageClassName: " + name + ", " + rest + "}]\n"
}

type job func(*edit.Session) error

func replace(pv, with string) job { return func(s *edit.Session) error { return s.Replace(pv, with) } }

func add(class, nodes, devices string) job {
	return func(s *edit.Session) error { return s.Add(class, strings.Fields(nodes), strings.Fields(devices)) }
}

func fix(rules ...string) job { return func(s *edit.Session) error { return s.Fix(rules) } }

// run edits the input in site below dir, and returns what the command prints.
func run(dir string, do job) (string, error) { return runOn(dir, "testdata/hardware", do) }

// altered returns a copy of the hardware with texts replaced.
func altered(t *testing.T, oldNew []string) string {
	t.Helper()
	dir := t.TempDir()
	paths, _ := filepath.Glob("testdata/hardware/*")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err := cmp.Or(err, os.WriteFile(filepath.Join(dir, filepath.Base(path)), []byte(strings.NewReplacer(oldNew...).Replace(string(text))), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func runOn(dir, hardware string, do job) (string, error) {
	session, err := edit.Open(load.Request{Paths: []string{filepath.Join(dir, "site")}, Hardware: []string{hardware}})
	if err == nil {
		err = do(session)
	}
	if err != nil {
		return "", err
	}
	text, err := session.Finish(false, report.Terminal{})
	return string(text), err
}

func save(dir string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(disks.Replace(text)), 0o640)); err != nil {
			return err
		}
	}
	return nil
}

func TestEdits(t *testing.T) {
	const wipe = "forceWipeDevicesAndDestroyAllData: "
	const slot = "devicePaths: ['/dev/disk/by-path/pci-0000:00:05.0-scsi-0:0:1:0']"
	const config = "apiVersion: lvrender.dev/v1\nkind: RenderConfig\nmetadata: {name: c}\nspec:\n"
	for name, test := range map[string]struct {
		// input is site/in.yaml, and others any further files.
		input  string
		others map[string]string
		// hardware has pairs of an old and a new text for the files of testdata/hardware.
		hardware []string
		do       job
		// edits has pairs of an old and a new text. No other byte of any file may change.
		edits []string
		// says and fails are parts of the output and of the error.
		says  []string
		fails string
	}{
		"a dead disk": {
			input: db, do: replace("dead", ""), edits: []string{"- @11 ", "- @13 "},
			says: []string{"kubectl delete pvc data-dead -n shop", "retire --pv dead -n openshift-local-storage --gone --yes"},
		},
		"several candidates":      {input: db, do: replace("sound", ""), fails: "sdc (FAST, 900Gi, @22) on n2, sdd"},
		"a disk that still works": {input: db, do: replace("sound", "sdd"), edits: []string{"@21", "@23"}, says: []string{"strand", "--keep-data --yes"}},
		"a working disk of a class that deletes": {
			input: db, hardware: []string{"Policy: Retain", "Policy: Delete"}, do: replace("sound", "sdd"), edits: []string{"@21", "@23"},
			says: []string{"3. Hold the PV until it is retired", "kubectl patch pv sound", `"Retain"`, "4. Give up the claim", "--erase --yes"},
		},
		"a disk that is newer than its node's files": {
			input: db, hardware: []string{"Policy: Retain", "Policy: Delete", `"blockdevices"`, `"savedAfter": [], "blockdevices"`},
			do: replace("dead", ""), edits: []string{"- @11 ", "- @13 "},
			says: []string{"The disk may still work: the node's files lack its disk", `kubectl patch pv dead -p '{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}'`},
		},
		"a disk with data":    {input: db, do: replace("sound", "sde"), fails: "it holds xfs"},
		"the system's disk":   {input: db, do: replace("dead", "/dev/sda"), fails: "cannot be listed"},
		"another PV's disk":   {input: db, do: replace("dead", "sdb"), fails: "it has the PV moved"},
		"another node's disk": {input: db, do: replace("dead", "wwn-0x5000c500d0000022"), fails: "has no device"},
		"no such PV":          {input: db, do: replace("deed", ""), fails: "these are lost: dead"},
		"a set needs no edit": {input: bulk, do: replace("gone", ""), says: []string{"Git need not change", "It takes sdb", "--pv gone"}},
		"a slot needs no edit": {
			input: volume("db", "n1", "devicePaths: [@12, '/dev/disk/by-path/pci-0000:00:05.0-scsi-0:0:2:0']"), do: replace("dead", ""), says: []string{"Git need not change", "It takes sdc"},
		},
		"a set takes no --with":    {input: bulk, do: replace("gone", "sdb"), fails: "leave --with out"},
		"a kernel name is no slot": {input: volume("db", "n1", "devicePaths: [/dev/sdf, @12]"), do: replace("dead", ""), edits: []string{"/dev/sdf", "@13"}},
		"a working disk in a slot": {input: volume("db", "n2", slot), do: replace("sound", ""), says: []string{"Git need not change", "take sdb out", "--gone --yes"}},
		"a working disk in a slot that another node needs": {
			input: volume("db", "n1, n2", slot), do: replace("sound", "sdc"), edits: []string{"1:0']", "1:0', '@22']"}, says: []string{"take sdb out", "--gone --yes"},
		},
		"a lost PV whose path leads to another disk": {
			input: volume("db", "n1", "devicePaths: [/dev/disk/by-id/virtio-data, @12]"),
			hardware: []string{
				"wwn-0x5000c500d0000011", "virtio-data", "sdd}\nspec:\n  capacity: {storage: 900Gi}", "sdd}\nspec:\n  capacity: {storage: 2Ti}",
				"0000014 -> ../../sdd\n", "0000014 -> ../../sdd\nlrwxrwxrwx 1 root root 9 Mar  2 09:14 virtio-data -> ../../sdd\n",
			},
			do: replace("dead", "sdc"), edits: []string{"/dev/disk/by-id/virtio-data", "@13"}, says: []string{"2. Commit", "3. The PV's path now leads to sdd", "kubectl patch pv dead", "--gone"},
		},
		"a named disk on a node in doubt": {
			input: db, hardware: []string{`"0x5000c500d0000024", "fstype": "xfs", "pttype": null, "partlabel": null, "mountpoint": null`,
				`"0x5000c500d0000024", "fstype": "xfs", "mountpoint": "/var/lib/kubelet/plugins/kubernetes.io/local-volume/mounts/local-pv-1a2b3c4d"`},
			do: add("db", "n2", "sdc"), fails: "the hardware lacks that PV",
		},
		"a broken PV is not dead":  {input: volume("fast", "n4", "devicePaths: [/dev/disk/by-id/nvme-FAST__S1000]"), do: replace("renamed", ""), fails: "may still be there"},
		"a file that is not UTF-8": {input: utf16(disks.Replace(db)), do: replace("dead", ""), fails: "is not saved as UTF-8; make this edit by hand: change @11 to @13"},
		"a base that others share": {
			others: map[string]string{"site/kustomization.yaml": "resources: [../base]\n", "base/kustomization.yaml": "resources: [db.yaml]\n", "base/db.yaml": db},
			do:     replace("dead", ""), fails: "other clusters may share; make this edit by hand: change @11 to @13 in devicePaths of class db in LocalVolume/db",
		},
		"a patch that overrides its base": {
			others: map[string]string{
				"base/kustomization.yaml": "resources: [db.yaml]\n", "base/db.yaml": db,
				"site/kustomization.yaml": "resources: [../base]\npatches:\n- target: {name: db}\n  patch: |-\n    - {op: replace, path: /spec/storageClassDevices/0/devicePaths, value: [@11, @12, @21]}\n",
			},
			do: replace("dead", ""), edits: []string{"[@11,", "[@13,"},
		},
		"an anchor that is also used elsewhere": {
			input: strings.Replace(volume("db", "n1", "devicePaths: [*dead, @12]"), "{name: db}", "{name: db, annotations: {first: &dead @11}}", 1),
			do:    replace("dead", ""), fails: "no one place in the input sets that value alone",
		},

		"like disks":           {input: db, do: add("db", "", ""), edits: []string{"# n2\n", "# n2\n    - @13\n    - @22\n    - @23\n"}, says: []string{"sdd (FAST, 100Gi, @14) on n1 is blank, but not like"}},
		"one unlike disk":      {input: db, do: add("db", "n1", "sdd"), edits: []string{"# n2\n", "# n2\n    - @14\n"}},
		"an ambiguous name":    {input: db, do: add("db", "", "sdc"), fails: "means both"},
		"a new node":           {input: db, do: add("db", "n3", ""), edits: []string{"n2]", "n2, n3]", "# n2\n", "# n2\n    - @31\n"}, says: []string{"restart"}},
		"a node with no disk":  {input: db, do: add("db", "n4", ""), fails: "would get no disk on n4"},
		"a node that is not":   {input: db, do: add("db", "n9", ""), fails: "has no node n9"},
		"a class that is not":  {input: db, do: add("bd", "", ""), fails: "give one of db"},
		"a set on a new node":  {input: strings.Replace(bulk, "[n3]", "[n1]", 1), do: add("bulk", "n3", ""), edits: []string{"[n1]", "[n1, n3]"}},
		"a slot that has data": {input: volume("db", "n1", "devicePaths: ['/dev/disk/by-path/pci-0000:00:05.0-scsi-0:0:4:0']"), do: add("db", "n2", ""), fails: "device-has-data"},
		"a fixed placement": {
			input: db, others: map[string]string{"site/config.yaml": config + "  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [n1, n2]}]]}\n"},
			do: add("db", "n3", ""), edits: []string{"n2]", "n2, n3]", "# n2\n", "# n2\n    - @31\n"},
		},

		"a kernel name that has moved": {input: volume("db", "n1", "devicePaths: [/dev/sdc]"), do: fix(), edits: []string{"/dev/sdc", "@12"}},
		"a kernel name on two nodes":   {input: volume("db", "n2, n3", "devicePaths: [/dev/sdb]"), do: fix(), edits: []string{"/dev/sdb", "@21, @31"}},
		"a kernel name of old data":    {input: volume("db", "n2", "devicePaths: [/dev/sde, @21]"), do: fix(), says: []string{"kernel-name is left"}},
		"an ignored rule": {
			input: volume("db", "n2", "devicePaths: [/dev/sdb]"), others: map[string]string{"site/config.yaml": config + "  ignore: [{rule: kernel-name}]\n"},
			hardware: []string{"FAST__S", "FAST_S"}, do: fix(), says: []string{"nothing to fix"},
		},
		"a broken PV that no edit mends": {input: volume("fast", "n4", "devicePaths: [/dev/disk/by-id/nvme-FAST_S1000]"), do: fix(), says: []string{"Mend the broken PV renamed"}},
		"a renamed link": {
			input: volume("fast", "n4", "devicePaths: [/dev/disk/by-id/nvme-FAST__S1000]"), do: fix(), edits: []string{"FAST__S", "FAST_S"}, says: []string{"PreferredLinkTarget", "rules this out"},
		},
		"force wipe that is done": {input: volume("db", "n2", wipe+"true, devicePaths: [@21]"), do: fix("force-wipe"), edits: []string{wipe + "true", wipe + "false"}},
		"force wipe that is not":  {input: volume("db", "n2", wipe+"true, devicePaths: [@21, @22]"), do: fix(), says: []string{"sdc on n2 has no PV yet"}},
		"a rule with no remedy":   {input: db, do: fix("system-disk"), fails: "has no remedy"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, files := t.TempDir(), map[string]string{}
			if test.input != "" {
				files["site/in.yaml"] = test.input
			}
			for name, text := range test.others {
				files[name] = text
			}
			if err := save(dir, files); err != nil {
				t.Fatal(err)
			}
			text, err := runOn(dir, altered(t, test.hardware), test.do)
			if (err != nil) != (test.fails != "") || err != nil && !strings.Contains(err.Error(), disks.Replace(test.fails)) {
				t.Errorf("the error is %v, want one with %q", err, test.fails)
			}
			for _, part := range test.says {
				if !strings.Contains(text, disks.Replace(part)) {
					t.Errorf("the output lacks %q:\n%s", part, text)
				}
			}
			for name, text := range files {
				path := filepath.Join(dir, name)
				got, _ := os.ReadFile(path)
				if want := disks.Replace(strings.NewReplacer(test.edits...).Replace(text)); string(got) != want {
					t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
				}
				if info, err := os.Stat(path); err != nil || info.Mode() != 0o640 {
					t.Errorf("%s has lost its mode: %v, %v", name, info, err)
				}
			}
		})
	}
}

func utf16(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestNoFileIsWrittenIfOneCannotBe(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{"site/a.yaml": volume("db", "n2", "devicePaths: [/dev/sdb]"), "site/b.yaml": volume("new", "n3", "devicePaths: [/dev/sdb]")}
	if err := cmp.Or(save(dir, files), os.Chmod(filepath.Join(dir, "site/b.yaml"), 0o444)); err != nil {
		t.Fatal(err)
	}
	if _, err := run(dir, fix()); err == nil || !strings.Contains(err.Error(), "b.yaml cannot be written") {
		t.Errorf("the error is %v", err)
	}
	entries, _ := os.ReadDir(filepath.Join(dir, "site"))
	if got, _ := os.ReadFile(filepath.Join(dir, "site/a.yaml")); string(got) != files["site/a.yaml"] || len(entries) != 2 {
		t.Errorf("the directory has %v, and a.yaml is\n%s", entries, got)
	}
}
