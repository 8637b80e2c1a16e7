package diff

import (
	"github.com/lvrender/lvrender/cmd/internal/report"
)

func asJSON(r *Report) []byte {
	return report.JSON(struct {
		Version int `json:"version"`
		*Report
	}{report.JSONVersion, r})
}
