package plans

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/lvrender/lvrender/cmd/internal/plan"
	"github.com/lvrender/lvrender/cmd/internal/report"
)

func TestAListCutsNoNameAndRepeatsNoPath(t *testing.T) {
	p := &plan.Plan{Unplaced: []plan.Path{{Path: "/dev/sdx", Reason: "the hardware does not tell where /dev/sdx leads"}}}
	for i := range 500 {
		p.UnknownNodes = append(p.UnknownNodes, plan.Node{Node: fmt.Sprint("node", 1000+i)})
	}
	text := string(markdown(Report{Plans: []*plan.Plan{p}}, report.Terminal{}))
	if !regexp.MustCompile(`node\d{4}, …\n`).MatchString(text) || strings.Count(text, "/dev/sdx") != 1 || !strings.Contains(text, "where it leads") {
		t.Errorf("got\n%s", text)
	}
}
