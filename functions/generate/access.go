package generate

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lvrender/lvrender/schemas"
)

// account differs from the operator's, so that uninstalling the operator cannot take it.
const account = "local-storage-diskmaker"

var read = []string{"get", "list", "watch"}

func allow(group string, verbs []string, resources ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: resources, Verbs: verbs}
}

// access returns the diskmaker's account and the least that it needs. Rules are in sorted order.
func (g generator) access() []any {
	clusterRules := []rbacv1.PolicyRule{
		allow("", []string{"create", "patch"}, "events"),
		allow("", read, "nodes"),
		allow("", []string{"create", "delete", "get", "list", "update", "watch"}, "persistentvolumes"),
	}
	rules := []rbacv1.PolicyRule{
		allow("", read, "configmaps"),
		allow(schemas.StorageGroup, []string{"create", "get", "list", "update", "watch"}, "localvolumedevicelinks", "localvolumediscoveryresults"),
		allow(schemas.StorageGroup, []string{"update"}, "localvolumedevicelinks/status", "localvolumediscoveryresults/status"),
		allow(schemas.StorageGroup, read, "localvolumediscoveries", "localvolumes", "localvolumesets"),
	}
	if g.OpenShift() {
		// The proxy asks the API server who a scraper is and what it may read.
		clusterRules = append(clusterRules,
			allow("authentication.k8s.io", []string{"create"}, "tokenreviews"),
			allow("authorization.k8s.io", []string{"create"}, "subjectaccessreviews"))
		privileged := allow("security.openshift.io", []string{"use"}, "securitycontextconstraints")
		privileged.ResourceNames = []string{"privileged"}
		rules = append(rules, privileged)
	}
	clusterRules = append(clusterRules, allow("storage.k8s.io", read, "storageclasses"))
	return g.account(account, rules, clusterRules)
}

// account returns a ServiceAccount, and the roles and bindings that give it rights in the namespace and across the cluster.
func (g generator) account(name string, rules, clusterRules []rbacv1.PolicyRule) []any {
	subject := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: name, Namespace: g.Namespace}
	clusterWide := metav1.ObjectMeta{Name: ClusterRoleName(name, g.Namespace)}
	return append(g.grant(name, subject, rules),
		&corev1.ServiceAccount{TypeMeta: typeMeta("v1", "ServiceAccount"), ObjectMeta: g.meta(name, "")},
		&rbacv1.ClusterRole{TypeMeta: rbacType("ClusterRole"), ObjectMeta: clusterWide, Rules: clusterRules},
		&rbacv1.ClusterRoleBinding{
			TypeMeta: rbacType("ClusterRoleBinding"), ObjectMeta: clusterWide,
			RoleRef:  rbacv1.RoleRef{Kind: "ClusterRole", Name: clusterWide.Name},
			Subjects: []rbacv1.Subject{subject},
		})
}

// ClusterRoleName returns the name of an account's ClusterRole and of its binding.
func ClusterRoleName(account, namespace string) string { return account + "-" + namespace }

// grant returns a Role and its binding.
func (g generator) grant(name string, subject rbacv1.Subject, rules []rbacv1.PolicyRule) []any {
	return []any{
		&rbacv1.Role{TypeMeta: rbacType("Role"), ObjectMeta: g.meta(name, ""), Rules: rules},
		&rbacv1.RoleBinding{
			TypeMeta: rbacType("RoleBinding"), ObjectMeta: g.meta(name, ""),
			RoleRef:  rbacv1.RoleRef{Kind: "Role", Name: name},
			Subjects: []rbacv1.Subject{subject},
		},
	}
}

func rbacType(kind string) metav1.TypeMeta { return typeMeta(rbacv1.SchemeGroupVersion.String(), kind) }
