// Package survey gives every disk and every local PV one fate. It is the only code that decides one,
// so that plan, lint, diff, init and the kubectl plugin cannot disagree.
//
// A [Setup] is the volumes, sets and classes of a render or of a cluster, and where their diskmaker runs.
// [Setup.Survey] applies it to the hardware. On each node it first finds the disk of each PV, then notes
// which disks each request wishes for, and last decides who gets what.
package survey
