// Package release knows the releases of the diskmaker: their images, what each can do, and what a pod spec shows of them.
package release

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/lazy"
)

// Default never moves: a new image tag would restart every fleet that relies on it.
const Default = "4.22"

// Release is a diskmaker release, as major*1000 + minor.
type Release int

// The releases at which something changes.
const (
	Oldest Release = 4018
	// DeviceLinks brought device links, deviceExclusionSpec and the proxy's TLS flags.
	DeviceLinks Release = 4022
)

var (
	releasePattern = lazy.Regexp(`^([1-9]\d?)\.(0|[1-9]\d{0,2})$`)
	releaseTag     = lazy.Regexp(`:v?([45]\.\d+)(?:[.-][^/@]*)?(?:@.*)?$`)
)

// Parse reads a release such as "4.22". It returns 0 if the text is malformed.
func Parse(text string) Release {
	parts := releasePattern().FindStringSubmatch(text)
	if parts == nil {
		return 0
	}
	major, _ := strconv.Atoi(parts[1])
	minor, _ := strconv.Atoi(parts[2])
	return Release(major*1000 + minor)
}

// Tagged returns the release that an image's tag names, such as :4.22 or :v4.22.0, or 0 if it names none.
func Tagged(image string) Release {
	if tag := releaseTag().FindStringSubmatch(image); tag != nil {
		return Parse(tag[1])
	}
	return 0
}

// Name returns the release as a config writes it.
func (r Release) Name() string { return strconv.Itoa(int(r/1000)) + "." + strconv.Itoa(int(r%1000)) }

// Known reports whether lvrender knows this release's pod spec.
func (r Release) Known() bool { return r >= Oldest && r <= 4023 || r == 5000 || r == 5001 }

// Images returns Red Hat's builds of the release, which its operator runs.
func (r Release) Images() schemas.Images {
	image := func(name string) string {
		return fmt.Sprintf("registry.redhat.io/openshift%d/ose-%s-rhel9:v%s", r/1000, name, r.Name())
	}
	return schemas.Images{Diskmaker: image("local-storage-diskmaker"), KubeRBACProxy: image("kube-rbac-proxy")}
}

// defaultCiphers is OpenShift's Intermediate profile, in the order in which the operator passes it.
var defaultCiphers = []string{
	"TLS_AES_128_GCM_SHA256",
	"TLS_AES_256_GCM_SHA384",
	"TLS_CHACHA20_POLY1305_SHA256",
	"TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
	"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
	"TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
	"TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
	"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
	"TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256",
}

// DefaultedTLS fills in the defaults and orders the ciphers, which Go's TLS
// server takes as a set: those of the default profile first, then by name.
func DefaultedTLS(written schemas.TLS) schemas.TLS {
	ciphers := slices.Clone(written.CipherSuites)
	if len(ciphers) == 0 {
		ciphers = slices.Clone(defaultCiphers)
	}
	rank := func(name string) uint { return uint(slices.Index(defaultCiphers, name)) }
	slices.SortFunc(ciphers, func(a, b string) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) })
	return schemas.TLS{MinVersion: cmp.Or(written.MinVersion, "VersionTLS12"), CipherSuites: slices.Compact(ciphers)}
}

// KnowsExclusions reports whether the release's diskmaker reads a set's deviceExclusionSpec.
func (r Release) KnowsExclusions() bool { return r >= DeviceLinks }
