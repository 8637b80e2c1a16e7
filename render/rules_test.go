package render_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas/finding"
)

// findings renders the files as the working directory.
func findings(t *testing.T, files []txtar.File, options render.Options) finding.List {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := txtar.Write(&txtar.Archive{Files: files}, "."); err != nil {
		t.Fatal(err)
	}
	result, err := render.Paths([]string{"."}, options)
	if err == nil {
		return result.Warnings
	}
	list, ok := errors.AsType[finding.List](err)
	if !ok {
		t.Fatalf("an error with no rule: %v", err)
	}
	return list
}

// Each archive holds input files and, last, the exact findings that they give.
func TestEveryRuleHasItsExactMessage(t *testing.T) {
	// A render never gives these. The tests of normalize, of -o and of diff have their messages.
	seen := map[string]bool{"newer-field": true, "missing-dependency": true, "stale-hash": true, "overwritten-edit": true, "unchanged-image": true}
	// An archive can hold no link or submodule. The tests of diff have these messages.
	seen["absent-input"] = true
	// The library knows no hardware. The tests of lint have the messages of the rules that need it.
	onHardware, _ := filepath.Glob("../cmd/internal/lint/testdata/*.txtar")
	for _, path := range onHardware {
		text, _ := os.ReadFile(path)
		for _, rule := range finding.Rules() {
			seen[rule.Name] = seen[rule.Name] || strings.Contains(string(text), " ["+rule.Name+"]\n")
		}
	}
	expect := func(t *testing.T, got finding.List, want string) {
		for _, f := range got {
			seen[f.Rule] = true
		}
		if diff := cmp.Diff(strings.TrimSpace(want), got.Error()); diff != "" {
			t.Errorf("findings (-want +got):\n%s", diff)
		}
	}
	dir, err := filepath.Abs("testdata/rules")
	paths, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			last := len(archive.Files) - 1
			got := findings(t, archive.Files[:last], render.Options{})
			if os.Getenv("LVRENDER_UPDATE") == "1" {
				archive.Files[last].Data = []byte(got.Error())
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			expect(t, got, string(archive.Files[last].Data))
		})
	}
	for name, test := range generatedFaults() {
		t.Run(name, func(t *testing.T) {
			var options render.Options
			options.OutputDir = test.outputDir
			expect(t, findings(t, test.files, options), test.want)
		})
	}
	if untested := slices.DeleteFunc(finding.Rules(), func(rule finding.Rule) bool { return seen[rule.Name] }); len(untested) > 0 {
		t.Errorf("no test shows these rules: %v", untested)
	}
}

type fault struct {
	files           []txtar.File
	outputDir, want string
}

// generatedFaults has the inputs that are too large, or too odd, for an archive.
func generatedFaults() map[string]fault {
	one := func(text string) []txtar.File { return []txtar.File{{Name: "in.yaml", Data: []byte(text)}} }
	inKustomization := func(text string) []txtar.File {
		return append(one(text), txtar.File{Name: "kustomization.yaml", Data: []byte("{namespace: disks, resources: [in.yaml]}")})
	}
	const object = "apiVersion: v1\nkind: Sample\nmetadata: {name: s}\n"
	bomb := object + "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	nest := func(levels int) string {
		return object + "deep: " + strings.Repeat("[", levels-1) + strings.Repeat("]", levels-1)
	}
	var manyClasses, manyHosts strings.Builder
	for i := range 1300 {
		fmt.Fprintf(&manyClasses, "  - {storageClassName: c%0250d, devicePaths: [/dev/disk/by-id/%d]}\n", i, i)
	}
	for i := range 4200 {
		fmt.Fprintf(&manyHosts, "h%062d,", i)
	}
	const (
		aliases = ": its aliases take the input past their limit of 250,000 nodes or 8 MiB; use fewer aliases of aliases [input-limit]"
		deep    = "in.yaml:1: is nested more than 200 levels deep; flatten the document [input-limit]"
		large   = "in.yaml: takes the input past its limit of 64 MiB; render fewer files at a time, or one cluster each with --each [input-limit]"
		tooBig  = "and client-side apply takes 256 KiB; apply it server-side; in Argo CD, set the sync option ServerSideApply=true [object-too-large]"
	)
	huge := strings.Repeat("#", 64<<20+1)
	return map[string]fault{
		"aliases":                    {files: one(bomb), want: "in.yaml:1" + aliases},
		"aliases in a kustomization": {files: inKustomization(bomb), want: "in.yaml:1" + aliases},
		"aliases in an inline patch": {
			files: []txtar.File{{Name: "kustomization.yaml", Data: fmt.Appendf(nil, "patches: [{patch: %q}]", bomb)}},
			want:  "kustomization.yaml:1" + aliases,
		},
		"an alias in its anchor":   {files: one("a: &a [*a]"), want: "in.yaml:1: has an alias inside its own anchor, which nests without end; flatten the document [input-limit]"},
		"200 levels":               {files: one(volume + "---\n" + nest(200))},
		"201 levels":               {files: one(nest(201)), want: deep},
		"a million levels":         {files: one(nest(1e6)), want: deep},
		"depth in a kustomization": {files: inKustomization(nest(201)), want: deep},
		"size":                     {files: one(huge), want: large},
		"size in a kustomization":  {files: inKustomization(huge), want: large},
		"Latin-1":                  {files: one(volume + "# caf\xe9\n"), want: "in.yaml:9: is not UTF-8 or UTF-16 text; save the file as UTF-8, since UTF-16 is read only after a byte order mark [unreadable]"},
		"UTF-16 with no mark":      {files: one("a\x00:\x00"), want: "in.yaml:1: is not UTF-8 or UTF-16 text; save the file as UTF-8, since UTF-16 is read only after a byte order mark [unreadable]"},
		"UTF-16 cut off":           {files: one("\xff\xfea\x00:"), want: "in.yaml:1: is not UTF-8 or UTF-16 text; save the file as UTF-8, since UTF-16 is read only after a byte order mark [unreadable]"},
		"input in the output":      {files: []txtar.File{{Name: "out/in.yaml", Data: []byte(volume)}}, outputDir: "out", want: "out/in.yaml: is both input and part of the output directory; give -o a directory of its own [output-as-input]"},
		"a ConfigMap over 1 MiB": {
			files: one(volume + manyClasses.String()),
			want: "ConfigMap/local-provisioner: data: holds 1097327 bytes, and the API server takes 1 MiB; use fewer classes, or shorter names [api-size-limit]\n" +
				"in.yaml:1: warning: LocalVolume/db: is 441195 bytes, " + tooBig,
		},
		"annotations that fit until lvrender adds its own": {
			files: one(volume + "---\napiVersion: v1\nkind: Namespace\nmetadata: {name: openshift-local-storage, annotations: {big: " + strings.Repeat("x", 256<<10-8) + "}}\n"),
			want:  "Namespace/openshift-local-storage: metadata.annotations: would be over the API server's 256 KiB; shorten them [api-size-limit]",
		},
		"many hosts": {
			files: one(volume + "  nodeSelector: {nodeSelectorTerms: [matchExpressions: [{key: host, operator: In, values: [" + manyHosts.String() + "]}]]}\n"),
			want:  "warning: DaemonSet/diskmaker-manager: is 280872 bytes, " + tooBig + "\nin.yaml:1: warning: LocalVolume/db: is 277609 bytes, " + tooBig,
		},
	}
}

const volume = `apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: db
spec:
  storageClassDevices:
  - storageClassName: db
    devicePaths: [/dev/disk/by-id/wwn-0x1]
`
