package schemas

// Policy describes the Open Cluster Management (ACM) Policy that holds the output.
type Policy struct {
	// The Policy's name. With the namespace, it may have 62 characters.
	Name string `json:"name"`
	// The Policy's namespace on the hub, where its Placement is too.
	Namespace string `json:"namespace"`
	// inform only reports what differs on a cluster, and enforce changes it. The default is inform.
	RemediationAction string `json:"remediationAction,omitempty"`
	// Annotations for the Policy, such as ran.openshift.io/ztp-deploy-wave.
	Annotations map[string]string `json:"annotations,omitempty"`
}
