// Package alerts runs the rendered alerts against series, with Prometheus's own rule engine.
package alerts
