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
)

// route is one way from the input to the cluster.
type route struct {
	name, application string
	// deliver pushes the input, and returns the commit that the Application is to sync.
	deliver func(*testing.T) string
}

// testRoutes takes one cluster through every route, with the Applications as they are shipped.
func testRoutes(t *testing.T, a *argoCD) {
	r, s, app := a.newRepository(t, "routes", "argocd"), site{a.hub, namespace, "postgres"}, application{a, "local-storage"}
	// Only the hydrator needs this file. With it, the plugin would serve the other routes unasked.
	const choice = "storage/.argocd-source.yaml"
	shipped := read(t, r.dir, choice)
	must(t, os.Remove(filepath.Join(r.dir, choice)))
	byKustomize := r.manifest(t, "application.yaml", "path: rendered", "path: storage")
	byPlugin := r.manifest(t, "application-with-plugin.yaml")

	a.hub.Apply(t, r.manifest(t, "application.yaml"))
	app.awaitSynced(t, r.push(t))
	s.expect(t, "storageclass/local-postgres", "{.reclaimPolicy}", "Retain")
	a.setBuildOptions(t, "--enable-alpha-plugins --enable-exec")
	for _, route := range []route{
		{"rendered", r.manifest(t, "application.yaml"), r.publish},
		{"plugin", byPlugin, r.push},
		{"kustomize", byKustomize, r.push},
		{"hydrator", r.manifest(t, "application-with-hydrator.yaml"), func(t *testing.T) string {
			r.write(t, choice, shipped)
			return app.hydrate(t, r.push(t))
		}},
	} {
		step(t, route.name, func(t *testing.T) {
			unchanged := s.watch(t, r, "rendered", "resourceVersion")
			a.hub.Apply(t, route.application)
			permute(t, r)
			app.awaitSynced(t, route.deliver(t))
			app.sync(t)
			unchanged(t)
			if live, err := app.state(t); err != nil || len(live.Metadata.Finalizers) > 0 {
				t.Errorf("deleting the Application would delete the storage: %v (%v)", live.Metadata.Finalizers, err)
			}

			r.addDisk(t, "wwn-"+route.name)
			app.awaitSynced(t, route.deliver(t))
			if paths := s.kubectl(t, "get", "localvolume/postgres", "-o", "jsonpath={..devicePaths}"); !strings.Contains(paths, "wwn-"+route.name) {
				t.Errorf("the new disk has not reached the cluster: %s", paths)
			}
		})
	}

	a.setBuildOptions(t, "--enable-alpha-plugins")
	must(t, os.Remove(filepath.Join(r.dir, choice)))
	unchanged := s.watch(t, r, "rendered", "resourceVersion")
	step(t, "input with an error syncs nothing", func(t *testing.T) {
		a.hub.Apply(t, byPlugin)
		r.push(t)
		r.write(t, "storage/volumes.yaml", "")
		r.push(t)
		app.awaitCondition(t, "ComparisonError", "[nothing-to-render]")
		app.awaitSynced(t, r.revert(t))
		unchanged(t)
	})
	step(t, "the guard stops a build that skips lvrender", func(t *testing.T) {
		a.hub.Apply(t, byKustomize)
		app.awaitCondition(t, "ComparisonError", "local-provisioner")
		unchanged(t)
	})
	step(t, "without the guard the diskmaker is pruned", func(t *testing.T) {
		r.edit(t, "storage/kustomization.yaml", "- guard.yaml\n", "")
		r.push(t)
		pace.Until(t, "the diskmaker is gone", func() error {
			if found := s.kubectl(t, "get", "daemonsets", "-o", "name"); found != "" {
				return errors.Join(errors.New(found), a.ask(t, "applications", app.name, "refresh", "normal"))
			}
			return nil
		})
	})
	step(t, "the Namespace and the CRDs stay", func(t *testing.T) {
		app.await(t, "has pruned all that it may", func(s state) bool {
			return s.Status.Sync.Status == "OutOfSync" && slices.Equal(s.leftOver(), []string{"Namespace/" + namespace})
		})
		s.expect(t, "namespace/"+namespace, "{.status.phase}", "Active")
		s.expectVolumes(t, "postgres")
	})
}

// permute reverses the order of the input's files, nodes and disks.
func permute(t *testing.T, r repository) {
	t.Helper()
	for file, pair := range map[string][2]string{
		"storage/kustomization.yaml": {"- classes.yaml\n- volumes.yaml", "- volumes.yaml\n- classes.yaml"},
		"storage/volumes.yaml":       {"[db-0, db-1]", "[db-1, db-0]"},
	} {
		r.write(t, file, strings.NewReplacer(pair[0], pair[1], pair[1], pair[0]).Replace(read(t, r.dir, file)))
	}
	const key = "devicePaths:\n"
	head, paths, _ := strings.Cut(read(t, r.dir, "storage/volumes.yaml"), key)
	lines := slices.Collect(strings.Lines(paths))
	slices.Reverse(lines)
	r.write(t, "storage/volumes.yaml", head+key+strings.Join(lines, ""))
}

// hydrate returns the commit that the Source Hydrator makes of a commit of the input.
func (app application) hydrate(t *testing.T, input string) (output string) {
	t.Helper()
	pace.Until(t, input+" is hydrated", func() error {
		s, err := app.state(t)
		must(t, err)
		operation := s.Status.SourceHydrator.CurrentOperation
		if output = operation.HydratedSHA; operation.Phase == "Hydrated" && operation.DrySHA == input {
			return nil
		}
		if operation.Phase != "Hydrating" {
			must(t, app.ask(t, "applications", app.name, "hydrate", "normal"))
		}
		return fmt.Errorf("the hydrator is at %+v", operation)
	})
	return output
}
