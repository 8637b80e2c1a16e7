package generate

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/release"
)

// The parts of the Prometheus operator's PrometheusRule that are used here.
type (
	prometheusRule struct {
		metav1.TypeMeta   `json:",inline"`
		metav1.ObjectMeta `json:"metadata"`
		Spec              ruleSpec `json:"spec"`
	}
	ruleSpec struct {
		Groups []ruleGroup `json:"groups"`
	}
	ruleGroup struct {
		Name  string `json:"name"`
		Rules []rule `json:"rules"`
	}
	rule struct {
		Alert       string            `json:"alert"`
		Expr        string            `json:"expr"`
		For         string            `json:"for"`
		Labels      map[string]string `json:"labels"`
		Annotations map[string]string `json:"annotations"`
	}
)

// trueOrphansRelease is the first whose count of orphaned symlinks leaves out the healthy disks that are in use.
const trueOrphansRelease release.Release = 4023

// unavailable does without kube_daemonset_status_number_unavailable, which OpenShift's minimal collection profile drops.
func unavailable(daemonSet string) string {
	matchers := `{HERE,daemonset="` + daemonSet + `"}`
	return "kube_daemonset_status_desired_number_scheduled" + matchers + " - kube_daemonset_status_number_available" + matchers + " > 0"
}

// alerts lists the alerts by DaemonSet. In an expression, HERE stands for the namespace's matcher, and
// CLASSES for a matcher of the classes that the kind classesOf serves alone.
//
// None reads lso_lvset_deletion_timestamp, since the diskmaker goes on reporting that after the set is gone.
var alerts = []struct {
	daemon, classesOf                      string
	since                                  release.Release
	name, expr, wait, summary, description string
}{
	{
		daemon: schemas.ManagerDaemonSet, name: "LocalStorageDiskmakerHasNoNodes", wait: "15m",
		expr:        `kube_daemonset_status_desired_number_scheduled{HERE,daemonset="diskmaker-manager"} == 0`,
		summary:     "The diskmaker runs on no node.",
		description: "No node matches the volumes' selectors and tolerations, so no PV is made or recycled. Run kubectl localvolume status.",
	},
	{
		daemon: schemas.ManagerDaemonSet, name: "LocalStorageDiskmakerUnavailable", wait: "30m",
		expr:        unavailable(schemas.ManagerDaemonSet),
		summary:     "Some nodes have no ready diskmaker.",
		description: "On {{ $value }} nodes, released PVs are not wiped and new disks get no PV. Run kubectl localvolume status.",
	},
	{
		daemon: schemas.ManagerDaemonSet, since: trueOrphansRelease, classesOf: schemas.VolumeKind, name: "LocalStorageVolumeLeftDisks", wait: "1h",
		expr:    `lso_lv_orphaned_symlink_count{HERE,CLASSES} > 0`,
		summary: "A LocalVolume's class holds a disk that is not listed, or is gone.",
		description: "On {{ $labels.nodeName }}, class {{ $labels.storageClass }} holds {{ $value }} disks that no listed path leads to. " +
			"Either a path was removed, or a disk has failed. Run kubectl localvolume status before you retire anything.",
	},
	{
		daemon: schemas.ManagerDaemonSet, since: trueOrphansRelease, classesOf: schemas.SetKind, name: "LocalStorageSetLeftDisks", wait: "1h",
		expr:    `lso_lvset_orphaned_symlink_count{HERE,CLASSES} > 0`,
		summary: "A LocalVolumeSet's class holds a disk that does not match, or is gone.",
		description: "On {{ $labels.nodeName }}, class {{ $labels.storageClass }} holds {{ $value }} disks that the set does not match. " +
			"Either a filter was narrowed, or a disk has failed. Run kubectl localvolume status before you retire anything.",
	},
	{
		daemon: schemas.ManagerDaemonSet, since: release.DeviceLinks, name: "LocalStorageDeviceLinkMoved", wait: "15m",
		// A disk with no stable path has none to move to.
		expr:        `lso_device_link_mismatch{HERE,policy="None"} == 1 unless lso_device_link_without_stable_path{HERE}`,
		summary:     "A PV's symlink does not use its disk's preferred path.",
		description: "{{ $labels.persistent_volume }} may lose its disk when the node is upgraded. Choose a policy on its LocalVolumeDeviceLink.",
	},
	{
		daemon: schemas.ManagerDaemonSet, since: release.DeviceLinks, name: "LocalStorageDeviceWithoutStablePath", wait: "15m",
		expr:        `lso_device_link_without_stable_path{HERE,policy="None"} == 1`,
		summary:     "A PV's disk has no path under /dev/disk/by-id.",
		description: "After a reboot {{ $labels.persistent_volume }} may point at another disk. Give the disk a serial number, or move the data.",
	},
	{
		daemon: schemas.DiscoveryDaemonSet, name: "LocalStorageDiscoveryUnavailable", wait: "30m",
		expr:        unavailable(schemas.DiscoveryDaemonSet),
		summary:     "Some nodes have no ready discovery pod.",
		description: "The device lists of {{ $value }} nodes are going stale. Read the logs of the diskmaker-discovery pods.",
	},
}

func (g generator) alerts(daemons []daemon) *prometheusRule {
	// The operator's name, so that taking over a cluster replaces its alerts and does not double them.
	const name = schemas.OperatorName
	var groups []ruleGroup
	for _, d := range daemons {
		group := ruleGroup{Name: d.name}
		for _, alert := range alerts {
			if alert.daemon != d.name || g.Release() < alert.since {
				continue
			}
			classes := g.unsharedClasses(alert.classesOf)
			if alert.classesOf != "" && len(classes) == 0 {
				continue
			}
			// A dot is the one character of a class's name that is special in a regular expression.
			classMatcher := `storageClass=~"` + strings.ReplaceAll(strings.Join(classes, "|"), ".", "[.]") + `"`
			group.Rules = append(group.Rules, rule{
				Alert: alert.name, For: alert.wait,
				Expr:        strings.NewReplacer("HERE", `namespace="`+g.Namespace+`"`, "CLASSES", classMatcher).Replace(alert.expr),
				Labels:      map[string]string{"severity": "warning"},
				Annotations: map[string]string{"summary": alert.summary, "description": alert.description},
			})
		}
		groups = append(groups, group)
	}
	return &prometheusRule{TypeMeta: typeMeta(monitoringV1, "PrometheusRule"), ObjectMeta: g.monitoringMeta(name, name), Spec: ruleSpec{groups}}
}
