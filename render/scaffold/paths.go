package scaffold

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/device"
	"github.com/lvrender/lvrender/functions/krm"
	"github.com/lvrender/lvrender/render"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
)

const (
	byID   = "/dev/disk/by-id/"
	byPath = "/dev/disk/by-path/"
)

// worldWideName returns the by-id path that udev makes of a device's WWN, or "" if it has none that is unique in the world.
func worldWideName(d *device.Disk) string {
	switch wwn := strings.ToLower(d.WWN.Value); {
	case strings.HasPrefix(wwn, "0x"):
		return byID + "wwn-" + wwn
	case strings.HasPrefix(wwn, "eui."):
		return byID + "nvme-" + wwn
	case wwn == "" && (strings.HasPrefix(d.Path(), byID+"wwn-0x") || strings.HasPrefix(d.Path(), byID+"nvme-eui.")):
		return d.Path()
	}
	return ""
}

// stablePaths returns the paths that survive a reboot and are known to lead to the device alone, the best first.
func stablePaths(host *device.Host, d *device.Disk) (paths []string) {
	for _, path := range slices.Concat([]string{worldWideName(d), d.Path()}, d.Links) {
		if !device.IsByID(path) && !strings.HasPrefix(path, byPath) || device.Unstable(path) || slices.Contains(paths, path) {
			continue
		}
		if matches, _ := host.Resolve(path); len(matches) == 1 && matches[0].Disk == d && matches[0].Truth == device.Yes {
			paths = append(paths, path)
		}
	}
	return paths
}

// dropDoubtfulPaths gives each disk that is to be listed a first path of which lint has no doubt, or else an obstacle.
func dropDoubtfulPaths(all []*candidate) {
	for again := true; again; {
		firsts := map[string]bool{}
		for _, c := range all {
			if c.obstacle == "" && len(c.paths) == 0 {
				c.obstacle = "it is blank, but no stable path is known to lead to it" + askLinks
			} else if c.obstacle == "" {
				firsts[c.paths[0]] = true
			}
		}
		doubts := lintPaths(slices.Sorted(maps.Keys(firsts)))
		again = len(doubts) > 0
		for _, c := range all {
			if c.obstacle != "" {
				continue
			}
			switch doubt, doubted := doubts[c.paths[0]]; {
			case !doubted:
			// Another path would only hide whose disk it is.
			case doubt.Rule == "system-path", len(c.paths) == 1:
				c.obstacle = "it is blank, but lint objects to its path: " + doubt.Message
			default:
				c.paths = c.paths[1:]
			}
		}
	}
}

// lintPaths returns, by path, what lint says of a volume that lists the paths.
func lintPaths(paths []string) map[string]finding.Finding {
	object, err := krm.Encode(&schemas.LocalVolume{
		TypeMeta:   metav1.TypeMeta{APIVersion: schemas.StorageV1, Kind: schemas.VolumeKind},
		ObjectMeta: metav1.ObjectMeta{Name: "paths"},
		Spec:       schemas.LocalVolumeSpec{StorageClassDevices: []schemas.ClassDevices{{Class: schemas.Class{StorageClassName: "paths"}, DevicePaths: paths}}},
	})
	if err != nil {
		return nil
	}
	result, err := render.Objects([]*yaml.RNode{object})
	findings, _ := errors.AsType[finding.List](err)
	if err == nil {
		findings = result.Warnings
	}
	doubts := map[string]finding.Finding{}
	for _, f := range findings {
		var i int
		if _, err := fmt.Sscanf(f.Field, "spec.storageClassDevices[0].devicePaths[%d]", &i); err == nil {
			doubts[paths[i]] = f
		}
	}
	return doubts
}
