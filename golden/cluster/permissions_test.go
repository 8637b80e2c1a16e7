package cluster

import (
	"fmt"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/lvrender/lvrender/golden/cluster/controlplane"
	"github.com/lvrender/lvrender/golden/cluster/engines"
)

// need is what the diskmaker asks of one API group, as words.
type need struct{ group, resources, verbs, name string }

var (
	clusterNeeds = []need{
		{"", "nodes", "get list watch", ""},
		{"storage.k8s.io", "storageclasses", "get list watch", ""},
		{"", "persistentvolumes", "create delete get list update watch", ""},
		{"", "events", "create patch", ""},
	}
	namespaceNeeds = []need{
		{"", "configmaps", "get list watch", ""},
		{"local.storage.openshift.io", "localvolumes localvolumesets localvolumediscoveries", "get list watch", ""},
		{"local.storage.openshift.io", "localvolumedevicelinks localvolumediscoveryresults", "create get list update watch", ""},
		{"local.storage.openshift.io", "localvolumedevicelinks/status localvolumediscoveryresults/status", "update", ""},
	}
	proxyNeeds = []need{
		{"authentication.k8s.io", "tokenreviews", "create", ""},
		{"authorization.k8s.io", "subjectaccessreviews", "create", ""},
	}
	sccNeeds = []need{{"security.openshift.io", "securitycontextconstraints", "use", "privileged"}}
)

func TestTheAccountCanDoWhatItNeedsAndNoMore(t *testing.T) {
	s := usedSite(t, engines.Flux)
	for _, tc := range []struct {
		config              string
		elsewhere, ownExtra [][]need
	}{
		{"platform: openshift, monitoring: true", [][]need{clusterNeeds, proxyNeeds}, [][]need{namespaceNeeds, sccNeeds}},
		{"platform: kubernetes, imagePullSecrets: [{name: login}]", [][]need{clusterNeeds}, [][]need{namespaceNeeds}},
	} {
		t.Run(tc.config, func(t *testing.T) {
			s.sync(t, render(t, storage+config(tc.config)))
			for in, want := range map[string]map[string]string{
				metav1.NamespaceDefault: permissions(tc.elsewhere),
				namespace:               permissions(append(tc.ownExtra, tc.elsewhere...)),
			} {
				// The authorizer reads roles from a cache.
				controlplane.Eventually(t, "the account has its permissions in "+in, func() error {
					got := s.granted(t, account, in)
					// What every account may do, such as reading /version.
					for permission := range s.granted(t, "default", in) {
						delete(got, permission)
					}
					if wrong := differing(got, want); len(wrong) > 0 {
						return fmt.Errorf("missing or surplus: %q", wrong)
					}
					return nil
				})
			}
		})
	}
}

// granted asks the server, with an account's own token, what it may do in a namespace.
func (s *site) granted(t *testing.T, name, in string) map[string]string {
	t.Helper()
	client := kubernetes.NewForConfigOrDie(s.AccountConfig(t, namespace, name))
	review := &authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: in}}
	review, err := client.AuthorizationV1().SelfSubjectRulesReviews().Create(t.Context(), review, metav1.CreateOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var needs []need
	for _, rule := range review.Status.ResourceRules {
		for _, group := range rule.APIGroups {
			needs = append(needs, need{group, strings.Join(rule.Resources, " "), strings.Join(rule.Verbs, " "), strings.Join(rule.ResourceNames, ",")})
		}
	}
	for _, rule := range review.Status.NonResourceRules {
		needs = append(needs, need{"url", strings.Join(rule.NonResourceURLs, " "), strings.Join(rule.Verbs, " "), ""})
	}
	return permissions([][]need{needs})
}

// permissions spells needs out as a set, one verb and resource at a time.
func permissions(lists [][]need) map[string]string {
	all := map[string]string{}
	for _, list := range lists {
		for _, n := range list {
			for resource := range strings.FieldsSeq(n.resources) {
				for verb := range strings.FieldsSeq(n.verbs) {
					all[fmt.Sprintf("%s %s.%s %s", verb, resource, n.group, n.name)] = "allowed"
				}
			}
		}
	}
	return all
}
