package examples_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The tests here run the commands of the manual's pages, as the pages have them.
// Those that change a cluster are left to golden/cluster.

const (
	gettingStarted = "getting-started"
	formattedDisk  = "/dev/disk/by-id/wwn-0x5002538e40a1b202"
	// The blank disk of the stand-in node worker-1.
	secondNodesDisk = "/dev/disk/by-id/wwn-0x5002538e40a1b211"
)

// started returns a reader who has made the first commit of Getting started, and what its checks printed.
func started(t *testing.T) (r *reader, checked string) {
	t.Helper()
	t.Parallel()
	r = newReader(t)
	r.run(r.blocks(gettingStarted, "2. Collect the hardware", "sh")...)
	r.run(r.blocks(gettingStarted, "3. Write the input", "sh")...)
	checked = r.run(r.blocks(gettingStarted, "4. Check it", "sh")...)
	r.run(r.blocks(gettingStarted, "5. Render and commit", "sh")...)
	return r, checked
}

func TestGettingStarted(t *testing.T) {
	r, checked := started(t)
	r.expect(checked, regexp.QuoteMeta(r.blocks(gettingStarted, "4. Check it", "text")[0]))
	r.expectCommitted()
	r.expect(read(t, r.repository, "rendered/storageclass_local-ssd.yaml"), "^reclaimPolicy: Retain$")

	review := r.blocks(gettingStarted, "7. Review a change", "sh")
	edit(t, r.repository, "storage/volumes.yaml", "    devicePaths:\n", "    devicePaths:\n    - "+formattedDisk+"\n")
	r.expect(r.refused(review[1]), `\[device-has-data\]$`)
	r.run("git checkout storage")
	edit(t, r.repository, "storage/volumes.yaml", "- "+secondNodesDisk, "")
	r.expect(r.refused(review[1]), "^strand ", secondNodesDisk)
	r.run("git checkout storage")
	r.expect(r.run(review...), "^claim ", "worker-2")
	r.expectCommitted()
}

func TestUpgradingWithPinnedImages(t *testing.T) {
	r, _ := started(t)
	config, _, _ := strings.Cut(read(t, r.repository, "storage/lvrender.yaml"), "spec:\n")
	oldDigest, newDigest := strings.Repeat("a", 64), strings.Repeat("b", 64)
	pinned := strings.ReplaceAll(r.blocks("upgrading", "Pinning the images", "yaml")[0], "DIGEST", oldDigest)
	write(t, r.repository, "storage/lvrender.yaml", config+pinned)
	steps := r.blocks("upgrading", "Upgrading", "sh")
	r.run(steps[1])

	edit(t, r.repository, "storage/lvrender.yaml", `"4.20"`, `"4.21"`)
	r.expect(r.run(steps[0]), `\[unchanged-image\]`)
	edit(t, r.repository, "storage/lvrender.yaml", oldDigest, newDigest)
	r.expect(r.run(steps[:2]...), "^restart ", newDigest)
	r.expectCommitted()
}

func TestADisconnectedSiteUsesOnlyItsMirror(t *testing.T) {
	r, _ := started(t)
	list := r.blocks("upgrading", "Finding the images", "sh")[0]
	r.expect(r.run(list), `\Aimage: registry.redhat.io/.*\nimage: registry.redhat.io/.*\n\z`)
	config, _, _ := strings.Cut(read(t, r.repository, "storage/lvrender.yaml"), "spec:\n")
	mirrored := strings.ReplaceAll(r.blocks("upgrading", "Disconnected sites", "yaml")[0], "DIGEST", strings.Repeat("a", 64))
	write(t, r.repository, "storage/lvrender.yaml", config+mirrored)
	r.expect(r.run(list), `\Aimage: mirror.example/.*\nimage: mirror.example/.*\n\z`)
}

func TestRenamingAClass(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	volume := r.blocks("disks", "What a volume takes", "yaml")[0]
	renamed := strings.ReplaceAll(volume, "local-db", "fast-db")
	const review = "lvrender diff --base HEAD storage --fail-on strand,wipe"
	write(t, r.repository, "storage/volumes.yaml", volume)
	commit(t, r.repository)
	write(t, r.repository, "storage/volumes.yaml", renamed)
	r.expect(r.refused(review), "^strand ")

	annotated := r.blocks("removing-disks", "Renaming a class", "yaml")[0]
	for _, retiring := range []string{
		strings.Replace(volume, "metadata:\n  name: databases\n", annotated, 1),
		strings.SplitAfter(volume, "devicePaths:")[0] + " []\n",
	} {
		write(t, r.repository, "storage/volumes.yaml", retiring)
		manifests := r.run("lvrender render storage")
		if r.expect(manifests, "hostDir: /mnt/local-storage/local-db$", "^kind: DaemonSet$"); strings.Contains(manifests, "wwn-") {
			t.Errorf("the disks are still asked for:\n%s", retiring)
		}
		commit(t, r.repository)
		write(t, r.repository, "storage/volumes.yaml", renamed)
		r.expect(r.run(review), "^claim ")
	}
}

func TestTheSetOfTheManualIsClean(t *testing.T) {
	r := newReader(t)
	write(t, r.repository, "set.yaml", r.blocks("disks", "What a set takes", "yaml")[0])
	r.run("lvrender lint --strict set.yaml")
}

// The export has a RenderConfig, so it must not land beside another, nor overwrite anyone's volumes.
func TestMigrationExportsIntoANewDirectory(t *testing.T) {
	r := newReader(t)
	export := r.blocks("migration", "From the operator to Git", "sh")[0]
	check(t, os.CopyFS(filepath.Join(r.repository, "storage"), os.DirFS(filepath.Join(examples, "quickstart"))))
	r.refused(export)
	r.expect(read(t, r.repository, "storage/volumes.yaml"), "name: databases")
	r.run("rm -r storage", export)
	r.expect(r.run("ls rendered"), "_exported.yaml$")
}

// expectConverted fails unless rendered has the volume of operator.txtar, a diskmaker of the page's release, and no operator.
func (r *reader) expectConverted() {
	r.Helper()
	manifests := r.run("kustomize build rendered")
	if r.expect(manifests, "^    - /dev/sdb$", `diskmaker-rhel9:v4\.20$`); strings.Contains(manifests, "operators.coreos.com") {
		r.Errorf("the operator is still installed:\n%s", manifests)
	}
}

func TestConvertingAKustomization(t *testing.T) {
	t.Parallel()
	r := newReader(t, "operator")
	commit(t, r.repository)
	r.expect(r.refused("lvrender lint storage"), `\[second-writer\]$`)
	r.expect(r.run(r.blocks("migration", "A kustomization", "sh")...), `\[kernel-name\]$`)
	r.expectCommitted()
	r.expectConverted()
}

func TestConvertingARemoteBase(t *testing.T) {
	t.Parallel()
	r := newReader(t, "operator")
	base := "file://" + r.home + "/catalog//volumes?ref=main"
	r.env = append(r.env, "BASE="+base)
	write(t, r.home, "catalog/volumes/kustomization.yaml", "resources: [volume.yaml]\n")
	r.run("mv storage/volume.yaml ../catalog/volumes", "git init --quiet --initial-branch main ../catalog")
	commit(t, filepath.Join(r.home, "catalog"))
	edit(t, r.repository, "storage/kustomization.yaml", "volume.yaml", base)
	commit(t, r.repository)
	r.expect(r.refused("lvrender lint storage"), `\[remote-resource\]$`)

	r.run(r.blocks("migration", "A remote base", "sh")...)
	commit(t, r.repository)
	r.run("rm -rf ../catalog")
	r.run(r.blocks("migration", "A kustomization", "sh")...)
	r.expectCommitted()
	r.expectConverted()
}

func TestConvertingAChart(t *testing.T) {
	t.Parallel()
	r := newReader(t, "operator")
	r.run(r.blocks("migration", "A kustomization", "sh")[1])
	r.run("mkdir -p chart/templates", "mv storage/volume.yaml chart/templates", "mv storage/lvrender.yaml .", "rm -r storage")
	pipe := r.blocks("migration", "A Helm chart", "sh")[0]
	r.run(pipe)
	r.expectConverted()

	r.run("rm -r chart")
	r.expect(r.refused(pipe), `\[nothing-to-render\]$`)
	r.expectConverted()
}

func TestFleetCommands(t *testing.T) {
	r := newReader(t)
	check(t, os.CopyFS(r.repository, os.DirFS(filepath.Join(examples, "fleet"))))
	commit(t, r.repository)
	edit(t, r.repository, "clusters/west/lvrender.yaml", "4.20", "4.21")
	commands := r.blocks("fleets", "Commands", "sh")[0]
	r.expect(r.run(commands), "1 changed, 1 unchanged")
	edit(t, r.repository, "clusters/west/second-disk.yaml", "3c:00", "3d:00")
	r.expect(r.refused(commands), "^strand ")
}
