package schemas

// GateName is the name of the gate's account, and how the name of its Job starts.
const GateName = "local-storage-gate"

// Gate is the settings of the Job that holds a sync back until the volumes have their PVs.
type Gate struct {
	// lvrender's image, of the version that renders, in a registry that the cluster can pull from.
	Image string `json:"image"`
	// How many PVs each volume and set must have on each of its nodes. The default is 1.
	MinPerNode *int32 `json:"minPerNode,omitempty"`
}
