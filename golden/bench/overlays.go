//go:build unix

package main

import (
	"fmt"
	"path/filepath"
)

// These rows are a fleet as people keep one: a base, and for each site an overlay that patches it.
func init() {
	addRow("overlays-lint", func(b *bench) {
		sites := writeOverlays(b.dir)
		builds := job{everyCore: true}
		for _, site := range sites {
			builds.commands = append(builds.commands, []string{b.kustomize, "build", site})
		}
		b.compare("`lint --each` on 300 overlays", 5, b.lintEach(sites), "kustomize on every core", builds, "0.3")
	})
	addRow("overlays-diff", func(b *bench) {
		sites := writeOverlays(b.dir)
		for i := range 20_000 {
			write(filepath.Join(b.dir, "apps", fmt.Sprint("app-", i/20), fmt.Sprint(i, ".yaml")), fmt.Sprintln("replicas:", i))
		}
		git := []string{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgSign=false", "-c", "gc.auto=0"}
		for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "A fleet"}, {"gc"}} {
			b.execute(append(git[:len(git):len(git)], args...), 0, 0)
		}
		writeOverlay(b.dir, 150, "replacement")
		diff := command(append([]string{b.lvrender, "diff", "--each", "--base", "HEAD"}, sites...)...)
		diff.exitCode = 1
		b.compare("`diff --each --base` with one of them changed, among 20,000 other files", 5, diff, "that lint", b.lintEach(sites), "1.3")
	})
}

func (b *bench) lintEach(sites []string) job {
	return command(append([]string{b.lvrender, "lint", "--each"}, sites...)...)
}

// writeOverlays writes a base of 8 volumes and 300 overlays, and returns their paths from dir.
func writeOverlays(dir string) (sites []string) {
	writeCluster(dir, "base", 8, 2)
	for i := range 300 {
		sites = append(sites, writeOverlay(dir, i, "first"))
	}
	return sites
}

const overlay = `resources:
- ../../base
patches:
- target: {kind: LocalVolume, name: volume-0}
  patch: |
    - op: replace
      path: /spec/storageClassDevices/0/devicePaths
      value: [/dev/disk/by-id/wwn-%s-%d]
`

func writeOverlay(dir string, number int, disk string) string {
	site := filepath.Join("clusters", fmt.Sprint("site-", number))
	write(filepath.Join(dir, site, "kustomization.yaml"), fmt.Sprintf(overlay, disk, number))
	return site
}
