//go:build argo

package delivery

import (
	"errors"
	"strings"
	"testing"
)

const unconfirmed = "Waiting for pruning confirmation"

// scratchVolume is a second volume, like that of examples/argocd.
func scratchVolume(t *testing.T, r repository) string {
	t.Helper()
	return "---\n" + replaced(t, read(t, r.dir, "storage/volumes.yaml"), "postgres", "scratch", "c0a00", "c0b00")
}

// testRemoval holds "Pruning and deletion" in docs/argocd.md to what Argo CD does.
func testRemoval(t *testing.T, a *argoCD) {
	r, s := a.newRepository(t, "removal", "argocd"), a.newSite(t, "removal")
	one := read(t, r.dir, "storage/volumes.yaml")
	r.write(t, "storage/volumes.yaml", one+scratchVolume(t, r))
	app := a.deploy(t, r, "removal", "removal")
	app.awaitSynced(t, r.publish(t))
	scratchUID := func(t *testing.T) string {
		return s.kubectl(t, "get", "localvolume/scratch", "--ignore-not-found", "-o", "jsonpath={.metadata.uid}")
	}
	remove := func(t *testing.T) string {
		r.write(t, "storage/volumes.yaml", one)
		commit := r.publish(t)
		app.awaitWaiting(t, unconfirmed)
		s.expectVolumes(t, "postgres scratch")
		return commit
	}
	revert := func(t *testing.T) string {
		commit := r.revert(t)
		app.await(t, "has seen the revert, and still waits", func(s state) bool { return s.Status.Sync.Revision == commit && s.waits(unconfirmed) })
		return commit
	}

	step(t, "a revert and then terminate-op keep the volume", func(t *testing.T) {
		unchanged := s.watch(t, r, "rendered", "uid")
		remove(t)
		commit := revert(t)
		app.terminate(t)
		app.awaitSynced(t, commit)
		unchanged(t)
	})
	step(t, "a confirmation after a revert deletes it", func(t *testing.T) {
		before := scratchUID(t)
		remove(t)
		commit := revert(t)
		app.do(t, "confirm-deletion")
		app.await(t, "has deleted the volume and made it again", func(state) bool {
			now := scratchUID(t)
			return now != "" && now != before
		})
		app.awaitSynced(t, commit)
	})
	var commit string
	step(t, "a confirmed removal deletes only that volume", func(t *testing.T) {
		commit = remove(t)
		unchanged := s.watch(t, r, "rendered", "uid")
		app.terminate(t)
		app.do(t, "sync", "--prune", "--async")
		app.awaitWaiting(t, unconfirmed)
		app.do(t, "confirm-deletion")
		app.awaitSynced(t, commit)
		s.expectVolumes(t, "postgres")
		unchanged(t)
	})

	unchanged := s.watch(t, r, "rendered", "uid")
	step(t, "a renamed Application takes the storage over", func(t *testing.T) {
		a.kubectl(t, "delete", "application", app.name)
		app = a.deploy(t, r, "renamed", "removal")
		s.takeOver(t, app, commit)
		unchanged(t)
	})
	step(t, "a cascading deletion is held, and can be called off", func(t *testing.T) {
		app.do(t, "delete", "--yes")
		// Argo CD says only in its log that it has come to the volume, and will not go on.
		pace.Until(t, "the deletion is held", func() error {
			for line := range strings.Lines(a.hub.Log("application-controller")) {
				if strings.Contains(line, "requires manual confirmation to delete") && strings.Contains(line, app.name) {
					return nil
				}
			}
			return errors.New("the controller has not said so")
		})
		unchanged(t)
		a.kubectl(t, "patch", "application", app.name, "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
		app.awaitGone(t)
		a.deploy(t, r, app.name, "removal").awaitSynced(t, commit)
		unchanged(t)
	})
}
