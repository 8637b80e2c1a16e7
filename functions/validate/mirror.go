package validate

import (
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

// mirrors warns of an image from a public registry beside one from a registry of the user's own.
func (c *checker) mirrors(spec schemas.RenderConfigSpec) {
	compare := func(path, image, other string) {
		if mirror := mirrorOf(other); mirror != "" && mirrorOf(image) == "" {
			c.warn("half-mirror", path, "comes from a public registry, while another image comes from "+mirror+", and its pod is not ready until a node can pull it",
				"mirror this image too, and name the copy here")
		}
	}
	if c.st.OpenShift() {
		compare("spec.images.kubeRBACProxy", spec.Images.KubeRBACProxy, spec.Images.Diskmaker)
		compare("spec.images.diskmaker", spec.Images.Diskmaker, spec.Images.KubeRBACProxy)
	}
	// A gate from the user's registry beside a public diskmaker is usual, since users build its image themselves.
	if spec.Gate != nil && spec.Gate.Image != "" {
		compare("spec.gate.image", spec.Gate.Image, spec.Images.Diskmaker)
	}
}
