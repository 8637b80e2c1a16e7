package plan_test

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"

	"github.com/lvrender/lvrender/cmd/internal/hardware"
	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/report/plans"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas/device"
)

// printed returns the plan of a set and a wiping volume on like nodes, of which only the last has the volume's disk.
func printed(t *testing.T, nodes int, model, format string, terminal report.Terminal) string {
	t.Helper()
	w := &world{requests: []*request{
		{name: "set", types: []string{"disk"}, least: 1, most: 100, limit: 99, excludes: "none"},
		{name: "volume", paths: []string{"/dev/disk/by-id/precious", "/dev/disk/by-id/" + strings.Repeat("long", 40)}, wipe: true},
	}}
	options, known := render.Options{Review: true}, &hardware.Hardware{}
	options.Stdin = strings.NewReader(w.manifests())
	for n := range nodes {
		host := &device.Host{Complete: true, Ordered: true, Listed: []string{"/dev/disk/by-id"}}
		for i, size := range []int64{50 << 30, 500 << 30} {
			host.Disks = append(host.Disks, &device.Disk{
				Name: fmt.Sprintf("sd%c", 'a'+i), Type: "disk", Size: size, Model: device.Told(model), Filesystem: device.Told(""),
				ReadOnly: device.No, Removable: device.No, Suspended: device.No, Mounted: device.No, Partitioned: device.No, Busy: device.No,
			})
		}
		if n == nodes-1 {
			host.Disks[1].Links, host.Disks[1].Filesystem = []string{"/dev/disk/by-id/precious"}, device.Told("xfs")
		}
		known.Nodes = append(known.Nodes, &hardware.Node{Name: fmt.Sprintf("node-%04d", n), Object: &corev1.Node{}, Host: host})
	}
	result, err := render.Paths([]string{"-"}, options)
	if err != nil {
		t.Fatal(err)
	}
	chosen, err := plans.Formats.Named(format)
	if err != nil {
		t.Fatal(err)
	}
	return string(chosen.Write(plans.Report{Plans: []*plan.Plan{plan.New("", sideOf(t, result, known).Survey)}}, terminal))
}

func TestTextFitsTheTerminal(t *testing.T) {
	for width := 40; width <= 140; width += 5 {
		text := printed(t, 2, "A MODEL WITH A VERY LONG NAME INDEED", "text", report.Terminal{Width: width})
		for line := range strings.Lines(text) {
			if got := utf8.RuneCountInString(line) - 1; got > width {
				t.Errorf("%d columns in a terminal of %d: %s", got, width, line)
			}
		}
		if !strings.Contains(strings.Join(strings.Fields(text), " "), "which force wipe erases") {
			t.Errorf("at %d columns a reason is cut:\n%s", width, text)
		}
	}
}

func TestMarkdownFitsACommentAndKeepsTheGravest(t *testing.T) {
	text := printed(t, 2000, "DISK", "markdown", report.Terminal{})
	if len(text) > 65536 || len(text) < 60000 {
		t.Errorf("the comment has %d bytes", len(text))
	}
	if _, first, _ := strings.Cut(text, "### "); !strings.HasPrefix(first, "node-1999\n") || !strings.Contains(first[:400], "**wipe**") {
		t.Errorf("the wipe is not first:\n%s", first[:400])
	}
	left := 2000 - strings.Count(text, "| take |")
	if want := fmt.Sprintf("leaves out %d devices: %d take, 1999 skip.", left+1999, left); !strings.Contains(text, want) {
		t.Errorf("it does not say %q:\n%s", want, text[:600])
	}
}

func TestAnInventoryCannotDriveATerminalOrBreakATable(t *testing.T) {
	for _, format := range plans.Formats.Names() {
		text := printed(t, 1, "a\x1b[2J\u202e|<b>\n", format, report.Terminal{})
		if strings.ContainsAny(text, "\x1b\u202e") || format == "html" && strings.Contains(text, "|<b>") || format == "markdown" && (strings.Contains(text, "<b>") || !strings.Contains(text, `\|`)) {
			t.Errorf("%s lets it through:\n%s", format, text)
		}
	}
}

func TestNoCellOfASheetIsAFormula(t *testing.T) {
	for model, want := range map[string]string{"=1+1": "'=1+1", " @SUM(A1)": "' @SUM(A1)", "a;-2": "a;'-2", "\t=1": `\t=1`, "FAST-1, \"x\"": "FAST-1, \"x\""} {
		rows, err := csv.NewReader(strings.NewReader(printed(t, 2, model, "csv", report.Terminal{}))).ReadAll()
		if err != nil || len(rows) != 5 || rows[0][5] != "model" || rows[1][5] != want {
			t.Errorf("the model %q gives %q, %v", model, rows, err)
		}
	}
}

func TestTheGridHasASquareForEachDisk(t *testing.T) {
	if text := printed(t, 2, "DISK", "markdown", report.Terminal{}); !strings.Contains(text, "| node-0001 | 🟩🟥 |\n| node-0000 | 🟩⬜ |\n\n🟥 wipe") {
		t.Errorf("the grid is wrong:\n%s", text)
	}
}
