// Package crd has, in its subpackages, the kinds as the API server sees them,
// with their status. Only the generator reads them.
//
// They check no more than the operator's CRDs do, and keep status fields that
// they do not know, so that a newer diskmaker loses nothing.
package crd

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Condition is one observation about a resource.
type Condition struct {
	// What was observed, such as Available.
	Type string `json:"type"`
	// True, False or Unknown.
	Status string `json:"status"`
	// Why, in one word.
	Reason string `json:"reason,omitempty"`
	// Why, for people.
	Message string `json:"message,omitempty"`
	// The metadata.generation that this is about.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// When the status last changed.
	LastTransitionTime *metav1.Time `json:"lastTransitionTime,omitempty"`
}

// Status is what the operator writes on each of its three kinds.
type Status struct {
	// What the operator last observed.
	Conditions []Condition `json:"conditions,omitempty"`
	// The metadata.generation that the operator last saw.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
}
