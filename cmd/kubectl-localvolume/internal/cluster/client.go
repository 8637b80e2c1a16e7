// Package cluster reads what a cluster knows about local storage, and makes
// writes that cannot overwrite a concurrent change.
package cluster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

// Object is an object with every field that the server sent, so that writing it back loses none.
type Object = unstructured.Unstructured

// Client serves one namespace of one cluster.
type Client struct {
	Server, Namespace string

	rest   rest.Interface
	mapper meta.RESTMapper
}

// New returns a client. It makes no request.
func New(config *rest.Config, namespace string) (Client, error) {
	config = dynamic.ConfigFor(config)
	// The default of five requests a second would take an hour to retire a large set.
	config.QPS, config.Burst = 100, 200
	config.WarningHandler = rest.NoWarnings{}
	api, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return Client{}, err
	}
	client, err := rest.UnversionedRESTClientFor(config)
	return Client{config.Host, namespace, client, restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(api))}, err
}

// String names the namespace and the cluster for a plan.
func (c *Client) String() string { return "namespace " + c.Namespace + " of " + c.Server }

// In returns a client for another namespace.
func (c *Client) In(namespace string) *Client { return &Client{c.Server, namespace, c.rest, c.mapper} }

// Log returns what a pod's only container has printed.
func (c *Client) Log(ctx context.Context, pod string) (string, error) {
	result := c.rest.Get().AbsPath("/api/v1/namespaces", c.Namespace, "pods", pod, "log").Do(ctx)
	if err := result.Error(); err != nil {
		return "", fmt.Errorf("reading the log of Pod/%s: %w", pod, err)
	}
	text, err := result.Raw()
	return string(text), err
}

// For returns the API of a kind, in the client's namespace if the kind has one.
func (c *Client) For(kind Kind) dynamic.ResourceInterface {
	if kind.global {
		return dynamic.New(c.rest).Resource(kind.resource)
	}
	return dynamic.New(c.rest).Resource(kind.resource).Namespace(c.Namespace)
}

// Get returns an object, or nil if it or its kind does not exist.
func (c *Client) Get(ctx context.Context, kind Kind, name string) (*Object, error) {
	object, err := c.For(kind).Get(ctx, name, metav1.GetOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("reading %s/%s: %w", kind.Name, name, err)
	}
	return object, nil
}

// Lookup is Get for the manifest of an object of any kind.
func (c *Client) Lookup(ctx context.Context, manifest *yaml.RNode) (*Object, error) {
	id := krm.Identify(manifest)
	kind := schema.FromAPIVersionAndKind(manifest.GetApiVersion(), id.Kind)
	mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	if meta.IsNoMatchError(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("finding the API of %s: %w", id, err)
	}
	there := c.In(cmp.Or(id.Namespace, c.Namespace))
	return there.Get(ctx, Kind{Name: id.Kind, resource: mapping.Resource, global: mapping.Scope.Name() == meta.RESTScopeNameRoot}, id.Name)
}

// List returns the objects by name, read in pages. A kind that the cluster lacks has none.
func (c *Client) List(ctx context.Context, kind Kind, options metav1.ListOptions) (objects []*Object, err error) {
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return c.For(kind).List(ctx, options)
	})
	list, _, err := pages.List(ctx, options)
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("listing %s: %w", kind.resource.Resource, err)
	}
	err = meta.EachListItem(list, func(item runtime.Object) error {
		objects = append(objects, item.(*Object))
		return nil
	})
	slices.SortFunc(objects, func(a, b *Object) int { return strings.Compare(a.GetName(), b.GetName()) })
	return objects, err
}

// Text returns the string under the keys, or "".
func Text(object *Object, keys ...string) string {
	text, _, _ := unstructured.NestedString(object.Object, keys...)
	return text
}
