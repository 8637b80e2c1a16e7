// Package render turns LocalVolume, LocalVolumeSet and LocalVolumeDiscovery
// resources into everything a cluster needs to serve them with no operator.
//
// A render is a pure function: the same objects, in any order, give the same
// bytes. [Paths] renders files, directories and kustomizations, and [Objects]
// renders nodes that are already in memory. [Function] is the KRM function.
// Package output prints the Objects of a [Result], or writes them as a directory.
//
// When the input has an error, or a hazard that its config does not accept, the
// error is a [finding.List] of every problem.
//
// The names that the examples use are stable. Any other is free to change.
package render
