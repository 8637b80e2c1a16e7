package cluster

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// All is the options of a list that leaves nothing out.
var All = metav1.ListOptions{}

// Reader makes a series of reads, and keeps the first error. Each read after that
// returns nothing, so Err must be checked before anything is decided.
type Reader struct {
	Err error

	ctx    context.Context
	client *Client
}

// Reader begins a series of reads.
func (c *Client) Reader(ctx context.Context) *Reader { return &Reader{ctx: ctx, client: c} }

// Get returns those of the named objects that exist.
func (r *Reader) Get(kind Kind, names ...string) (objects []*Object) {
	for _, name := range names {
		var object *Object
		if r.Err == nil {
			object, r.Err = r.client.Get(r.ctx, kind, name)
		}
		if object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// List is the client's List.
func (r *Reader) List(kind Kind, options metav1.ListOptions) (objects []*Object) {
	if r.Err == nil {
		objects, r.Err = r.client.List(r.ctx, kind, options)
	}
	return objects
}

// GetAs returns an object as an API struct, or nil if it does not exist.
func GetAs[T any](r *Reader, kind Kind, name string) *T {
	if found := r.Get(kind, name); len(found) > 0 {
		return As[T](r, found[0])
	}
	return nil
}

// ListAs is List for API structs.
func ListAs[T any](r *Reader, kind Kind, options metav1.ListOptions) (typed []*T) {
	for _, object := range r.List(kind, options) {
		typed = append(typed, As[T](r, object))
	}
	return typed
}

// As returns an object as an API struct.
func As[T any](r *Reader, object *Object) *T {
	typed := new(T)
	r.decode(object, typed)
	return typed
}

func (r *Reader) decode(object *Object, typed any) {
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, typed); err != nil && r.Err == nil {
		r.Err = fmt.Errorf("reading %s: %w", Title(object), err)
	}
}
