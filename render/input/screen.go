package input

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
	"github.com/lvrender/lvrender/schemas/lazy"
)

var (
	// pathKeys is the fields whose values kustomize loads.
	pathKeys = []string{
		"resources", "bases", "components", "crds", "configurations", "generators", "transformers", "validators",
		"patchesStrategicMerge", "path", "paths", "files", "envs", "env", "targetFilePath",
	}
	// remote matches what it would fetch over HTTP or with git, after the "key=" of a generator's file.
	remote = lazy.Regexp(`(?i)^([\w.-]+=)?([a-z]+://|git::|gh:|github\.com[/:]|[\w-]+@[\w.-]+[:/])`)
)

// safe checks a kustomization or builtin config, under a key, for what krusty
// would take in without the file system: URLs, and YAML that is held as text.
func (b *build) safe(name string, node *yaml.Node, key string) bool {
	if slices.Contains(pathKeys, key) && remote().MatchString(node.Value) {
		b.reader.Report.Append(finding.New("remote-resource", finding.Place{File: name, Line: node.Line, Field: key},
			node.Value+" is not a local file", "copy it into the repository, or "+b.pipeRemedy()))
		return false
	}
	children := node.Content
	if strings.Contains(node.Value, ":") && strings.ContainsAny(node.Value, "\n{[") {
		for _, item := range b.reader.parse([]file{{name, []byte(node.Value)}}, &finding.Report{}) {
			// Only a config names files; the paths in a patch are the object's own.
			if krm.Text(item.YNode(), "apiVersion") == "builtin" {
				children = append(children, item.YNode())
			}
		}
	}
	for i, child := range children {
		if node.Kind == yaml.MappingNode && i%2 == 0 {
			key = child.Value
		} else if !b.safe(name, child, key) {
			return false
		}
	}
	return !b.reader.budget.spent
}

// generatedKinds is the kinds that people try to patch, with a part of the names that lvrender gives them.
var generatedKinds = map[string]string{
	"StorageClass": "", "Namespace": "", "DaemonSet": "diskmaker-", "ConfigMap": "local-provisioner",
	"Service": "local-storage-", "ServiceAccount": "local-storage-",
}

// warnOfMissedPatches finds the patches and images that can only be meant for
// generated objects. kustomize says nothing when a target matches no object.
func (b *build) warnOfMissedPatches(k types.Kustomization, items []*yaml.RNode) {
	warn := func(severity finding.Severity, field, what, remedy string) {
		b.reader.Report.Append(finding.New("missed-patch", finding.Place{File: b.path, Field: field},
			"runs before lvrender generates "+what+", and so changes nothing", remedy).As(severity))
	}
	for i, patch := range k.Patches {
		if patch.Target == nil {
			continue
		}
		target := patch.Target
		prefix, generated := generatedKinds[target.Kind]
		given := slices.ContainsFunc(items, func(item *yaml.RNode) bool {
			id := krm.Identify(item)
			matched, err := regexp.MatchString(target.Name, id.Name)
			return id.Kind == target.Kind && (matched || err != nil)
		})
		if generated && !given && (target.Name == "" || strings.HasPrefix(target.Name, prefix)) {
			warn(finding.Hazard, fmt.Sprintf("patches[%d]", i), "the "+target.Kind, "use the RenderConfig, or write a StorageClass or Namespace of your own among the resources")
		}
	}
	for i, image := range k.Images {
		if strings.Contains(image.Name, "local-storage-diskmaker") || strings.Contains(image.Name, "kube-rbac-proxy") {
			warn(finding.Warning, fmt.Sprintf("images[%d]", i), "the DaemonSet", "set images in the RenderConfig")
		}
	}
}
