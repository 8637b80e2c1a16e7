package alerts

import "maps"

// Values have one sample a minute, in promtool's notation. Alerts are read after two hours.
const (
	readAt = "2h"
	zero   = "0x120"
	one    = "1x120"
	two    = "2x120"
	three  = "3x120"
)

// scenario is what a cluster reports, and the one alert that must then fire. No other may.
type scenario struct {
	name   string
	series series
	fires  string
	// since is the first release that reports the fault truly. On an older one nothing may fire.
	since string
}

type series map[string]string

func join(parts ...series) series {
	all := series{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

const here = `namespace="openshift-local-storage"`

// daemonSet has only the series that OpenShift's minimal collection profile keeps.
func daemonSet(namespace, name, desired, available string) series {
	labels := `{` + namespace + `,job="kube-state-metrics",daemonset="` + name + `"}`
	return series{"kube_daemonset_status_desired_number_scheduled" + labels: desired, "kube_daemonset_status_number_available" + labels: available}
}

// orphans is the diskmaker's count, for its controller lv or lvset, of a class's symlinks that the resource does not ask for.
func orphans(controller, class, values string) series {
	return series{"lso_" + controller + `_orphaned_symlink_count{` + here + `,nodeName="a",storageClass="` + class + `"}`: values}
}

func link(fault, policy string) series {
	return series{"lso_device_link_" + fault + `{` + here + `,name="local-pv-1",persistent_volume="local-pv-1",policy="` + policy + `"}`: one}
}

// The classes are those of the golden case "monitoring".
var scenarios = []scenario{
	{name: "all is well", series: join(
		daemonSet(here, "diskmaker-manager", three, three), daemonSet(here, "diskmaker-discovery", three, three),
		orphans("lv", "logs", zero), orphans("lvset", "bulk", zero))},
	{name: "no node matches", series: daemonSet(here, "diskmaker-manager", zero, zero), fires: "LocalStorageDiskmakerHasNoNodes"},
	{name: "a diskmaker is down", series: daemonSet(here, "diskmaker-manager", three, two), fires: "LocalStorageDiskmakerUnavailable"},
	{name: "a discovery pod is down", series: daemonSet(here, "diskmaker-discovery", three, zero), fires: "LocalStorageDiscoveryUnavailable"},
	{name: "a node reboots", series: join(daemonSet(here, "diskmaker-manager", three, "3x99 2x20"), daemonSet(here, "diskmaker-discovery", three, "3x99 2x20"))},
	{name: "another namespace's diskmaker is down", series: daemonSet(`namespace="other"`, "diskmaker-manager", three, zero)},

	// Up to 4.22, these very series also stand for a healthy disk that is mounted.
	{name: "a volume left a disk", series: orphans("lv", "db.fast", one), fires: "LocalStorageVolumeLeftDisks", since: "4.23"},
	{name: "a set left a disk", series: orphans("lvset", "bulk", one), fires: "LocalStorageSetLeftDisks", since: "4.23"},
	{name: "one of two volumes on different nodes left a disk", series: orphans("lv", "logs", one), fires: "LocalStorageVolumeLeftDisks", since: "4.23"},
	{name: "a disk is being replaced", series: orphans("lv", "logs", "0x89 1x30")},
	{name: "two volumes on a node count each other's disks", series: orphans("lv", "shared", one)},
	{name: "the last count of a retired volume stays", series: orphans("lv", "old", one)},
	{name: "the last count of a deleted volume stays", series: orphans("lv", "db-fast", one)},
	{name: "the deletion time of a set that is gone stays", series: series{`lso_lvset_deletion_timestamp{` + here + `,lvSetName="gone"}`: one}},

	{name: "a link has moved", series: link("mismatch", "None"), fires: "LocalStorageDeviceLinkMoved", since: "4.22"},
	{name: "a link that has moved has a policy", series: link("mismatch", "CurrentLinkTarget")},
	{name: "a disk has no stable path", series: join(link("mismatch", "None"), link("without_stable_path", "None")), fires: "LocalStorageDeviceWithoutStablePath", since: "4.22"},
}
