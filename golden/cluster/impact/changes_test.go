package impact_test

import "strings"

const volume = `---
apiVersion: local.storage.openshift.io/v1
kind: LocalVolume
metadata: {name: db}
spec:
  tolerations: []
  nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [w0, w1]}]}]}
  storageClassDevices: [{storageClassName: fast, fsType: xfs, devicePaths: [/dev/a]}]
`

// with returns the volume with each old text replaced by its new one.
func with(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(volume) }

// beside returns the volume and another object.
func beside(apiVersion, kind, metadata, fields string) string {
	return volume + "---\n{apiVersion: " + apiVersion + ", kind: " + kind + ", metadata: {name: " + metadata + "}, " + fields + "}\n"
}

func config(spec string) string {
	return beside("lvrender.dev/v1", "RenderConfig", "c", "spec: {"+spec+"}")
}

func class(name, fields string) string {
	return beside("storage.k8s.io/v1", "StorageClass", name, "provisioner: kubernetes.io/no-provisioner, "+fields)
}

func discovery(spec string) string {
	return beside("local.storage.openshift.io/v1alpha1", "LocalVolumeDiscovery", "auto-discover-devices", "spec: {"+spec+"}")
}

func other(apiVersion, kind, fields string) string {
	return beside(apiVersion, kind, "other, namespace: default", fields)
}

// changes has pairs of inputs. Each is tried in both directions, and none says what to expect.
var changes = func() map[string][2]string {
	const (
		zoneA    = "nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}"
		pod      = "template: {metadata: {labels: {a: x, b: x}}, spec: {restartPolicy: Always, containers: [{name: c, image: 'c:1'}]}}"
		affinity = "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}"
	)
	second := func(oldNew ...string) string {
		return volume + with(append(oldNew, "db", "logs", "fast", "slow", "/dev/a", "/dev/l")...)
	}
	edited := func(text, old, replacement string) [2]string {
		return [2]string{text, volume + strings.Replace(strings.TrimPrefix(text, volume), old, replacement, 1)}
	}
	binding := other("rbac.authorization.k8s.io/v1", "RoleBinding", "roleRef: {kind: Role, name: one}, subjects: [{kind: User, name: u1}]")
	deployment := other("apps/v1", "Deployment", "spec: {selector: {matchLabels: {a: x}}, "+pod+"}")
	stateful := other("apps/v1", "StatefulSet", "spec: {serviceName: one, selector: {matchLabels: {a: x}}, "+pod+"}")
	pv := beside("v1", "PersistentVolume", "other", "spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /one}, "+affinity+"}")
	claim := other("v1", "PersistentVolumeClaim", "spec: {storageClassName: one, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}")
	return map[string][2]string{
		"disk":                     {volume, with("/dev/a", "/dev/a, /dev/b")},
		"node":                     {volume, with("w1", "w1, w2")},
		"order":                    {volume, with("w0, w1", "w1, w0")},
		"name":                     {volume, with("db", "data")},
		"class name":               {volume, with("fast", "quick")},
		"mode":                     {volume, with("fsType: xfs", "volumeMode: Block")},
		"force wipe":               {volume, with("xfs", "xfs, forceWipeDevicesAndDestroyAllData: true")},
		"retirement":               {volume, with("name: db", `name: db, annotations: {lvrender.dev/retire: "true"}`)},
		"sync wave":                {volume, with("name: db", `name: db, annotations: {argocd.argoproj.io/sync-wave: "-2"}`)},
		"volume on a listed host":  {volume, second("w0, w1", "w1")},
		"volume on a new host":     {volume, second("w0, w1", "w7")},
		"toleration":               {volume, with("[]", "[{key: db, operator: Exists}]")},
		"toleration's default":     {with("[]", "[{key: db, value: x}]"), with("[]", "[{key: db, operator: Equal, value: x}]")},
		"toleration to the config": {with("[]", "[{key: db, value: x}]"), config("tolerations: [{key: db, value: x}]")},
		"fixed placement":          {volume, config(zoneA)},
		"node under a fixed one":   {config(zoneA), strings.Replace(config(zoneA), "w1", "w2", 1)},
		"release":                  {volume, config(`release: "4.19"`)},
		"release behind images":    edited(config(`release: "4.18", images: {diskmaker: "d:1", kubeRBACProxy: "p:1"}`), "4.18", "4.21"),
		"image":                    {volume, config(`release: "4.22", images: {diskmaker: "d:latest"}`)},
		"platform":                 {volume, config("platform: kubernetes, imagePullSecrets: [{name: login}]")},
		"namespace":                {volume, config("namespace: disks")},
		"priority":                 {volume, config(`priorityClassName: ""`)},
		"pull secret":              {volume, config("imagePullSecrets: [{name: s}]")},
		"resources":                {volume, config("resources: {diskmaker: {limits: {cpu: 1}}}")},
		"quantity's spelling":      edited(config("resources: {diskmaker: {limits: {cpu: 500m}}}"), "500m", "0.5"),
		"quantity's suffix":        edited(config("resources: {diskmaker: {limits: {memory: 1Gi}}}"), "1Gi", "1073741824"),
		"TLS":                      {volume, config("tls: {minVersion: VersionTLS13}")},
		"discovery":                {volume, discovery("")},
		"discovery's nodes":        {discovery(""), discovery(zoneA)},
		"own class":                {volume, class("fast", "reclaimPolicy: Delete")},
		"reclaim policy":           {volume, class("fast", "reclaimPolicy: Retain")},
		"binding mode":             {volume, class("fast", "volumeBindingMode: Immediate")},
		"parameters":               {volume, class("fast", "parameters: {a: b}")},
		"mount options":            {volume, class("fast", "mountOptions: [noatime]")},
		"topologies":               {volume, class("fast", "allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]")},
		"expansion":                {volume, class("fast", "allowVolumeExpansion: true")},
		"other class's defaults":   {class("other", ""), class("other", "reclaimPolicy: Delete, volumeBindingMode: Immediate")},
		"other class's empty map":  {class("other", ""), class("other", "parameters: {}")},
		"other class's driver":     edited(class("other", ""), "kubernetes.io/no-provisioner", "example.com/csi"),
		"binding's role":           edited(binding, "one", "two"),
		"binding's default":        edited(binding, "kind: Role,", "kind: Role, apiGroup: rbac.authorization.k8s.io,"),
		"binding's subject":        edited(binding, "u1", "u2"),
		"workload's selector":      edited(deployment, "{a: x}", "{b: x}"),
		"workload's image":         edited(deployment, "c:1", "c:2"),
		"stateful service":         edited(stateful, "one", "two"),
		"job's image":              edited(other("batch/v1", "Job", "spec: {"+strings.Replace(pod, "Always", "Never", 1)+"}"), "c:1", "c:2"),
		"priority's value":         edited(beside("scheduling.k8s.io/v1", "PriorityClass", "other", "value: 1"), "value: 1", "value: 2"),
		"service's port":           edited(other("v1", "Service", "spec: {ports: [{port: 80}]}"), "80", "81"),
		"config's data":            edited(other("v1", "ConfigMap", "data: {a: one}"), "one", "two"),
		"immutable config's data":  edited(other("v1", "ConfigMap", "immutable: true, data: {a: one}"), "one", "two"),
		"secret's type":            edited(other("v1", "Secret", "type: Opaque"), "Opaque", "example.com/other"),
		"secret's default type":    edited(other("v1", "Secret", "type: Opaque"), "type: Opaque", ""),
		"PV's path":                edited(pv, "/one", "/two"),
		"PV's mode":                edited(pv, "local:", "volumeMode: Block, local:"),
		"PV's default mode":        edited(pv, "local:", "volumeMode: Filesystem, local:"),
		"PV's nodes":               edited(pv, "[a]", "[b]"),
		"PV's capacity":            edited(pv, "1Gi", "2Gi"),
		"claim's class":            edited(claim, "one", "two"),
		"claim's access":           edited(claim, "ReadWriteOnce", "ReadWriteMany"),
	}
}()
