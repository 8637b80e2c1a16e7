package validate

import (
	"cmp"
	"fmt"
	"slices"

	storagev1 "k8s.io/api/storage/v1"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/krm"
)

// checkCustomised checks the user's Namespace and StorageClasses.
func checkCustomised(st *state.State, others []*yaml.RNode) {
	if own := st.OwnNamespace; own != nil {
		const enforce = "pod-security.kubernetes.io/enforce"
		c := check(st, own.Input)
		c.metadata(&own.Object.ObjectMeta)
		if level, ok := own.Object.Labels[enforce]; ok && level != "privileged" {
			c.refuse("pod-security", "metadata.labels["+enforce+"]", fmt.Sprintf("level %q keeps the diskmaker's pods out", level), "set it to privileged, or remove it")
		}
	}
	classes := slices.DeleteFunc(slices.Clone(others), func(item *yaml.RNode) bool { return krm.Identify(item).Kind != "StorageClass" })
	checkUnusedClasses(st, classes)
	for _, own := range st.OwnClasses {
		check(st, own.Input).storageClass(&own.Object)
		classes = append(classes, own.Source)
	}
	checkDefaultClasses(st, classes)
}

func (c *checker) storageClass(class *storagev1.StorageClass) {
	c.metadata(&class.ObjectMeta)
	c.blankKeys(classBlanks)
	if class.Provisioner != "" && class.Provisioner != schemas.NoProvisioner {
		c.refuse("class-provisioner", "provisioner", fmt.Sprintf("is %q, but the diskmaker makes this class's PVs", class.Provisioner),
			"write "+schemas.NoProvisioner+", or give the volume another class")
	}
	if class.ReclaimPolicy != nil {
		oneOf(c, "invalid-value", "reclaimPolicy", *class.ReclaimPolicy, "Delete", "Retain")
	}
	if class.VolumeBindingMode != nil {
		oneOf(c, "invalid-value", "volumeBindingMode", *class.VolumeBindingMode, "WaitForFirstConsumer", "Immediate")
	} else {
		c.warn("binding-mode", "volumeBindingMode", "is missing, so it becomes WaitForFirstConsumer, which the API server refuses if the class exists with its own default, Immediate",
			"write the binding mode out")
	}
	if _, ok := class.Parameters[""]; ok {
		c.refuse("invalid-value", "parameters", "has an empty key", "remove it")
	}
	for i, term := range class.AllowedTopologies {
		keys := map[string]bool{}
		for j, expression := range term.MatchLabelExpressions {
			path := index(index("allowedTopologies", i)+".matchLabelExpressions", j)
			if c.spelling("invalid-selector", path+".key", expression.Key, labelKey) && (keys[expression.Key] || len(expression.Values) == 0) {
				c.refuse("invalid-selector", path, "has no values, or repeats a key", "list each key once, with its values")
			}
			keys[expression.Key] = true
		}
	}
}

func checkDefaultClasses(st *state.State, classes []*yaml.RNode) {
	slices.SortFunc(classes, func(a, b *yaml.RNode) int { return cmp.Compare(krm.Identify(a).Name, krm.Identify(b).Name) })
	var first finding.Place
	for _, class := range classes {
		switch path := defaultMark(class); {
		case path == "":
		case first.Object == "":
			first = st.Report.Locate(class, path)
		default:
			st.Report.Add("two-default-classes", class, path, first.Source()+" is a default class too, so a claim gets whichever was created last", "keep one default", first.Subject())
		}
	}
}

// defaultMark returns the path of the annotation that makes a class the default, or "".
func defaultMark(class *yaml.RNode) string {
	for _, key := range []string{"storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"} {
		if krm.Annotation(class, key) == "true" {
			return "metadata.annotations[" + key + "]"
		}
	}
	return ""
}
