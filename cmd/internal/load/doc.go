// Package load turns the paths on a command line, or a Git revision, into clusters and their sides.
//
// A [Side] is one state of one cluster: its objects, and its hardware if that is known. [Each] runs a job
// on every cluster of a request, and [Pairs] on the old and the new side of each.
package load
