package krm

import (
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// TemplatePath returns the keys that lead to an object's pod template, or nil
// for a kind that has none.
func TemplatePath(object *yaml.RNode) []string {
	switch id := Identify(object); id.Group + "/" + id.Kind {
	case "apps/DaemonSet", "apps/Deployment", "apps/StatefulSet", "batch/Job":
		return []string{"spec", "template"}
	case "batch/CronJob":
		return []string{"spec", "jobTemplate", "spec", "template"}
	default:
		return nil
	}
}

// The API server derives these from a Job's name and UID.
var jobLabels = []string{
	"batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name", "controller-uid", "job-name",
}

// StripJobSelector removes the selector and labels that the API server
// generates for a Job. Other kinds, and a Job with manualSelector, are left alone.
func StripJobSelector(object *yaml.RNode) {
	job := object.YNode()
	if id := Identify(object); id.Group != "batch" || id.Kind != "Job" {
		return
	}
	if manual := Get(job, "spec", "manualSelector"); manual != nil {
		if value, err := Value(manual); err != nil || value != false {
			return
		}
	}
	template := Get(job, "spec", "template")
	// The Job's own labels are the user's unless the server has been here.
	if Get(job, "spec", "selector") != nil {
		Strip(Get(job, "metadata"), "labels", jobLabels...)
	}
	Strip(Get(template, "metadata"), "labels", jobLabels...)
	Strip(Get(job, "spec", "selector"), "matchLabels", jobLabels...)
	Strip(Get(job, "spec"), "selector")
}
