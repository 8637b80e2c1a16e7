package validate

import "github.com/lvrender/lvrender/schemas"

func (c *checker) monitoring(spec schemas.RenderConfigSpec) {
	const labels = "spec.monitoringLabels"
	for key, value := range spec.MonitoringLabels {
		path := labels + "[" + key + "]"
		c.spelling("invalid-value", path, key, labelKey)
		c.spelling("invalid-value", path, value, labelValue)
		if key == schemas.ManagedByLabel && value != schemas.ManagedBy {
			c.refuse("invalid-value", path, "is the label by which lvrender knows its own output", "have Prometheus select by another label")
		}
	}
	if len(spec.MonitoringLabels) > 0 && !spec.Monitoring {
		c.warn("unused-setting", labels, "has no effect, since monitoring is off", "set monitoring: true, or remove the labels")
	}
}
