package plans

import (
	"bytes"
	"encoding/csv"
	"strconv"

	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// formula matches what a spreadsheet would run at the start of a cell. Where it splits cells at semicolons, one starts after each.
var formula = lazy.Regexp(`(^|;)([\s"]*[-+=@－＋＝＠])`)

// asCSV has a row for each disk, with the fields of the JSON.
func asCSV(r Report, _ report.Terminal) []byte {
	rows := [][]string{{"cluster", "node", "device", "path", "sizeBytes", "model", "holds", "outcome", "certain", "object", "class", "pv", "capacity", "claim", "phase", "reason"}}
	for _, p := range r.Plans {
		for _, d := range p.Disks {
			row := []string{
				d.Cluster, d.Node, d.Device, d.Path, strconv.FormatInt(d.SizeBytes, 10), d.Model, d.Holds, string(d.Outcome), strconv.FormatBool(d.Certain),
				d.Object, d.Class, d.PV, d.Capacity, d.Claim, d.Phase, d.Reason,
			}
			for i, cell := range row {
				row[i] = formula().ReplaceAllString(finding.Printable(cell), "$1'$2")
			}
			rows = append(rows, row)
		}
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // A buffer never fails.
	return out.Bytes()
}
