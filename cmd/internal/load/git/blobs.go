package git

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strings"
	"sync"
)

// blobs is one "git cat-file" that serves all files.
type blobs struct {
	mutex    sync.Mutex
	process  *exec.Cmd
	stderr   *bytes.Buffer
	requests io.WriteCloser
	answers  *bufio.Reader
}

// blob returns a link's target, or a file as a checkout would write it: with
// its line ends converted, and through filters such as git-crypt's.
func (r *repository) blob(e *entry) ([]byte, error) {
	if e.mode == fs.ModeSymlink {
		return r.output("cat-file", "blob", e.id)
	}
	if strings.ContainsAny(e.name, "\r\n") || strings.TrimSpace(e.name) != e.name {
		// Such a path does not survive being a line of a batch.
		return r.output("cat-file", "--filters", "--path="+e.name, e.id)
	}
	b := &r.blobs
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.process == nil {
		if err := b.start(r.command("cat-file", "--batch", "--filters")); err != nil {
			return nil, err
		}
	}
	// The size in an answer is that before the filters. So the end is marked by
	// asking next for something that cannot exist, which Git repeats.
	mark := "end-" + rand.Text()
	_, err := fmt.Fprintf(b.requests, "%s %s\n%s none\n", e.id, e.name, mark)
	var answer, line []byte
	for err == nil && !bytes.HasPrefix(line, []byte(mark)) {
		answer = append(answer, line...)
		line, err = b.answers.ReadBytes('\n')
	}
	if err != nil {
		return nil, cmp.Or(b.stop(), err)
	}
	header, data, _ := bytes.Cut(answer, []byte("\n"))
	if !bytes.HasPrefix(header, []byte(e.id+" blob ")) {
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

// fetch has a partial clone get the content that it lacks in one request, in place of one for each file.
// A failure is left for blob to report, of those files that are then read.
func (r *repository) fetch(ids []string) {
	// Of Git's commands, this one fetches the missing objects of a list, and only those.
	process, _ := r.command("pack-objects", "--quiet", "--stdout", "--window=0")
	process.Stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	_ = process.Run()
}
