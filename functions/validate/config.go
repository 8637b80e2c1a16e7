package validate

import (
	"crypto/tls"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/lvrender/lvrender/functions/state"
	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/finding"
	"github.com/lvrender/lvrender/schemas/lazy"
	"github.com/lvrender/lvrender/schemas/placement"
	"github.com/lvrender/lvrender/schemas/release"
)

// checkConfig returns the config's fixed placement, or nil if it has no valid one.
func checkConfig(st *state.State) *placement.Nodes {
	c, spec := check(st, st.Config.Input), st.Config.Object.Spec
	// This comes last, so that it keeps quiet on what is refused.
	defer c.blankKeys(configBlanks, placementBlanks)
	c.name("spec.namespace", spec.Namespace, namespaceName, "")
	if st.Namespace == "default" || strings.HasPrefix(st.Namespace, "kube-") {
		st.Report.Append(finding.New("shared-namespace", finding.Place{File: st.Name, Object: "Namespace/" + st.Namespace},
			"would be rendered with privileged pod security, for all that runs in it", "give the diskmaker a namespace of its own"))
	}
	optional(c, "spec.platform", spec.Platform, schemas.OpenShift, schemas.Kubernetes)
	c.release(spec)
	c.image("spec.images.diskmaker", spec.Images.Diskmaker)
	if tag := release.Tagged(spec.Images.Diskmaker); tag != 0 && spec.Release != "" && tag.Name() != spec.Release {
		severity := finding.Warning
		if tag < release.DeviceLinks && st.Release() >= release.DeviceLinks && slices.ContainsFunc(st.Resources, func(r *state.Resource) bool { return r.Set != nil }) {
			// That diskmaker would take the devices that the sets exclude.
			severity = finding.Hazard
		}
		c.at(severity).warn("release-mismatch", "spec.images.diskmaker", fmt.Sprintf("is tagged %s, but release is %q, so fields that it ignores may pass", tag.Name(), spec.Release), "make them agree")
	}
	c.image("spec.images.kubeRBACProxy", spec.Images.KubeRBACProxy)
	if !st.OpenShift() && len(st.Resources) > 0 && spec.Images.Diskmaker == "" && len(spec.ImagePullSecrets) == 0 {
		c.refuse("missing-image", "spec.platform", "is kubernetes, where no node can pull Red Hat's diskmaker, the default, without a login",
			`set imagePullSecrets to a Secret with a login for registry.redhat.io, or set images.diskmaker and release to a copy or a build of your own ("lvrender explain configuration" has the steps)`)
	}
	c.mirrors(spec)
	for i, secret := range spec.ImagePullSecrets {
		c.spelling("invalid-name", index("spec.imagePullSecrets", i)+".name", secret.Name, objectName)
	}
	c.name("spec.priorityClassName", ptr.Deref(spec.PriorityClassName, ""), objectName, "")
	c.resources("spec.resources.diskmaker", spec.Resources.Diskmaker)
	c.resources("spec.resources.kubeRBACProxy", spec.Resources.KubeRBACProxy)
	c.tolerations(spec.Tolerations)
	c.proxy(spec)
	c.exclusions("spec.setExclusions", "spec.setExclusions", spec.SetExclusions, true)
	c.monitoring(spec)
	c.policy(spec.Policy)
	c.gate(spec.Gate)
	for i, ignore := range spec.Ignore {
		c.ignore(index("spec.ignore", i)+".rule", ignore)
	}
	if spec.NodeSelector == nil {
		return nil
	}
	return c.selector(spec.NodeSelector)
}

func (c *checker) release(spec schemas.RenderConfigSpec) {
	const known = `use one of "4.18" to "4.23", "5.0" or "5.1", in quotes`
	switch chosen := c.st.Release(); {
	case spec.Release == "" && spec.Images.Diskmaker != "":
		c.refuse("unsupported-release", "spec.images.diskmaker", "is set without release, on which the pod spec depends", `add the image's release, such as release: "4.22"`)
	case chosen == 0:
		c.refuse("unsupported-release", "spec.release", fmt.Sprintf("%q is not MAJOR.MINOR", spec.Release), known)
	case chosen < release.Oldest:
		c.refuse("unsupported-release", "spec.release", fmt.Sprintf("%q is older than 4.18", spec.Release), known)
	case !chosen.Known():
		c.warn("newer-release", "spec.release", fmt.Sprintf("%q is newer than this lvrender knows, and gets the pod spec of 5.1", spec.Release), "upgrade lvrender, or try it on one cluster first")
	}
}

// imageReference captures the tag and the digest.
var imageReference = lazy.Regexp(`^(?:[\w.-]+(?::\d+)?/)?[a-z0-9][a-z0-9._-]*(?:/[a-z0-9][a-z0-9._-]*)*(?::(\w[\w.-]{0,127}))?(@sha256:[0-9a-f]{64}|@sha512:[0-9a-f]{128})?$`)

func (c *checker) image(path, image string) {
	switch parts := imageReference().FindStringSubmatch(image); {
	case image == "":
	case parts == nil:
		c.refuse("invalid-value", path, fmt.Sprintf("%q is not an image reference", image), "write REGISTRY/NAME:TAG or REGISTRY/NAME@sha256:DIGEST")
	case parts[2] == "" && (parts[1] == "" || parts[1] == "latest"):
		c.warn("unpinned-image", path, fmt.Sprintf("%s follows :latest, so a restarted pod can run other code with no commit", image), "pin a digest or a release tag")
	}
}

func (c *checker) resources(path string, resources schemas.ContainerResources) {
	for list, amounts := range map[string]corev1.ResourceList{".requests": resources.Requests, ".limits": resources.Limits} {
		for name, amount := range amounts {
			field := path + list + "[" + string(name) + "]"
			limit, limited := resources.Limits[name]
			switch {
			case !oneOf(c, "invalid-value", field, name, "cpu", "memory", "ephemeral-storage"):
			case amount.Sign() < 0:
				c.refuse("invalid-quantity", field, amount.String()+" is negative", "write an amount such as 100m or 64Mi")
			case name != corev1.ResourceCPU && amount.Sign() > 0 && amount.CmpInt64(1) < 0:
				c.refuse("invalid-quantity", field, amount.String()+" is less than a byte, since m means milli", "write M or Mi")
			case limited && limit.Sign() >= 0 && amount.Cmp(limit) > 0:
				c.refuse("invalid-quantity", field, fmt.Sprintf("%s is above the limit %s", &amount, &limit), "lower the request or raise the limit")
			}
		}
	}
}

// proxy checks the settings of the metrics proxy, which runs on OpenShift only.
func (c *checker) proxy(spec schemas.RenderConfigSpec) {
	optional(c, "spec.tls.minVersion", spec.TLS.MinVersion, "VersionTLS10", "VersionTLS11", "VersionTLS12", "VersionTLS13")
	// Kubernetes also takes two names from before they were standardised.
	ciphers := []string{"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305", "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305"}
	for _, suite := range slices.Concat(tls.CipherSuites(), tls.InsecureCipherSuites()) {
		ciphers = append(ciphers, suite.Name)
	}
	for i, name := range spec.TLS.CipherSuites {
		if !slices.Contains(ciphers, name) {
			c.refuse("invalid-value", index("spec.tls.cipherSuites", i), fmt.Sprintf("the proxy does not start with the unknown cipher %q", name),
				"use an IANA name, such as TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256")
		}
	}
	set := map[string]bool{
		"spec.tls":                     !reflect.DeepEqual(release.DefaultedTLS(spec.TLS), release.DefaultedTLS(schemas.TLS{})),
		"spec.images.kubeRBACProxy":    spec.Images.KubeRBACProxy != "",
		"spec.resources.kubeRBACProxy": len(spec.Resources.KubeRBACProxy.Requests)+len(spec.Resources.KubeRBACProxy.Limits) > 0,
	}
	maps.DeleteFunc(set, func(_ string, isSet bool) bool { return !isSet })
	if chosen := c.st.Release(); c.st.OpenShift() && set["spec.tls"] && chosen >= release.Oldest && chosen < release.DeviceLinks {
		c.refuse("release-ignores-field", "spec.tls", fmt.Sprintf("release %s ignores this field", spec.Release), `remove it, or use release "4.22" or later`)
	}
	if paths := slices.Sorted(maps.Keys(set)); !c.st.OpenShift() && len(paths) > 0 {
		c.warn("unused-setting", paths[0], "has no effect, since platform kubernetes has no metrics proxy", "remove "+strings.Join(paths, " and "))
	}
}

func (c *checker) ignore(path string, ignore schemas.Ignore) {
	switch rule, known := finding.Lookup(ignore.Rule); {
	case ignore.Rule+ignore.Name+ignore.Reason == "":
	case ignore.Rule == "":
		c.missing(path, "name the warning to silence")
	case known && rule.Severity == finding.Error:
		c.refuse("invalid-value", path, ignore.Rule+" is an error, and only warnings can be ignored", "mend the input instead")
	case known && !rule.Ignorable():
		c.warn("unused-setting", path, "has no effect, since only lvrender normalize raises "+ignore.Rule+", and that reads no RenderConfig", "remove this entry")
	case !known:
		var warnings []string
		for _, rule := range finding.Rules() {
			if rule.Ignorable() {
				warnings = append(warnings, rule.Name)
			}
		}
		oneOf(c, "invalid-value", path, ignore.Rule, warnings...)
	}
}
