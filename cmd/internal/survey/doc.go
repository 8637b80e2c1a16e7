// Package survey answers which volume or set takes which device on which node.
// Lint, diff, plan and the kubectl plugin all ask it, so that they cannot disagree.
//
// A Setup is the volumes, sets and classes of a render or of a cluster, and
// where their diskmaker runs. Given a Node, it tells the Fate of each disk.
package survey
