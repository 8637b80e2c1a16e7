package plan

import "github.com/lvrender/lvrender/cmd/internal/survey"

// Alarm is a reason to look at a cluster.
type Alarm int

// The alarms, the gravest first.
const (
	wiped Alarm = iota
	broken
	lost
	stranded
	shared
	exposed
	missing
	refused
	unknown
	// Alarms is their number.
	Alarms
)

func (a Alarm) String() string {
	return [...]string{"wiped disk", "broken PV", "lost disk", "stranded PV", "shared disk", "data on offer", "missing disk", "refused disk", "unknown disk"}[a]
}

// notice records the alarms that a disk raises.
func (p *Plan) notice(row survey.Row, fate *survey.Fate) {
	for a, raised := range [...]bool{
		wiped: row.Outcome == survey.Wipe || fate.Erased, broken: row.Outcome == survey.Broken, lost: row.Outcome == survey.Lost, stranded: row.Outcome == survey.Strand,
		shared: fate.PV != nil && fate.Shared != nil, exposed: fate.New() && row.Rank == survey.DataAtRisk || fate.OffersOldData(),
		refused: row.Rank == survey.Refused, unknown: !row.Certain,
	} {
		if raised {
			p.Alarms[Alarm(a)] = true
		}
	}
}
