package diff

import (
	"fmt"

	"github.com/lvrender/lvrender/functions/policy"
	"github.com/lvrender/lvrender/functions/reach"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// unchangedImage warns of a release that changes while the diskmaker's image is pinned. No rendered byte need show that.
func unchangedImage(before, after *render.Result) finding.List {
	if before.Release == "" || after.Release == "" || before.Release == after.Release {
		return nil
	}
	image := diskmakerImage(after)
	if image == "" || image != diskmakerImage(before) {
		return nil
	}
	return finding.List{finding.New("unchanged-image", finding.Place{Object: schemas.ConfigKind, Field: "spec.release"},
		fmt.Sprintf("changes from %s to %s, but the diskmaker's image stays %s, so the nodes run the same program as before", before.Release, after.Release, image),
		fmt.Sprintf(`pin the images of release %s too ("lvrender explain upgrading" has the steps)`, after.Release))}
}

// diskmakerImage returns "" for a side that has no diskmaker or cannot be read. Predicting the consequences reports the latter.
func diskmakerImage(side *render.Result) (image string) {
	plain, err := policy.Unwrap(side.Objects)
	if err != nil {
		return ""
	}
	if setup, err := reach.Read(plain.Objects, nil); err == nil {
		for _, diskmaker := range setup.Diskmakers {
			image = max(image, diskmaker.Settings.Main.Image)
		}
	}
	return image
}
