// Package node tests lvrender's output, its plans and the plugin against the
// real diskmaker, on a real kubelet in a virtual machine. "make test-node" runs
// it; docs/testing.md says what that needs.
package node
