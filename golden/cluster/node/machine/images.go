package machine

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Image holds Debian's shell and tools, the diskmaker as its entrypoint, and
// the diskmaker's scripts. It serves for other pods too.
const Image = "localhost/diskmaker:test"

// imagesArchive is where the machine has that image and containerd's pause image.
const imagesArchive = "/images.tar"

// packLayer leaves out what no container needs, since the machine is slow to unpack it.
const packLayer = `
mkdir -p images extra/usr/bin
cp -rL "$diskmaker/diskmaker" extra/usr/bin/
cp -rL "$diskmaker/scripts" extra/
chmod -R 755 extra
tar -cf images/layer.tar -C "$debian" \
	--exclude='usr/bin/containerd*' --exclude=usr/bin/ctr --exclude=usr/sbin/runc \
	--exclude='perl*' --exclude='python*' --exclude='libicu*' --exclude='*lvm*' --exclude=gconv --exclude=systemd \
	bin lib lib64 sbin tmp etc usr/bin usr/sbin usr/lib64 usr/lib/x86_64-linux-gnu \
	-C "$PWD/extra" usr/bin/diskmaker scripts
rm -r extra
`

const (
	imageConfig = `{"architecture": "amd64", "os": "linux", "rootfs": {"type": "layers", "diff_ids": ["sha256:%x"]},
 "config": {"Env": ["PATH=/usr/sbin:/usr/bin"], "Entrypoint": %s}}`
	imagesManifest = `[{"Config": "diskmaker.json", "RepoTags": ["` + Image + `"], "Layers": ["layer.tar"]},
 {"Config": "pause.json", "RepoTags": ["localhost/pause:test"], "Layers": ["layer.tar"]}]`
)

// writeImages packs both images as "docker save" does. They share one layer,
// which is left uncompressed to spare the emulated processor.
func writeImages(dir, debian, archive string) error {
	diskmaker, err := Diskmaker()
	if err != nil {
		return err
	}
	if err := runScript(dir, packLayer, "debian="+debian, "diskmaker="+diskmaker); err != nil {
		return err
	}
	layer, err := os.Open(filepath.Join(dir, "images/layer.tar"))
	if err != nil {
		return err
	}
	defer layer.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, layer); err != nil {
		return err
	}
	for name, content := range map[string]string{
		"manifest.json":  imagesManifest,
		"diskmaker.json": fmt.Sprintf(imageConfig, digest.Sum(nil), `["/usr/bin/diskmaker"]`),
		"pause.json":     fmt.Sprintf(imageConfig, digest.Sum(nil), `["sleep", "infinity"]`),
	} {
		if err := os.WriteFile(filepath.Join(dir, "images", name), []byte(content), 0o644); err != nil {
			return err
		}
	}
	return runScript(filepath.Join(dir, "images"), `tar -cf "$archive" --remove-files -- *`, "archive="+archive)
}
