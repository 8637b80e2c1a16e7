// Package golden holds the tests of the promise that the same meaning gives the
// same bytes. Each directory under cases has an input.yaml and the want.yaml
// that it renders; "make golden" rewrites the latter.
//
// Users have this output in Git, and a changed pod template restarts their
// fleets. A change to a want.yaml is a break, unless it adds to the CRDs or
// touches only the alerts. testdata/released therefore holds what the release
// read and wrote, and nothing rewrites that.
package golden
