package impact

import (
	"fmt"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/release"
)

func isDiskmaker(id krm.ID) bool {
	return id.Group == "apps" && id.Kind == "DaemonSet" && (id.Name == schemas.ManagerDaemonSet || id.Name == schemas.DiscoveryDaemonSet)
}

// era is the releases that the proxy's flags allow, or "" with no proxy.
func era(s release.Settings) string {
	if s.Platform != schemas.OpenShift {
		return ""
	}
	return either(s.TLS.MinVersion != "", "4.22 or later", "4.21 or earlier")
}

// changedSettings names each setting that differs.
func changedSettings(before, after release.Settings) []string {
	var changes []string
	add := func(name, from, to string) {
		if from != to && from != "" && to != "" {
			changes = append(changes, fmt.Sprintf("%s %s becomes %s", name, from, to))
		}
	}
	if before.Tagged != 0 && after.Tagged != 0 && before.Tagged != after.Tagged {
		add("release", before.Tagged.Name(), after.Tagged.Name())
	} else {
		add("release", era(before), era(after))
	}
	if len(changes) > 0 && before.Main.Image == after.Main.Image {
		changes[0] += ", though the diskmaker's image stays the same"
	}
	add("platform", before.Platform, after.Platform)
	add("image", before.Main.Image, after.Main.Image)
	add("proxy image", before.Proxy.Image, after.Proxy.Image)
	return changes
}

// keepProgram has a diskmaker whose image stays the same go on ignoring exclusions, whatever release the config now names.
func (c *comparison) keepProgram() {
	for _, r := range c.after.Requests {
		was := c.before.Diskmakers[r.Owner.Namespace]
		if r.Filter != nil && was != nil && was.Settings.IgnoresExclusions() && was.Settings.Main.Image == r.Diskmaker.Settings.Main.Image {
			r.Filter = r.Filter.WithoutExclusions()
		}
	}
}
