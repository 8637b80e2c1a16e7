package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// kustomize runs a function with "--user nobody", which the runtime looks up in
// the image. Argo CD runs its sidecars as 999.
const (
	passwd = "nobody:x:65534:65534::/:/sbin/nologin\nargocd:x:999:999::/home/argocd:/sbin/nologin\n"
	group  = "nobody:x:65534:\nargocd:x:999:\n"
)

// images writes one archive per platform: not every runtime loads an archive that holds several.
func (r release) images(platforms []platform) error {
	scratch, err := os.MkdirTemp("", "lvrender-image-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for _, p := range platforms {
		if p.os != "linux" {
			return fmt.Errorf("an image cannot be for %s; give linux/%s", p.os, p.arch)
		}
		var binaries []entry
		for _, program := range programs {
			binary, err := r.build(program, p, filepath.Join(scratch, program))
			if err != nil {
				return err
			}
			binaries = append(binaries, entry{name: "usr/local/bin/" + program, mode: 0o755, data: binary})
		}
		img, err := r.image(binaries, p)
		if err != nil {
			return err
		}
		archive, err := ociArchive(img, r.version, filepath.Join(scratch, p.String()))
		if err != nil {
			return err
		}
		name := "lvrender-image-" + p.String() + ".tar"
		if err := os.MkdirAll(r.output, 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(r.output, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Println("dist/" + name)
	}
	return nil
}

// image holds the binaries and no shell, library or certificate. The plugin is there for the gate.
func (r release) image(binaries []entry, p platform) (v1.Image, error) {
	files, err := pack(append([]entry{
		{name: "etc/", mode: 0o755},
		{name: "etc/group", mode: 0o644, data: []byte(group)},
		{name: "etc/passwd", mode: 0o644, data: []byte(passwd)},
		{name: "home/", mode: 0o755},
		{name: "home/argocd/", mode: 0o755},
		{name: "tmp/", mode: 0o1777},
		{name: "usr/", mode: 0o755},
		{name: "usr/local/", mode: 0o755},
		{name: "usr/local/bin/", mode: 0o755},
	}, binaries...))
	if err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files)), nil }
	layer, err := tarball.LayerFromOpener(open, tarball.WithMediaType(types.OCILayer), tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	base := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	base, err = mutate.ConfigFile(base, &v1.ConfigFile{
		OS: p.os, Architecture: p.arch, Created: v1.Time{Time: epoch}, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint: []string{"/usr/local/bin/lvrender"},
			Env:        []string{"PATH=/usr/local/bin"},
			// A number, since the kubelet cannot check runAsNonRoot against a name.
			User:   "65534:65534",
			Labels: map[string]string{"org.opencontainers.image.title": "lvrender", "org.opencontainers.image.version": r.version},
		},
	})
	if err != nil {
		return nil, err
	}
	return mutate.Append(base, mutate.Addendum{Layer: layer, History: v1.History{Created: v1.Time{Time: epoch}, CreatedBy: "make image"}})
}
