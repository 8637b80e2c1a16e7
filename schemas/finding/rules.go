package finding

import "slices"

// Rule is one kind of finding. Its name never changes.
type Rule struct {
	Name     string
	Severity Severity
	// Reason says what the rule catches and why that matters.
	Reason string
}

var rules = []Rule{
	// Reading
	{"unreadable", Error, "A path does not exist, or a file cannot be read or is not text."},
	{"syntax", Error, "A document is neither YAML nor JSON."},
	{"input-limit", Error, "The input is over 64 MiB or 200 levels deep, or its aliases add over 250,000 nodes or 8 MiB."},
	{"duplicate-key", Error, "A mapping has one key twice, so one of the values would be lost."},
	{"unrendered-template", Error, "A Helm, Jinja or shell template, or a placeholder, has not been filled in."},
	{"patch-as-resource", Error, "A JSON patch or merge patch is given as if it were a whole object."},
	{"not-an-object", Error, "A document lacks apiVersion, kind or metadata.name, or is kustomize's own configuration."},
	{"kustomization", Error, "kustomize cannot build the kustomization."},
	{"foreign-function", Error, "The kustomization needs a function to run, and lvrender runs no program that its input names."},
	{"remote-resource", Error, "The kustomization names a URL. A render reads only local files, so that one commit always gives the same bytes."},
	{"output-as-input", Error, "An input lies in the directory that -o writes."},

	// Shape
	{"wrong-api-version", Error, "One of lvrender's kinds has a wrong version, or a near-miss group or kind. Passed through, it would get no diskmaker."},
	{"unknown-field", Error, "A key is unknown, misplaced or wrongly cased. The API server would drop it, and a dropped filter claims more disks."},
	{"wrong-type", Error, "A value has the wrong type, such as a number where a string belongs."},
	{"missing-field", Error, "A required field is absent or empty."},
	{"invalid-value", Error, "A value is outside its enumeration or range, or the API server would refuse it."},
	{"invalid-name", Error, "The API server would refuse a name, or it is over 63 characters and so cannot label a PV."},
	{"invalid-selector", Error, "A node selector is empty, and so matches no node, or the API server would refuse it."},
	{"invalid-toleration", Error, "The API server would refuse a toleration."},
	{"invalid-quantity", Error, "A size or resource amount is malformed, negative, or a fraction of a byte."},

	// What breaks the diskmaker
	{"device-path", Error, "A device path is relative, a pattern, or not written plainly. The diskmaker opens it as it stands."},
	{"size-range", Error, "minSize is above maxSize, so the set matches no disk."},
	{"discovery-name", Error, "The diskmaker serves only the discovery named auto-discover-devices."},
	{"unsupported-release", Error, "The release is older than 4.18, malformed, or left out beside a custom diskmaker image."},
	{"release-ignores-field", Error, "The chosen release ignores a field. With deviceExclusionSpec, it would claim the excluded disks."},
	{"pod-security", Error, "The Namespace enforces a pod security level that keeps the privileged diskmaker out."},
	{"class-provisioner", Error, "A volume's StorageClass belongs to a dynamic provisioner."},
	{"renamed-class", Error, "namePrefix or nameSuffix has renamed a StorageClass of yours, so its volumes would get a generated one that deletes."},
	{"api-size-limit", Error, "The ConfigMap would be over the API server's 1 MiB, an object's annotations over its 256 KiB, or another object over etcd's 1.5 MiB."},
	{"local-config", Error, "A volume is marked local-config, so kustomize would drop it from the output."},
	{"nothing-to-render", Error, "The input has no volume, set or discovery. Applied with pruning, the result would remove the diskmaker."},

	// Conflicts
	{"device-conflict", Error, "One device is under two classes on nodes that provably overlap. Whichever the diskmaker reaches first would win."},
	{"class-conflict", Error, "One class has two volume modes or fsTypes, or two force wipe settings in one volume. One would silently win."},
	{"namespace-conflict", Error, "The input names two namespaces. One render serves one."},
	{"duplicate-object", Error, "An object is given twice."},
	{"duplicate-config", Error, "Two different configs are given. Configs never merge."},
	{"second-writer", Error, "An input collides with a generated object, or installs the operator. Two owners of one object rewrite it for ever."},
	{"edited-output", Error, "Earlier output among the inputs no longer matches its hash. Replacing it would lose the edit."},

	// Warnings
	{"kernel-name", Warning, "A name such as /dev/sdb can mean another disk after a reboot."},
	{"force-wipe", Warning, "Force wipe erases each listed disk that has no symlink yet. A new or reinstalled node triggers it with no commit."},
	{"force-wipe-risky", Warning, "Force wipe is on for a kernel name or for every node, so it can reach a disk that nobody chose."},
	{"path-outside-dev", Warning, "The diskmaker's container sees only the node's /dev."},
	{"unlikely-path", Warning, "A path names no disk, as when it was mistyped or damaged in pasting, or it names a filesystem, which the first wipe erases."},
	{"system-path", Warning, "A path has a name that installers give to the operating system's disk or one of its partitions, such as /dev/disk/by-partlabel/root."},
	{"placeholder", Warning, "A path, model, vendor or exclusion still holds an example's text, such as CHANGEME or sdX."},
	{"unlikely-filter", Warning, "A model, vendor or exclusion cannot match what was meant: it has an invisible or typographic character, is a regular expression, or was damaged in pasting. A set takes the disk that such an exclusion was meant to protect."},
	{"blank-key", Warning, "A key such as nodeSelector, maxSize or reclaimPolicy has no value. That is the same as leaving it out, which selects the most nodes, takes the most disks, or wipes."},
	{"tiny-size", Warning, "A minSize without a unit is in bytes."},
	{"no-devices", Warning, "A volume lists no device, or a set may take none, so it makes no PV."},
	{"no-nodes", Warning, "A selector term contradicts itself, so no node matches it."},
	{"unfiltered-set", Warning, "A set has no cap and no filter that keeps an ordinary disk out, so it takes every empty disk, also those added later. A minSize below 10G does not count as a filter."},
	{"set-takes-formatted", Warning, "A set takes mpath, lvm or crypt devices. The diskmaker cannot see a filesystem on those, so it also takes ones that hold data."},
	{"device-overlap", Warning, "Two entries may name one disk, but the selectors or paths do not prove it."},
	{"set-overlap", Warning, "A set may take a disk that another set or a volume is meant to have."},
	{"management-state", Warning, "The diskmaker ignores managementState, so Unmanaged and Removed stop nothing."},
	{"placement-gap", Warning, "The config's fixed nodeSelector may leave some of a volume's nodes without a diskmaker."},
	{"control-plane-taint", Warning, "A selector asks for control-plane nodes, and nothing tolerates the taint that they usually have, so no diskmaker runs there."},
	{"claim-mode", Warning, "A claim, or a template for claims as in a StatefulSet or StorageCluster, asks a volume's class for the other volume mode, so it never binds."},
	{"binding-mode", Warning, "A StorageClass of yours has no volumeBindingMode. lvrender and the API server default it differently, and it is immutable."},
	{"unused-class", Warning, "A StorageClass of yours serves no volume, but its name is close to that of a generated one."},
	{"two-default-classes", Warning, "With two default StorageClasses, a claim gets whichever was created last."},
	{"unpinned-image", Warning, "An image tagged latest, or not at all, changes with no commit."},
	{"half-mirror", Warning, "One of the diskmaker's two images comes from a registry of yours and the other from a public one, which a disconnected node cannot reach."},
	{"object-too-large", Warning, "An object is over the 256 KiB that client-side apply, Argo CD's default, can handle."},
	{"newer-release", Warning, "The release is newer than any that this lvrender knows, so it gets the newest known pod spec."},
	{"release-mismatch", Warning, "The diskmaker image's tag is another release than the config's."},
	{"shared-namespace", Warning, "The diskmaker makes its namespace privileged, and this one holds other workloads."},
	{"unused-setting", Warning, "A setting of the config has no effect, given the platform or the other settings."},
	{"idle-gate", Warning, "The config has a gate, but there is no volume or set for it to wait for."},
	{"shut-gate", Warning, "The gate's minPerNode is more than a volume lists or a set may take, so the gate would never open."},
	{"nested-resource", Warning, "One of lvrender's kinds sits inside another object, such as a Policy, where it is not rendered."},
	{"operator-policy", Warning, "A Policy, OperatorPolicy or other wrapper installs the Local Storage Operator, which would rewrite the rendered objects for ever."},
	{"policy-generator", Warning, "A PolicyGenerator or PolicyGenTemplate is among the inputs. By default its policies keep a replaced or removed disk."},
	{"policy-secret", Warning, "With the policy setting, a Secret goes inside the Policy, where all who may read policies on the hub can read it."},
	{"dropped-metadata", Warning, "Earlier output among the inputs has labels or annotations that its replacement lacks."},
	{"lost-config", Warning, "Earlier output among the inputs was rendered with settings that this run does not have."},
	{"lost-class", Warning, "Earlier output among the inputs has a class that this run lacks, so its released PVs would never be wiped."},
	{"missed-patch", Warning, "A kustomization's patches and images run before lvrender, and so miss the generated objects."},
	{"overwritten-edit", Warning, "-o has replaced or removed a generated file that was edited by hand."},

	// lvrender normalize
	{"newer-field", Warning, "normalize does not know a field, and keeps it as it is."},
	{"missing-dependency", Warning, "A workload asks normalize to hash a ConfigMap or Secret that is not among the inputs."},
	{"stale-hash", Warning, "A pod template has a dependency hash that no longer matches, and normalize was not asked to update it."},
}

// Rules returns every rule, errors first.
func Rules() []Rule { return slices.Clone(rules) }

// Lookup returns the rule with that name.
func Lookup(name string) (Rule, bool) {
	if i := slices.IndexFunc(rules, func(rule Rule) bool { return rule.Name == name }); i >= 0 {
		return rules[i], true
	}
	return Rule{}, false
}
