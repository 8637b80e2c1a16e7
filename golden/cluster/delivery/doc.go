// Package delivery runs the examples on a real Argo CD and a real Flux, the versions that ../argo/go.mod and ../flux/go.mod pin.
// Its tests have the build tags "argo" and "flux", and "make test-argo" and "make test-flux" run them.
package delivery
