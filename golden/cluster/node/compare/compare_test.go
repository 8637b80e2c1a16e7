package compare

import (
	"path"
	"strings"
	"testing"
)

func TestDisagreements(t *testing.T) {
	pv := PV{Name: "local-pv-1", Object: "LocalVolume/db", Class: "db", Capacity: "12Gi"}
	renamed, smaller, rival := pv, pv, PV{Name: "local-pv-2", Object: "LocalVolumeSet/pool", Class: "pool", Capacity: "12Gi"}
	renamed.Name, smaller.Capacity = "local-pv-2", "11Gi"
	sure := func(outcome string) []Row {
		return []Row{{Device: "/dev/sda", Outcome: outcome, Certain: true, Object: pv.Object, Class: pv.Class, PV: pv.Name, Capacity: pv.Capacity}}
	}
	unsure := func(outcome, reason string) []Row {
		rows := sure(outcome)
		rows[0].Certain, rows[0].Reason = false, reason
		return rows
	}
	unnamed := func(reason string) []Row {
		rows := sure("take")
		rows[0].PV, rows[0].Reason = "", reason
		return rows
	}
	for name, test := range map[string]struct {
		rows []Row
		fate Fate
		want string
	}{
		"taken":                     {sure("take"), Fate{New: []PV{pv}, Had: "xfs", Has: "xfs"}, ""},
		"wiped":                     {sure("wipe"), Fate{New: []PV{pv}, Had: "xfs"}, ""},
		"kept":                      {sure("keep"), Fate{Old: []PV{pv}}, ""},
		"skipped":                   {sure("skip"), Fate{}, ""},
		"not taken":                 {sure("take"), Fate{}, "got no PV"},
		"not skipped":               {sure("skip"), Fate{New: []PV{pv}}, "got a PV"},
		"not wiped":                 {sure("wipe"), Fate{New: []PV{pv}, Had: "xfs", Has: "xfs"}, "was not wiped"},
		"another name":              {sure("take"), Fate{New: []PV{renamed}}, "another name"},
		"another capacity":          {sure("take"), Fate{New: []PV{smaller}}, "another name"},
		"another PV kept":           {sure("strand"), Fate{Old: []PV{rival}}, "another name"},
		"a PV overlooked":           {unsure("take", ""), Fate{Old: []PV{pv}}, "whether it had a PV"},
		"a PV made up":              {sure("keep"), Fate{New: []PV{pv}}, "whether it had a PV"},
		"two PVs":                   {sure("keep"), Fate{Old: []PV{pv}, New: []PV{rival}}, "more than one PV"},
		"an unknown outcome":        {sure("maybe"), Fate{}, "none of the seven"},
		"left out and free":         {nil, Fate{Had: "xfs", Has: "xfs"}, ""},
		"left out and taken":        {nil, Fate{New: []PV{pv}}, "leaves it out"},
		"in doubt and free":         {unsure("take", ""), Fate{}, ""},
		"in doubt and lost":         {unsure("take", "LocalVolumeSet/pool may be first"), Fate{New: []PV{rival}}, ""},
		"in doubt, to a stranger":   {unsure("take", "it may be busy"), Fate{New: []PV{rival}}, "does not name"},
		"in doubt, of another name": {unsure("take", ""), Fate{New: []PV{renamed}}, "another name"},
		"warned of a wipe":          {unsure("take", "force wipe erases it"), Fate{New: []PV{pv}, Had: "xfs"}, ""},
		"unnamed, with a reason":    {unnamed("the links would settle it"), Fate{New: []PV{pv}}, ""},
		"unnamed, with none":        {unnamed(""), Fate{New: []PV{pv}}, "another name"},
		"in doubt and wiped":        {unsure("take", ""), Fate{New: []PV{pv}, Had: "xfs"}, "was wiped"},
	} {
		got := strings.Join(Disagreements(test.rows, map[string]Fate{"/dev/sda": test.fate}), "\n")
		if (got == "") != (test.want == "") || !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAnUnplacedPathCoversOnlyADeviceWithNoRow(t *testing.T) {
	plan := Plan{
		Disks: []Row{{Path: "/dev/sda", Outcome: "skip", Certain: true}},
		Unplaced: []Row{
			{Path: "/links/sda", Object: "LocalVolume/db", Class: "db"},
			{Path: "/links/sdb", Object: "LocalVolume/db", Class: "db"},
		},
	}
	taken := Fate{New: []PV{{Name: "local-pv-1", Object: "LocalVolume/db", Class: "db", Capacity: "12Gi"}}}
	got := Disagreements(plan.Rows(path.Base), map[string]Fate{"sda": taken, "sdb": taken, "sdc": taken})
	if len(got) != 2 || !strings.HasPrefix(got[0], "sda: it got a PV") || !strings.HasPrefix(got[1], "sdc: the plan leaves it out") {
		t.Errorf("got %q, want sda and sdc", got)
	}
}

func TestLostAndBrokenPVs(t *testing.T) {
	pv := PV{Name: "local-pv-1", Object: "LocalVolume/db", Class: "db", Capacity: "12Gi"}
	row := func(outcome, device string, certain bool) []Row {
		return []Row{{Device: device, Path: "/links/sdb", Outcome: outcome, Certain: certain, Object: pv.Object, Class: pv.Class, PV: pv.Name, Capacity: pv.Capacity}}
	}
	gone, moved := []Fault{{PV: pv}}, []Fault{{PV: pv, Home: "sda"}}
	for name, test := range map[string]struct {
		rows   []Row
		faults []Fault
		sda    Fate
		want   string
	}{
		"lost":                    {row("lost", "", true), gone, Fate{}, ""},
		"broken":                  {row("broken", "/dev/sda", true), moved, Fate{}, ""},
		"broken, with no disk":    {row("broken", "", true), moved, Fate{}, ""},
		"in doubt":                {row("keep", "/dev/sda", false), gone, Fate{}, ""},
		"kept, but gone":          {row("keep", "/dev/sda", true), gone, Fate{}, "is gone"},
		"kept, but broken":        {row("keep", "/dev/sda", true), moved, Fate{}, "does not lead"},
		"lost, but there":         {row("lost", "", true), moved, Fate{}, "is there"},
		"broken, on another disk": {row("broken", "/dev/sdb", true), moved, Fate{}, "another disk"},
		"broken, but sound":       {row("broken", "/dev/sda", true), nil, Fate{Old: []PV{pv}}, "leads to its disk"},
		"broken, and then wiped":  {row("broken", "/dev/sda", true), moved, Fate{Had: "xfs"}, "sda: the plan leaves it out"},
		"left out":                {nil, gone, Fate{}, "local-pv-1: the plan leaves it out"},
	} {
		rows := Plan{Disks: test.rows}.Rows(path.Base)
		got := strings.Join(Disagreements(rows, map[string]Fate{"sda": test.sda}, test.faults...), "\n")
		if (got == "") != (test.want == "") || !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
