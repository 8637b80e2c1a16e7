package diff

import "github.com/lvrender/lvrender/render/internal/format"

func asJSON(r *Report) []byte {
	return format.JSON(struct {
		Version int `json:"version"`
		*Report
	}{format.JSONVersion, r})
}
