package dirlock

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestASecondRunWaitsAndThenGivesUp(t *testing.T) {
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 5 * time.Millisecond
	dir := t.TempDir()
	first, err := Acquire(dir)
	if err != nil || !first.Exclusive() {
		t.Fatalf("got %v, %v", first, err)
	}
	if _, err := Acquire(dir); err == nil || !strings.Contains(err.Error(), "another process has kept "+dir+" locked") {
		t.Errorf("while it is held: %v", err)
	}
	first.Release()
	second, err := Acquire(dir)
	if err != nil {
		t.Errorf("once it is released: %v", err)
	}
	second.Release()
}

func TestALockOnAReplacedDirectoryDoesNotCount(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	lock, err := Acquire(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer lock.Release()
	if err := os.Rename(dir, dir+".old"); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	if isAt(lock.dir, dir) || !isAt(lock.dir, dir+".old") {
		t.Error("the lock is taken to be on the new directory")
	}
}
