package render_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/render/output"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

const (
	configWith = "---\napiVersion: lvrender.dev/v1\nkind: RenderConfig\nmetadata: {name: c}\nspec: {%s}\n"
	setWith    = "---\napiVersion: local.storage.openshift.io/v1alpha1\nkind: LocalVolumeSet\nmetadata: {name: s}\nspec: {storageClassName: s, %s}\n"
)

// renderText returns the manifests, the rendered sets' exclusions, and the rules of the findings.
func renderText(t *testing.T, text string) (manifests, excluded, rules string) {
	t.Helper()
	var options render.Options
	options.Stdin = strings.NewReader(text)
	result, err := render.Paths([]string{"-"}, options)
	if refused, ok := errors.AsType[finding.List](err); ok {
		result = &render.Result{Warnings: refused}
	} else if err != nil {
		t.Fatal(err)
	}
	var patterns, names []string
	for _, object := range result.Objects {
		if list := krm.Get(object.YNode(), "spec", "deviceExclusionSpec", "deviceNameFilter"); list != nil && object.GetKind() == schemas.SetKind {
			for _, pattern := range list.Content {
				patterns = append(patterns, pattern.Value)
			}
		}
	}
	for _, f := range result.Warnings {
		names = append(names, f.Rule)
	}
	stream, err := output.YAML(result.Objects)
	if err != nil {
		t.Fatal(err)
	}
	return string(stream), strings.Join(patterns, " "), strings.Join(slices.Sorted(slices.Values(names)), " ")
}

func TestSetExclusions(t *testing.T) {
	const (
		defaults = "drbd* nbd* rbd* zd* zram*"
		spelt    = "[zram*, zd*, rbd*, nbd*, drbd*]"
		capped   = "maxDeviceCount: 2"
	)
	own := func(list string) string { return "deviceExclusionSpec: {deviceNameFilter: " + list + "}" }
	var sixty []string
	for i := range 60 {
		sixty = append(sixty, fmt.Sprint("loop", i))
	}
	for name, c := range map[string]struct{ config, set, excluded, rules string }{
		"the defaults":                     {"", capped, defaults, ""},
		"null is the defaults":             {"setExclusions: null", capped, defaults, ""},
		"merged with the set's":            {"", own("[sda, rbd*]"), "drbd* nbd* rbd* sda zd* zram*", ""},
		"replaced":                         {"setExclusions: [sdb, loop*, sdb]", capped, "loop* sdb", "set-takes-mapped"},
		"none":                             {"setExclusions: []", capped, "", ""},
		"none keeps the set's":             {"setExclusions: []", own("[sda]"), "sda", ""},
		"the defaults are no filter":       {"", "", defaults, "unfiltered-set"},
		"the config's are no filter":       {"setExclusions: [loop*]", "", "loop*", "set-takes-mapped unfiltered-set"},
		"a path":                           {"setExclusions: [/dev/sda, rbd*]", capped, "", "invalid-value"},
		"a malformed pattern":              {"setExclusions: ['sd[a']", capped, "", "invalid-value"},
		"too many together":                {"", own("[" + strings.Join(sixty, ", ") + "]"), "", "invalid-value"},
		"an old release":                   {`release: "4.21"`, capped, "", "set-takes-mapped"},
		"an old release, and none":         {`release: "4.21", setExclusions: []`, capped, "", "set-takes-mapped"},
		"an old release, defaults spelt":   {`release: "4.21", setExclusions: ` + spelt, capped, "", "set-takes-mapped"},
		"an old release, a newer output":   {`release: "4.21"`, capped + ", " + own(spelt), "", "set-takes-mapped"},
		"an old release, the set's own":    {`release: "4.21"`, own("[rbd*]"), "", "release-ignores-field"},
		"an old release, the config's own": {`release: "4.21", setExclusions: [sda]`, "deviceInclusionSpec: {vendors: [ATA]}", "", "release-ignores-field"},
	} {
		t.Run(name, func(t *testing.T) {
			config := fmt.Sprintf(configWith, c.config)
			first, excluded, rules := renderText(t, config+fmt.Sprintf(setWith, c.set))
			if excluded != c.excluded || rules != c.rules {
				t.Fatalf("got the exclusions %q and the rules %q, want %q and %q", excluded, rules, c.excluded, c.rules)
			}
			if first == "" {
				return
			}
			if again, _, rules := renderText(t, first+config); again != first || rules != c.rules {
				t.Errorf("the output, rendered again, has the rules %q; its bytes are the same: %t", rules, again == first)
			}
		})
	}
}

func TestOnlyAChosenImageCanBeLost(t *testing.T) {
	const (
		diskmaker = "quay.io/openshift/origin-local-storage-diskmaker"
		former    = `release: "4.23", images: {diskmaker: '` + diskmaker + `:4.23', kubeRBACProxy: 'quay.io/openshift/origin-kube-rbac-proxy:4.23'}`
	)
	digest := "@sha256:" + strings.Repeat("0a", 32)
	for name, c := range map[string]struct{ earlier, now, rules string }{
		"the former defaults":        {former, `release: "4.23"`, ""},
		"those, and a lost release":  {former, "", "lost-config"},
		"another release's defaults": {`release: "4.23"`, `release: "5.0"`, ""},
		"a pinned community build":   {`release: "4.23", images: {diskmaker: '` + diskmaker + digest + `'}`, `release: "4.23"`, "lost-config"},
		"a pinned Red Hat build":     {`release: "4.23", images: {diskmaker: 'registry.redhat.io/openshift4/ose-local-storage-diskmaker-rhel9` + digest + `'}`, `release: "4.23"`, "lost-config"},
	} {
		earlier, _, _ := renderText(t, volume+fmt.Sprintf(configWith, c.earlier))
		if _, _, rules := renderText(t, earlier+fmt.Sprintf(configWith, c.now)); rules != c.rules {
			t.Errorf("%s: got the rules %q, want %q", name, rules, c.rules)
		}
	}
}
