package git

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
)

// blobs is one "git cat-file" that serves all files, and what it has served.
type blobs struct {
	mutex    sync.Mutex
	process  *exec.Cmd
	stderr   *bytes.Buffer
	requests io.WriteCloser
	answers  *bufio.Reader
	read     map[Entry][]byte
}

// Content returns a link's target, or a file as a checkout would write it: with
// its line ends converted, and through filters such as git-crypt's.
func (r *Repository) Content(entry Entry) ([]byte, error) {
	r.blobs.mutex.Lock()
	defer r.blobs.mutex.Unlock()
	if data, ok := r.blobs.read[entry]; ok {
		return data, nil
	}
	var data []byte
	var err error
	switch {
	case entry.IsLink():
		data, err = r.output("cat-file", "blob", entry.ID)
	case strings.ContainsAny(entry.Path, "\r\n") || strings.TrimSpace(entry.Path) != entry.Path:
		// Such a path does not survive being a line of a batch.
		data, err = r.output("cat-file", "--filters", "--path="+entry.Path, entry.ID)
	default:
		data, err = r.fromBatch(entry)
	}
	if err != nil {
		return nil, err
	}
	if r.blobs.read == nil {
		r.blobs.read = map[Entry][]byte{}
	}
	r.blobs.read[entry] = data
	return data, nil
}

func (r *Repository) fromBatch(entry Entry) ([]byte, error) {
	b := &r.blobs
	if b.process == nil {
		if err := b.start(r.command("cat-file", "--batch", "--filters")); err != nil {
			return nil, err
		}
	}
	// The size in an answer is that before the filters. So the end is marked by
	// asking next for something that cannot exist, which Git repeats.
	mark := "end-" + rand.Text()
	_, err := fmt.Fprintf(b.requests, "%s %s\n%s none\n", entry.ID, entry.Path, mark)
	var answer, line []byte
	for err == nil && !bytes.HasPrefix(line, []byte(mark)) {
		answer = append(answer, line...)
		line, err = b.answers.ReadBytes('\n')
	}
	if err != nil {
		return nil, cmp.Or(b.stop(), err)
	}
	header, data, _ := bytes.Cut(answer, []byte("\n"))
	if !bytes.HasPrefix(header, []byte(entry.ID+" blob ")) {
		return nil, errors.New("the clone does not have its content")
	}
	return bytes.TrimSuffix(data, []byte("\n")), nil
}

func (b *blobs) start(process *exec.Cmd, stderr *bytes.Buffer) (err error) {
	if b.requests, err = process.StdinPipe(); err != nil {
		return err
	}
	answers, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err == nil {
		b.process, b.stderr, b.answers = process, stderr, bufio.NewReader(answers)
	}
	return err
}

func (b *blobs) stop() error {
	process := b.process
	if process == nil {
		return nil
	}
	b.process = nil
	b.requests.Close()
	return explained(process.Wait(), b.stderr)
}

// Fetch has a partial clone get the content that it lacks in one request, in place of one for each file.
// A failure is left for Content to report, of those files that are then read.
func (r *Repository) Fetch(entries []Entry) {
	var ids strings.Builder
	for _, entry := range entries {
		ids.WriteString(entry.ID + "\n")
	}
	// Of Git's commands, this one fetches the missing objects of a list, and only those.
	process, _ := r.command("pack-objects", "--quiet", "--stdout", "--window=0")
	process.Stdin = strings.NewReader(ids.String())
	_ = process.Run()
}

// Close ends the process that serves content. What it failed to serve has been reported.
func (r *Repository) Close() {
	r.blobs.mutex.Lock()
	defer r.blobs.mutex.Unlock()
	_ = r.blobs.stop()
}
