package diff

import (
	"fmt"

	"github.com/lvrender/lvrender/cmd/internal/load"
	"github.com/lvrender/lvrender/cmd/internal/survey"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

// unchangedImage warns of a release that changes while the diskmaker's image is pinned. No rendered byte need show that.
func unchangedImage(before, after *load.Side) finding.List {
	if before.State == nil || after.State == nil {
		return nil
	}
	from, to := before.State.Release(), after.State.Release()
	if from == 0 || from == to {
		return nil
	}
	image := diskmakerImage(after)
	if image == "" || image != diskmakerImage(before) {
		return nil
	}
	return finding.List{finding.New("unchanged-image", finding.Place{Object: schemas.ConfigKind, Field: "spec.release"},
		fmt.Sprintf("changes from %s to %s, but the diskmaker's image stays %s, so the nodes run the same program as before", from.Name(), to.Name(), image),
		fmt.Sprintf(`pin the images of release %s too ("lvrender explain upgrading" has the steps)`, to.Name()))}
}

// diskmakerImage returns "" for a side that has no diskmaker or cannot be read. Predicting the consequences reports the latter.
func diskmakerImage(side *load.Side) (image string) {
	if setup, err := survey.Read(side.Applied.Objects, nil); err == nil {
		for _, diskmaker := range setup.Diskmakers {
			image = max(image, diskmaker.Settings.Main.Image)
		}
	}
	return image
}
