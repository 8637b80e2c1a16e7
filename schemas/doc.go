// Package schemas holds the Go types of the resources that lvrender reads, and
// the CRDs and JSON Schemas that are generated from them.
//
// +groupName=lvrender.dev
// +versionName=v1
package schemas
