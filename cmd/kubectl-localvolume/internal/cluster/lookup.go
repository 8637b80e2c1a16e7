package cluster

import (
	"cmp"
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/restmapper"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// Lookup returns a function that gets the stored object of a manifest of any kind, or nil if it or its kind does not exist.
func (c *Client) Lookup(ctx context.Context) (func(manifest *yaml.RNode) (*Object, error), error) {
	api, err := discovery.NewDiscoveryClientForConfig(c.config)
	if err != nil {
		return nil, err
	}
	mapper := restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(api))
	return func(manifest *yaml.RNode) (*Object, error) {
		id := krm.Identify(manifest)
		kind := schema.FromAPIVersionAndKind(manifest.GetApiVersion(), id.Kind)
		mapping, err := mapper.RESTMapping(kind.GroupKind(), kind.Version)
		if meta.IsNoMatchError(err) {
			return nil, nil
		} else if err != nil {
			return nil, fmt.Errorf("finding the API of %s: %w", id, err)
		}
		there := c.In(cmp.Or(id.Namespace, c.Namespace))
		return there.Get(ctx, Kind{Name: id.Kind, resource: mapping.Resource, global: mapping.Scope.Name() == meta.RESTScopeNameRoot}, id.Name)
	}, nil
}
