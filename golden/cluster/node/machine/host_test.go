package machine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDiskmaker(t *testing.T) {
	folder := func(files ...string) string {
		dir := t.TempDir()
		for _, file := range files {
			if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, file), nil, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		return dir
	}
	for _, test := range []struct{ dir, want string }{
		{"", "is not set"},
		{"diskmaker", "not an absolute path"},
		{folder("scripts/quick_reset.sh"), "has no file diskmaker"},
		{folder("diskmaker/diskmaker", "scripts/quick_reset.sh"), "has no file diskmaker"},
		{folder("diskmaker"), "has no file scripts/quick_reset.sh"},
	} {
		t.Setenv("LVRENDER_DISKMAKER", test.dir)
		if _, err := Diskmaker(); err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), "copy /usr/bin/diskmaker") {
			t.Errorf("%q: got %v, want %q and the remedy", test.dir, err, test.want)
		}
	}
	whole := folder("diskmaker", "scripts/quick_reset.sh")
	t.Setenv("LVRENDER_DISKMAKER", whole)
	if dir, err := Diskmaker(); dir != whole || err != nil {
		t.Errorf("got %q and %v, want %q", dir, err, whole)
	}
}
