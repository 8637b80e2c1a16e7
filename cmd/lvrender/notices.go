package main

import (
	"bytes"
	"io"
	"log"
	"os"
)

// stderr is the real standard error. Commands reach it through cobra.
var stderr = os.Stderr

// muteKustomize keeps the notices of kustomize's library out of the findings. They
// tell of its deprecated fields and its vars, name no file, and would come once for each
// cluster. The library writes them to os.Stderr and to the log, and has no setting for either.
func muteKustomize() {
	if null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0); err == nil {
		os.Stderr = null
	}
	log.SetOutput(withoutNotices{stderr})
}

// withoutNotices passes on the rest of the log, which may be a library's last words.
type withoutNotices struct{ io.Writer }

func (w withoutNotices) Write(entry []byte) (int, error) {
	if bytes.Contains(entry, []byte("well-defined vars that were never replaced")) || bytes.Contains(entry, []byte("MakePrimitiveReplacer:")) {
		return len(entry), nil
	}
	return w.Writer.Write(entry)
}
