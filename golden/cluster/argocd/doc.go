// Package argocd runs the examples on a real Argo CD, the version that ../argo/go.mod pins.
// Its tests have the build tag "argo", and "make test-argo" runs them.
package argocd
