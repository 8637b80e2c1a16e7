// Package edit changes the user's input in place, for the commands add, replace and fix.
//
// A [Session] holds the edits in memory. It splices text, since a round trip through a YAML library would lose blank
// lines and styles. It never parses a file to find the place: it tries each place where the text occurs, and takes
// the one after which the input renders with just the intended change. That holds for anchors, patches and JSON alike.
// Which disk to list is read from the survey, which also checks the result.
package edit
