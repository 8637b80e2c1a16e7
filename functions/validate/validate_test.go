package validate_test

import (
	"strings"
	"testing"

	"github.com/lvrender/lvrender/functions/decode"
	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/functions/validate"
	"github.com/lvrender/lvrender/render/input"
	"github.com/lvrender/lvrender/schemas/finding"
)

const volume = `apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata:
  name: db
spec:
  storageClassDevices:
  - storageClassName: db
    devicePaths: [/dev/disk/by-id/wwn-0x1]
`

// findings runs the stage, and only the decoding that it needs.
func findings(t *testing.T, text string) finding.List {
	t.Helper()
	in := input.Read([]string{"-"}, input.Options{Stdin: strings.NewReader(text)})
	st := &state.State{Report: in.Report}
	items, err := decode.Filter{State: st}.Filter(in.Items)
	if err == nil {
		_, err = validate.Filter{State: st}.Filter(items)
	}
	if err != nil {
		t.Fatal(err)
	}
	return in.Report.Findings()
}

func TestSetExclusionsWarnWhenTheyMiss(t *testing.T) {
	expectRules(t, volume+"---\n{apiVersion: lvrender.dev/v1, kind: RenderConfig, spec: {setExclusions: [%q]}}", map[string][]string{
		"": {"rbd*"}, "unlikely-filter": {"rbd", "^rbd.*"},
	})
}

func TestAMisspeltFieldIsNotAlsoMissing(t *testing.T) {
	expectRules(t, strings.Replace(volume, "devicePaths", "%s", 1), map[string][]string{"": {"devicePaths"}, "unknown-field": {"devicePath"}})
}
