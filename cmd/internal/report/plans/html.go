package plans

import (
	"bytes"
	_ "embed"
	"html/template"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/report"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas/device"
	"github.com/lvrender/lvrender/schemas/finding"
)

//go:embed page.html
var pageSource string

// marks tell the outcomes apart without their colours.
var marks = map[survey.Outcome]string{survey.Wipe: "!", survey.Broken: "≠", survey.Lost: "×", survey.Strand: "S", survey.Take: "+", survey.Keep: "•", survey.Skip: "–"}

// site is one cluster on the page.
type site struct {
	*plan.Plan
	// Odd is why to look at it.
	Odd   []string
	Nodes []node
	Lists []section
}

// page is one HTML file that loads nothing and runs no script.
func page(r Report, _ report.Terminal) []byte {
	data := struct {
		Summary  string
		Fleet    bool
		Outcomes []survey.Outcome
		Classes  []plan.Class
		Largest  int64
		Failed   []string
		// Odd is the sites to look at, the gravest first, and Usual the others.
		Odd, Usual []*site
		Notes      section
	}{Summary: r.summary(), Fleet: r.Fleet, Outcomes: survey.Outcomes(), Classes: r.classes(), Largest: 1, Failed: r.Failed, Notes: r.notes()}
	for _, class := range data.Classes {
		data.Largest = max(data.Largest, class.Bytes)
	}
	sites := map[*plan.Plan]*site{}
	for _, p := range r.Plans {
		sites[p] = &site{Plan: p, Nodes: gravestFirst(p), Lists: sections(p)}
		data.Usual = append(data.Usual, sites[p])
	}
	for _, o := range r.oddities() {
		for _, p := range o.Plans {
			if sites[p].Odd = append(sites[p].Odd, o.What); len(sites[p].Odd) == 1 {
				data.Odd = append(data.Odd, sites[p])
			}
		}
	}
	data.Usual = slices.DeleteFunc(data.Usual, func(s *site) bool { return s.Odd != nil })
	var out bytes.Buffer
	// The template is fixed and tested, and a buffer never fails.
	_ = template.Must(template.New("page").Funcs(template.FuncMap{
		"text": finding.Printable, "size": device.HumanSize, "verdict": verdict, "join": strings.Join, "trim": strings.TrimPrefix,
		"mark":  func(outcome survey.Outcome) string { return marks[outcome] },
		"risky": risky,
	}).Parse(pageSource)).Execute(&out, data)
	return out.Bytes()
}
