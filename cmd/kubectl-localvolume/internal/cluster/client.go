// Package cluster reads what a cluster knows about local storage, and makes
// writes that cannot overwrite a concurrent change.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/pager"
	"k8s.io/client-go/util/retry"
)

// FieldManager is the name under which the plugin writes.
const FieldManager = "kubectl-localvolume"

// Object is an object with every field that the server sent, so that writing it back loses none.
type Object = unstructured.Unstructured

// ErrGone means that an object has been deleted, or replaced by another of its name.
var ErrGone = errors.New("it no longer exists")

// Client serves one namespace of one cluster.
type Client struct {
	Server, Namespace string

	rest    rest.Interface
	dynamic dynamic.Interface
	config  *rest.Config
}

// New returns a client. It makes no request.
func New(config *rest.Config, namespace string) (*Client, error) {
	config = dynamic.ConfigFor(config)
	// The default of five requests a second would take an hour to retire a large set.
	config.QPS, config.Burst = 100, 200
	config.WarningHandler = rest.NoWarnings{}
	client, err := rest.UnversionedRESTClientFor(config)
	return &Client{Server: config.Host, Namespace: namespace, rest: client, dynamic: dynamic.New(client), config: config}, err
}

// In returns a client for another namespace.
func (c *Client) In(namespace string) *Client {
	other := *c
	other.Namespace = namespace
	return &other
}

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
		return c.dynamic.Resource(kind.resource)
	}
	return c.dynamic.Resource(kind.resource).Namespace(c.Namespace)
}

// Get returns an object, or nil if it or its kind does not exist.
func (c *Client) Get(ctx context.Context, kind Kind, name string) (*Object, error) {
	object, err := c.For(kind).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s/%s: %w", kind.Name, name, err)
	}
	return object, nil
}

// List returns the objects by name, read in pages. A kind that the cluster lacks has none.
func (c *Client) List(ctx context.Context, kind Kind, options metav1.ListOptions) ([]*Object, error) {
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return c.For(kind).List(ctx, options)
	})
	list, _, err := pages.List(ctx, options)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", kind.resource.Resource, err)
	}
	var objects []*Object
	err = meta.EachListItem(list, func(item runtime.Object) error {
		objects = append(objects, item.(*Object))
		return nil
	})
	slices.SortFunc(objects, func(a, b *Object) int { return strings.Compare(a.GetName(), b.GetName()) })
	return objects, err
}

// Guarded hands write the current state of an object, and does so again after
// each conflict. So write decides on the very version that it overwrites.
func (c *Client) Guarded(ctx context.Context, kind Kind, seen metav1.Object, write func(current *Object) error) error {
	attempts := wait.Backoff{Steps: 10, Duration: 10 * time.Millisecond, Factor: 1.5, Jitter: 0.1}
	err := retry.RetryOnConflict(attempts, func() error {
		current, err := c.Get(ctx, kind, seen.GetName())
		if err != nil {
			return err
		}
		if current == nil || current.GetUID() != seen.GetUID() {
			return ErrGone
		}
		return write(current)
	})
	if apierrors.IsNotFound(err) {
		err = ErrGone
	}
	if err != nil {
		return fmt.Errorf("%s/%s: %w", kind.Name, seen.GetName(), err)
	}
	return nil
}

// Update writes an object, unless it has changed since it was read.
func (c *Client) Update(ctx context.Context, kind Kind, object *Object) error {
	_, err := c.For(kind).Update(ctx, object, metav1.UpdateOptions{FieldManager: FieldManager})
	return err
}

// Delete deletes an object, unless it has changed since it was read.
func (c *Client) Delete(ctx context.Context, kind Kind, object *Object) error {
	return c.For(kind).Delete(ctx, object.GetName(), metav1.DeleteOptions{
		Preconditions: &metav1.Preconditions{UID: new(object.GetUID()), ResourceVersion: new(object.GetResourceVersion())},
	})
}

// UnlessGone returns err, or nil if it is ErrGone.
func UnlessGone(err error) error {
	if errors.Is(err, ErrGone) {
		return nil
	}
	return err
}

// DropFinalizer removes a finalizer, and reports whether the object had it.
func DropFinalizer(object *Object, name string) bool {
	before := object.GetFinalizers()
	i := slices.Index(before, name)
	if i >= 0 {
		object.SetFinalizers(slices.Delete(before, i, i+1))
	}
	return i >= 0
}

// As returns an object as an API struct.
func As[T any](object *Object) (*T, error) {
	typed := new(T)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, typed); err != nil {
		return nil, fmt.Errorf("reading %s/%s: %w", object.GetKind(), object.GetName(), err)
	}
	return typed, nil
}

// ListAs is List for API structs.
func ListAs[T any](ctx context.Context, c *Client, kind Kind, options metav1.ListOptions) ([]*T, error) {
	objects, err := c.List(ctx, kind, options)
	if err != nil {
		return nil, err
	}
	typed := make([]*T, len(objects))
	for i, object := range objects {
		if typed[i], err = As[T](object); err != nil {
			return nil, err
		}
	}
	return typed, nil
}
