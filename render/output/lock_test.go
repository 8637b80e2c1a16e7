package output

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestASecondRunWaitsAndThenGivesUp(t *testing.T) {
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 200 * time.Millisecond
	dir := t.TempDir()
	release, err := lock(dir)
	check(t, err)
	if _, err := lock(dir); err == nil || !strings.Contains(err.Error(), "another process has kept "+dir+" locked") {
		t.Errorf("while it is held: %v", err)
	}
	release()
	release, err = lock(dir)
	check(t, err)
	release()
	if files := tree(t, dir); len(files) > 0 {
		t.Errorf("the lock leaves %v", files)
	}
}

func TestALockOnAReplacedDirectoryDoesNotCount(t *testing.T) {
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 500 * time.Millisecond
	dir := filepath.Join(t.TempDir(), "out")
	check(t, os.Mkdir(dir, 0o755))
	releaseOld, err := lock(dir)
	check(t, err)
	check(t, os.Mkdir(dir+".new", 0o755))
	releaseNew, err := lock(dir + ".new")
	check(t, err)
	defer releaseNew()
	waiter := make(chan error)
	go func() { _, err := lock(dir); waiter <- err }()
	time.Sleep(20 * time.Millisecond)
	check(t, exchangeDirs(dir+".new", dir))
	releaseOld()
	if <-waiter == nil {
		t.Error("a run got its turn while another holds the new directory")
	}
}
