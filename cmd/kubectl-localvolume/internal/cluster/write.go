package cluster

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

// FieldManager is the name under which the plugin writes.
const FieldManager = "kubectl-localvolume"

// ErrGone means that an object has been deleted, or replaced by another of its name.
var ErrGone = errors.New("it no longer exists")

// Guarded hands write the current state of an object, and does so again after
// each conflict. So write decides on the very version that it overwrites.
func (c *Client) Guarded(ctx context.Context, kind Kind, seen metav1.Object, write func(current *Object) error) error {
	attempts := wait.Backoff{Steps: 10, Duration: 10 * time.Millisecond, Factor: 1.5, Jitter: 0.1}
	err := retry.RetryOnConflict(attempts, func() error {
		current, err := c.For(kind).Get(ctx, seen.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		if current.GetUID() != seen.GetUID() {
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

// Edit is Guarded for a change to the object. It writes only if something has changed.
func (c *Client) Edit(ctx context.Context, kind Kind, seen metav1.Object, change func(current *Object) error) error {
	return c.Guarded(ctx, kind, seen, func(current *Object) error {
		before := current.DeepCopy()
		if err := change(current); err != nil || reflect.DeepEqual(before, current) {
			return err
		}
		return c.Update(ctx, kind, current)
	})
}

// Update writes an object, unless it has changed since it was read.
func (c *Client) Update(ctx context.Context, kind Kind, object *Object) error {
	_, err := c.For(kind).Update(ctx, object, metav1.UpdateOptions{FieldManager: FieldManager})
	return err
}

// Delete deletes an object, unless it has changed since it was read, or is being deleted already.
func (c *Client) Delete(ctx context.Context, kind Kind, object *Object) error {
	if object.GetDeletionTimestamp() != nil {
		return nil
	}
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

// Fields returns the content of an Object for a pointer to an API struct, which always converts.
func Fields(typed any) map[string]any {
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	return fields
}
