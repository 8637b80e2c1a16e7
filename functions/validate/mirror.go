package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lvrender/lvrender/schemas"
)

// publicRegistries need no mirror for a cluster that reaches the Internet.
var publicRegistries = []string{
	"quay.io", "registry.redhat.io", "registry.access.redhat.com", "registry.connect.redhat.com", "registry.ci.openshift.org",
	"docker.io", "ghcr.io", "gcr.io", "registry.k8s.io", "public.ecr.aws",
}

// mirrorOf returns the registry of an image, or "" if it is a public one, as that of the defaults is.
func mirrorOf(image string) string {
	host, _, hasPath := strings.Cut(image, "/")
	if !hasPath || !strings.ContainsAny(host, ".:") && host != "localhost" || slices.Contains(publicRegistries, host) {
		return ""
	}
	return host
}

// mirrors warns if only one of the two images of the diskmaker's pod comes from a registry of the user's own.
func (c *checker) mirrors(images schemas.Images) {
	mirror, mirrored, public := mirrorOf(images.Diskmaker), "diskmaker", "kubeRBACProxy"
	proxy := mirrorOf(images.KubeRBACProxy)
	if !c.st.OpenShift() || (mirror == "") == (proxy == "") {
		return
	}
	if mirror == "" {
		mirror, mirrored, public = proxy, public, mirrored
	}
	c.warn("half-mirror", "spec.images."+public,
		fmt.Sprintf("comes from a public registry, while %s comes from %s, and the diskmaker's pods are not ready until a node can pull both", mirrored, mirror),
		"mirror this image too, and name the copy here")
}

// gateMirror warns of a gate from a public registry beside a diskmaker from the user's own. The
// reverse is usual, since users build the gate's image themselves.
func (c *checker) gateMirror(spec schemas.RenderConfigSpec) {
	if mirror := mirrorOf(spec.Images.Diskmaker); mirror != "" && spec.Gate != nil && spec.Gate.Image != "" && mirrorOf(spec.Gate.Image) == "" {
		c.warn("half-mirror", "spec.gate.image",
			fmt.Sprintf("comes from a public registry, while the diskmaker comes from %s, and the gate stays shut until a node can pull it", mirror),
			"mirror this image too, and name the copy here")
	}
}
