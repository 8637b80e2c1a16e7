//go:build argo

package delivery

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// testFleet runs examples/fleet, with a cluster for each site.
func testFleet(t *testing.T, a *argoCD) {
	r, east, west := a.newRepository(t, "fleet", "fleet"), a.newSite(t, "east"), a.newSite(t, "west")
	appOf := func(site string) application { return application{a, "local-storage-" + site} }
	// publish pushes the fleet, and waits until the ApplicationSet has an Application for each of these sites and no other.
	publish := func(t *testing.T, sites ...string) string {
		t.Helper()
		commit := r.push(t)
		a.hub.Apply(t, r.manifest(t, "applicationset.yaml"))
		pace.Until(t, fmt.Sprint("the sites are ", sites), func() error {
			list, err := a.client("applications").List(t.Context(), metav1.ListOptions{})
			must(t, err)
			var found []string
			for _, app := range list.Items {
				if len(app.GetOwnerReferences()) > 0 {
					found = append(found, strings.TrimPrefix(app.GetName(), appOf("").name))
				}
			}
			if slices.Equal(found, sites) {
				return nil
			}
			return errors.Join(fmt.Errorf("they are %v", found), a.ask(t, "applicationsets", "local-storage", "application-set-refresh", "true"))
		})
		return commit
	}
	move := func(t *testing.T, from, to string) {
		must(t, os.Rename(filepath.Join(r.dir, from), filepath.Join(r.dir, to)))
	}

	move(t, "rendered/west", "west-to-come")
	appOf("east").awaitSynced(t, publish(t, "east"))
	east.expect(t, "storageclass/local-data", "{.reclaimPolicy}", "Retain")
	step(t, "a site is added", func(t *testing.T) {
		unchanged := east.watch(t, r, "rendered/east", "resourceVersion")
		move(t, "west-to-come", "rendered/west")
		commit := publish(t, "east", "west")
		appOf("west").awaitSynced(t, commit)
		appOf("east").awaitSynced(t, commit)
		unchanged(t)
		const slot = "/dev/disk/by-path/pci-0000:%s:00.0-nvme-1"
		east.expect(t, "localvolume/data", "{..devicePaths[*]}", fmt.Sprintf(slot, "3b"))
		west.expect(t, "localvolume/data", "{..devicePaths[*]}", fmt.Sprintf(slot+" "+slot, "3b", "3c"))
	})
	step(t, "a site is removed, and its storage stays", func(t *testing.T) {
		unchanged := west.watch(t, r, "rendered/west", "resourceVersion")
		r.git(t, "rm", "-r", "clusters/west", "rendered/west")
		publish(t, "east")
		unchanged(t)
	})
	step(t, "a site is renamed", func(t *testing.T) {
		unchanged := east.watch(t, r, "rendered/east", "uid")
		move(t, "clusters/east", "clusters/north")
		move(t, "rendered/east", "rendered/north")
		a.register(t, east, "north")
		east.takeOver(t, appOf("north"), publish(t, "north"))
		unchanged(t)
	})
	step(t, "the ApplicationSet keeps a confirmation", func(t *testing.T) {
		r.edit(t, "base/volumes.yaml", "name: data", "name: disks")
		run(t, r.dir, "lvrender", "render", "clusters/north", "-o", "rendered/north")
		commit, app := publish(t, "north"), appOf("north")
		app.awaitWaiting(t, unconfirmed)
		app.do(t, "confirm-deletion")
		app.awaitSynced(t, commit)
		east.expectVolumes(t, "disks")
		// The controller takes this request off again once it has made a whole pass.
		must(t, a.ask(t, "applicationsets", "local-storage", "application-set-refresh", "true"))
		pace.Until(t, "the ApplicationSet is refreshed", func() error {
			if notes := a.kubectl(t, "get", "applicationset/local-storage", "-o", "jsonpath={.metadata.annotations}"); strings.Contains(notes, "application-set-refresh") {
				return errors.New(notes)
			}
			return nil
		})
		if a.kubectl(t, "get", "application", app.name, "-o", `jsonpath={.metadata.annotations.argocd\.argoproj\.io/deletion-approved}`) == "" {
			t.Error("the ApplicationSet has removed the confirmation")
		}
	})
}
