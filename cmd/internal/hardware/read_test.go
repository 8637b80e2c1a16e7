package hardware

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/render/input"
)

func cases(t *testing.T) (names []string) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, path := range paths {
		names = append(names, strings.TrimSuffix(filepath.Base(path), ".txtar"))
	}
	return names
}

// Each case has a hardware directory, and last a file "want" with all that reading it gives.
func TestCases(t *testing.T) {
	for _, name := range cases(t) {
		t.Run(name, func(t *testing.T) {
			f, archive := load(t, name)
			got, want := f.outcome(t), &archive.Files[len(archive.Files)-1]
			if os.Getenv("LVRENDER_UPDATE") == "1" && want.Name == "want" {
				want.Data = []byte(got)
				must(t, os.WriteFile(filepath.Join("testdata", name+".txtar"), txtar.Format(archive), 0o666))
			}
			if got != string(want.Data) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want.Data)
			}
		})
	}
}

func TestFilesAreReadAsTheyWereSaved(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			must(t, err)
			return encoded
		}
	}
	around := func(before, after string) func(string) string {
		return func(text string) string { return before + text + after }
	}
	debug := around("Temporary namespace openshift-debug-x7 is created for debugging node...\nStarting pod/worker-0-debug-9k ...\nTo use host binaries, run `chroot /host`\n",
		"\nRemoving debug pod ...\nTemporary namespace openshift-debug-x7 was removed.\n")
	forms := map[string]func(string) string{
		"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"byte order mark":  around("\ufeff", ""),
		"UTF-16 LE":        utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":        utf16(unicode.BigEndian, unicode.UseBOM),
		"no last line end": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"oc debug":         debug,
		"oc debug, UTF-16": func(text string) string { return utf16(unicode.LittleEndian, unicode.UseBOM)(debug(text)) },
		"kubectl debug":    around("Creating debugging pod node-debugger-x with container debugger on node worker-0.\nIf you don't see a command prompt, try pressing enter.\n", ""),
		"ssh":              around("Warning: Permanently added 'worker-0' (ED25519) to the list of known hosts.\n", "Connection to worker-0 closed.\n"),
		"sudo":             around("sudo: unable to resolve host worker-0: Name or service not known\n[sudo] password for core: ", ""),
		"login":            around("Pseudo-terminal will not be allocated because stdin is not a terminal.\n*** Authorised use only ***\n  Ask the help desk.\n---\nbash: warning: setlocale: LC_ALL: cannot change locale\n", ""),
		"prompts":          around("\x1b[?2004h[core@worker-0 ~]$ sudo -i\nsh-5.1# command\n", "sh-5.1# exit\nexit\n"),
		"Markdown":         around("```console\n# command\n", "```\n"),
		"colours":          strings.NewReplacer(" -> ", "\x1b[0m -> \x1b[40;33;01m").Replace,
	}
	for _, name := range []string{"running-node", "installers"} {
		f, _ := load(t, name)
		want := f.outcome(t)
		for form, save := range forms {
			saved := files{}
			for name, text := range f {
				saved[name] = save(text)
			}
			if got := saved.outcome(t); got != want {
				t.Errorf("%s as %s gives:\n%s", name, form, got)
			}
		}
	}
}

// Wherever a file is cut, the result is an error that names it, or that of the whole file.
// Only a listing that ends with a whole link can pass for a shorter one, and then it is not trusted.
func TestAFileThatIsCutOffIsNeverTakenForWhole(t *testing.T) {
	for _, name := range []string{"running-node", "installers", "single-objects"} {
		f, _ := load(t, name)
		parsed := map[string]func() *contents{}
		parse := func(file, text string) *contents {
			c := &contents{}
			c.keep(file, c.readText(file, []byte(text)))
			return c
		}
		for file, text := range f {
			parsed[file] = func() *contents { return parse(file, text) }
		}
		outcome := func(file, text string) string {
			cut := parse(file, text)
			if len(cut.faults) > 0 {
				return describe(nil, cut.faults)
			}
			all := []*contents{cut}
			for _, other := range slices.Sorted(maps.Keys(f)) {
				if other != file {
					all = append(all, parsed[other]())
				}
			}
			return describe(assemble(all))
		}
		for file, text := range f {
			want := outcome(file, text)
			for end := range len(text) {
				// Every line end, and enough places within lines.
				if text[end] != '\n' && (end == 0 || text[end-1] != '\n') && end%7 != 0 && filepath.Ext(file) != ".txt" {
					continue
				}
				switch got := outcome(file, text[:end]); {
				case got == want, strings.HasPrefix(got, "error: "+file+":"):
				case filepath.Ext(file) == ".txt" && strings.Contains(got, file+" is cut off or out of date") && !strings.Contains(got, "by-id /dev/disk/by-path]"):
				case filepath.Ext(file) == ".txt" && strings.Contains(got, file+" lacks the first or the last line") && !strings.Contains(got, "by-path]"):
				case filepath.Ext(file) == ".txt" && !strings.Contains(got, "by-path]") && !strings.Contains(text[:end], "by-path:\ntotal 0\nl"):
					// What is left is the whole of by-id, as when only that was listed.
				default:
					t.Fatalf("%s cut after %q gives:\n%s", file, text[max(end-60, 0):end], got)
				}
			}
		}
	}
}

func TestBadFilesAreNamedWithTheirFault(t *testing.T) {
	disks := []drive{{name: "sda", id: 1}}
	device := func(columns string) string { return `{"blockdevices": [{` + columns + `}]}` }
	discovery := func(from, to string) string { return list(strings.Replace(discoveryItem("a", disks), from, to, 1)) }
	pv := func(from, to string) string {
		return list(nodeItem("a"), strings.Replace(pvItem("a", disks[0]), from, to, 1))
	}
	aliases := "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nx0: &x0 [a, a, a, a, a, a, a, a, a, a]\n"
	for i := 1; i < 8; i++ {
		aliases += fmt.Sprintf("x%d: &x%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*x%d, ", i-1), 10))
	}
	for _, c := range []struct{ text, want string }{
		{"", "is empty"},
		{"Starting pod/a-debug ...\n\nRemoving debug pod ...\n", "nothing but the messages of a command that failed"},
		{"Dear colleague,\n", "in no format that lvrender knows"},
		{`{"disks": []}`, "in no format that lvrender knows"},
		{"\x89PNG\x00\x01", "is not UTF-8 or UTF-16 text"},
		{"NAME MAJ:MIN RM SIZE\nsda 8:0 0 1G\n", "is a table"},
		{"Error from server (Forbidden): persistentvolumes is forbidden\n" + list(nodeItem("a")), "has an error from kubectl"},
		{list(nodeItem("a"), nodeItem("b"))[50:], "a.txt:"},
		{listingOf(disks) + listingOf([]drive{{name: "sda", id: 2}}), "has /dev/disk/by-id twice"},
		{"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n", "only objects of kind ConfigMap"},

		{`{"blockdevices": []}`, "lists no block device"},
		{`{"blockdevices": [null]}`, "null in place of a device"},
		{`{"blockdevices": {}}`, "has a JSON object where lsblk prints none"},
		{"{\"blockdevices\": [\n{\"name\": \"sda\",}]}", ":2: is not valid JSON"},
		{device(`"size": 1`), "no name, kname or path"},
		{device(`"name": ["sda"]`), "a list or an object"},
		{device(`"name": "sda", "size": "big"`), `"big" as its size`},
		{device(`"name": "sda", "size": -1`), `"-1" as its size`},
		{device(`"name": "sda", "rm": "maybe"`), `"maybe" as its rm`},
		{device(`"name": "sda", "type": "disk."`), `"disk." as its type`},
		{device(`"name": "sda1", "type": "part", "children": [{"name": "sda", "type": "disk"}]`), "lsblk --inverse"},
		{device(`"name": "sda", "size": 1}, {"name": "sda", "size": 2`), "two different devices named sda"},
		{lsblkOf(disks) + lsblkOf(disks), "goes on after the JSON"},

		{listingOf(disks) + listingOf([]drive{{name: "sdb", id: 1}}), "as the output of two nodes would"},
		{strings.Replace(listingOf(disks), "../../sda", "../../sda (spare)", 1), ":4: has a line that ls -l does not print"},
		{strings.Replace(listingOf(disks), "../../sda", "../../nvme0\nn1", 1), ":5: has a line that ls -l does not print"},
		{strings.Replace(listingOf(disks), "../../sda", "/etc/passwd", 1), "which is no device"},
		{"lrwxrwxrwx 1 root root 9 Jan 5 10:00 1234-ABCD -> ../../sda1\n", "does not say which directory"},
		{byID + ":\ntotal 0\n", "lists no link"},

		{discovery("Rotational", "ROTATIONAL"), `discoveredDevices[0].property: is "ROTATIONAL"`},
		{discovery("Available", "Free"), `discoveredDevices[0].status.state: is "Free"`},
		{discovery("type: disk", "type: disk."), `discoveredDevices[0].type: is "disk."`},
		{discovery("/dev/sda", "sda"), `discoveredDevices[0].path: is "sda"`},
		{discovery("size: 107374182400", "size: big"), "[wrong-type]"},
		{discovery("nodeName: a", "{}"), "has no spec.nodeName"},
		{discovery("local.storage.openshift.io/v1alpha1", "v1alpha1"), "kind or apiVersion is damaged"},
		{pv("kind: PersistentVolume", "kind: persistentvolume"), "kind or apiVersion is damaged"},
		{pv("kind: PersistentVolume", "kind: ＰersistentVolume"), "kind or apiVersion is damaged"},
		{pv("  kind: PersistentVolume\n", ""), "is no Kubernetes object"},
		{list(nodeItem("a"), strings.Replace(nodeItem("a"), "hostname: a", "hostname: b", 1)), "[duplicate-object]"},
		{list(hostItem("a", disks), strings.Replace(hostItem("a", disks), "name: a\n", "name: a\n    namespace: other\n", 1)), "[duplicate-object]"},

		{strings.Repeat(" ", 64<<20) + lsblkOf(disks), "over the limit of 64 MiB for one file; save it as several files"},
		{"kind: Node\nx: " + strings.Repeat("[", 201) + strings.Repeat("]", 201), "more than 200 levels deep"},
		{`{"blockdevices": [` + strings.Repeat(`{"name": "sda", "children": [`, 100) + strings.Repeat("]}", 101), "more than 200 levels deep"},
		{aliases, "[input-limit]"},
	} {
		got := files{"a.txt": c.text, "good.json": lsblkOf(disks)}.outcome(t)
		if !strings.HasPrefix(got, "error: a.txt:") || !strings.Contains(got, c.want) {
			t.Errorf("want %q, got %s", c.want, got)
		}
	}
}

func TestEveryBadFileIsReportedInOneRun(t *testing.T) {
	if got := (files{"a.json": "", "b/c.yaml": "x"}).outcome(t); !strings.Contains(got, "a.json: ") || !strings.Contains(got, "c.yaml: ") {
		t.Error(got)
	}
}

func TestPaths(t *testing.T) {
	text := lsblkOf(nil)
	dir := files{"hw/a.json": text, "hw/rack/b/lsblk.json": text, "hw/.old/c.json": text, "hw/README.md": "", "hw/d.log": text, "empty/README.md": "", "e": text}.save(t)
	t.Chdir(dir)
	must(t, os.Symlink("a.json", "hw/twin.json"))
	must(t, os.Symlink("..", "hw/rack/up"))
	h, err := Read([]string{"hw", "hw/a.json", "e"})
	must(t, err)
	var names []string
	for _, node := range h.Nodes {
		names = append(names, node.Name)
	}
	if !slices.Equal(names, []string{"a", "b", "e", "twin"}) || len(h.Notes) != 1 || !strings.Contains(h.Notes[0], "d.log was not read") {
		t.Error(describe(h, nil))
	}
	for path, want := range map[string]string{"absent": "absent: no such file", "empty": "empty: holds no .json, .yaml or .txt file"} {
		if got := describe(Read([]string{"hw", path})); !strings.Contains(got, "error: "+want) {
			t.Errorf("want %q, got %s", want, got)
		}
	}
}

func TestAFleetHasAnEntryPerCluster(t *testing.T) {
	t.Chdir(files{"hw/east/a.json": lsblkOf(nil), "hw/West.yaml": list(nodeItem("b")), "hw/east-2/c.json": lsblkOf(nil)}.save(t))
	for cluster, want := range map[string]string{"east": "node a ", "west": "node b ", "north": "note: hw has no entry for the cluster north"} {
		if got := describe(ReadCluster(input.Disk{}, []string{"hw"}, cluster)); !strings.HasPrefix(got, want) || strings.Contains(got, "\nnode ") {
			t.Errorf("%s: %s", cluster, got)
		}
	}
	if got := describe(ReadCluster(input.Disk{}, []string{"hw/West.yaml"}, "west")); !strings.Contains(got, "with --each, give --hardware a directory") {
		t.Error(got)
	}
}

func TestTheOrderOfPathsDecidesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range cases(t) {
		f, _ := load(t, name)
		t.Run(name, func(t *testing.T) {
			t.Chdir(f.save(t))
			paths := slices.Sorted(maps.Keys(f))
			paths = append(paths, "./"+paths[0])
			want := describe(Read(paths))
			for range 8 {
				random.Shuffle(len(paths), reflect.Swapper(paths))
				if got := describe(Read(paths)); got != want {
					t.Fatalf("%q gives:\n%s\nwant:\n%s", paths, got, want)
				}
			}
		})
	}
}

// A long List is parsed a piece at a time.
func TestALongListGivesWhatItsObjectsDo(t *testing.T) {
	text := cluster(30)["cluster.yaml"]
	text = strings.Replace(text, "storage: 100Gi", "storage: 99Gi", 1)
	asJSON, err := yaml.YAMLToJSON([]byte(text))
	must(t, err)
	var all unstructured.UnstructuredList
	must(t, all.UnmarshalJSON(asJSON))
	var objects []runtime.Object
	for _, item := range slices.Backward(all.Items) {
		var object runtime.Object = &item
		if item.GetKind() == "PersistentVolume" {
			object = &corev1.PersistentVolume{}
			must(t, runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, object))
		}
		objects = append(objects, object)
	}
	want, err := FromObjects(objects)
	must(t, err)
	if len(want.Nodes) != 30 || len(want.Nodes[29].PVs) != 24 || len(want.Nodes[29].Disks) != 25 {
		t.Fatal(describe(want, nil))
	}
	for _, text := range []string{text, string(asJSON)} {
		got, err := Read([]string{files{"cluster.yaml": text}.save(t)})
		if describe(got, err) != describe(want, nil) {
			t.Fatalf("%.2000s", describe(got, err))
		}
		for i, node := range got.Nodes {
			if !reflect.DeepEqual(node.PVs[1].ObjectMeta, want.Nodes[i].PVs[1].ObjectMeta) || !reflect.DeepEqual(node.PVs[1].Spec.NodeAffinity, want.Nodes[i].PVs[1].Spec.NodeAffinity) {
				t.Fatalf("%s has %v", node.Name, node.PVs[1])
			}
		}
	}
	for end, want := range map[int]string{len(text) - len("kind: List\nmetadata:\n  resourceVersion: \"\"\n"): "is cut off", len(text) / 2: "error: cluster.yaml:"} {
		if got := (files{"cluster.yaml": text[:end]}).outcome(t); !strings.Contains(got, want) {
			t.Errorf("cut at %d: %.300s", end, got)
		}
	}
	at := strings.LastIndex(text, "- apiVersion: v1\n  kind: Node")
	place := fmt.Sprintf("error: cluster.yaml:%d: ", strings.Count(text[:at], "\n")+1)
	if got := (files{"cluster.yaml": text[:at] + strings.Replace(text[at:], "Node", "node", 1)}).outcome(t); !strings.HasPrefix(got, place) {
		t.Errorf("want %s, got %.300s", place, got)
	}
}

func TestANoteThatManyNodesShareIsCounted(t *testing.T) {
	f := files{}
	for i := range 25 {
		f[fmt.Sprintf("n%d.log", i)] = ""
	}
	if got := f.with("a.json", lsblkOf(nil)).outcome(t); strings.Count(got, "was not read") != 10 || !strings.Contains(got, "There are 15 more cases") {
		t.Error(got)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, nodes := range []int{100, 1000} {
		b.Run(fmt.Sprint(nodes, "nodes"), func(b *testing.B) {
			dir := cluster(nodes).save(b)
			b.ReportAllocs()
			for b.Loop() {
				if h, err := Read([]string{dir}); err != nil || len(h.Nodes) != nodes || len(h.Notes) > 0 {
					b.Fatalf("%.1000s", describe(h, err))
				}
			}
		})
	}
}

// udev can fail to make a link, and a directory that another follows proves that it did.
func TestALinkThatIsMissingBeforeTheEndIsNoCut(t *testing.T) {
	disks := []drive{{name: "sda", id: 1}}
	listing := strings.Replace(listingOf(disks), "wwn-0x", "scsi-3", 1)
	if got := (files{"a.json": lsblkOf(disks), "a.txt": listing}).outcome(t); !strings.Contains(got, "listed=[/dev/disk/by-id /dev/disk/by-path]") {
		t.Error(got)
	}
	cut, _, _ := strings.Cut(listing, "\n"+byPath)
	if got := (files{"a.json": lsblkOf(disks), "a.txt": cut}).outcome(t); !strings.Contains(got, "listed=[]") || !strings.Contains(got, "collect it again") {
		t.Error(got)
	}
}
