// Package apitype describes the built-in kinds by their k8s.io/api structs, so
// that a stage can treat a node by its type without decoding it. Decoding would
// lose every field that is newer than the library.
package apitype

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/lvrender/lvrender/schemas/krm"
)

var kinds = map[string]reflect.Type{
	"apps/v1 DaemonSet":              reflect.TypeFor[appsv1.DaemonSet](),
	"apps/v1 Deployment":             reflect.TypeFor[appsv1.Deployment](),
	"apps/v1 StatefulSet":            reflect.TypeFor[appsv1.StatefulSet](),
	"batch/v1 CronJob":               reflect.TypeFor[batchv1.CronJob](),
	"batch/v1 Job":                   reflect.TypeFor[batchv1.Job](),
	"v1 ConfigMap":                   reflect.TypeFor[corev1.ConfigMap](),
	"v1 Service":                     reflect.TypeFor[corev1.Service](),
	"v1 ServiceAccount":              reflect.TypeFor[corev1.ServiceAccount](),
	"storage.k8s.io/v1 StorageClass": reflect.TypeFor[storagev1.StorageClass](),

	"rbac.authorization.k8s.io/v1 ClusterRole":        reflect.TypeFor[rbacv1.ClusterRole](),
	"rbac.authorization.k8s.io/v1 ClusterRoleBinding": reflect.TypeFor[rbacv1.ClusterRoleBinding](),
	"rbac.authorization.k8s.io/v1 Role":               reflect.TypeFor[rbacv1.Role](),
	"rbac.authorization.k8s.io/v1 RoleBinding":        reflect.TypeFor[rbacv1.RoleBinding](),
}

// The types whose JSON form is a scalar although Go's is not.
var (
	Quantity    = reflect.TypeFor[resource.Quantity]()
	IntOrString = reflect.TypeFor[intstr.IntOrString]()
	Bytes       = reflect.TypeFor[[]byte]()
)

// Name returns an object's apiVersion and kind, as in "apps/v1 DaemonSet".
func Name(object *yaml.RNode) string {
	return krm.Text(object.YNode(), "apiVersion") + " " + krm.Text(object.YNode(), "kind")
}

// Of returns the struct of an object's kind, or nil when the kind is not covered.
func Of(object *yaml.RNode) reflect.Type { return kinds[Name(object)] }

// Field is one key of a struct's JSON form.
type Field struct {
	Name string
	// Type is the field's type, without its pointer.
	Type reflect.Type
	// Pointer fields tell a zero from no value, so the server keeps their zeros.
	Pointer bool
	// Printed fields are in the server's answer even when they were left out.
	Printed bool
}

// Fields is the keys of a struct, those of its inlined structs among them.
type Fields struct {
	// All has the order of the declaration.
	All    []Field
	ByName map[string]Field
}

var described sync.Map

// FieldsOf returns the keys of a struct, or nil for a type that JSON does not
// show field by field.
func FieldsOf(t reflect.Type) *Fields {
	if t.Kind() != reflect.Struct {
		return nil
	}
	if known, ok := described.Load(t); ok {
		return known.(*Fields)
	}
	var fields *Fields
	if !reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		fields = &Fields{ByName: map[string]Field{}}
		fields.add(t)
	}
	described.Store(t, fields)
	return fields
}

func (f *Fields) add(t reflect.Type) {
	for member := range t.Fields() {
		name, options, _ := strings.Cut(member.Tag.Get("json"), ",")
		if member.Anonymous && name == "" {
			f.add(member.Type)
			continue
		}
		field := Field{Name: name, Type: member.Type, Pointer: member.Type.Kind() == reflect.Pointer}
		if field.Pointer {
			field.Type = member.Type.Elem()
		} else if !strings.Contains(options, "omitzero") {
			// omitempty has no effect on a struct.
			field.Printed = field.Type.Kind() == reflect.Struct || !strings.Contains(options, "omitempty")
		}
		f.All = append(f.All, field)
		f.ByName[name] = field
	}
}
