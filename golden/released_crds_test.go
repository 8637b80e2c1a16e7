package golden

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/render/output"
)

// notAdded returns the places at which now differs from was by more than an
// addition. An addition is a description, a new property or a new printer
// column. Any other new key, such as required, enum or default, would refuse or
// alter objects that the released CRD stored as they were.
func notAdded(path string, was, now any) (faults []string) {
	oldFields, wasMap := was.(map[string]any)
	newFields, isMap := now.(map[string]any)
	oldItems, wasList := was.([]any)
	newItems, isList := now.([]any)
	switch {
	case wasMap && isMap:
		for key, value := range oldFields {
			faults = append(faults, notAdded(path+"."+key, value, newFields[key])...)
		}
		for key := range newFields {
			_, existed := oldFields[key]
			if !existed && key != "description" && key != "additionalPrinterColumns" && !strings.HasSuffix(path, ".properties") {
				faults = append(faults, path+"."+key)
			}
		}
	case wasList && isList && (len(newItems) == len(oldItems) || len(newItems) > len(oldItems) && strings.HasSuffix(path, ".additionalPrinterColumns")):
		for i, item := range oldItems {
			faults = append(faults, notAdded(fmt.Sprintf("%s[%d]", path, i), item, newItems[i])...)
		}
	case !reflect.DeepEqual(was, now):
		faults = append(faults, path)
	}
	return faults
}

func specOf(t *testing.T, document []byte) any {
	var object struct{ Spec any }
	check(t, yaml.Unmarshal(document, &object))
	return object.Spec
}

func TestTheCRDsChangeByAdditionOnly(t *testing.T) {
	files, err := output.Files(result(t, nil, firstRelease.inputWith(t, newDefaults)).Objects)
	check(t, err)
	paths, err := filepath.Glob(filepath.Join(firstRelease.output, "customresourcedefinition_*"))
	if err != nil || len(paths) != 5 {
		t.Fatalf("the release had five CRDs, not %v: %v", paths, err)
	}
	for _, path := range paths {
		for _, field := range notAdded("spec", specOf(t, read(t, path)), specOf(t, files[filepath.Base(path)])) {
			t.Errorf("%s: %s is removed, changed or newly restricted", filepath.Base(path), field)
		}
	}
}

func TestWhatCountsAsAnAddition(t *testing.T) {
	const was = `spec: {required: [a], properties: {a: {type: string}}}`
	for now, addition := range map[string]bool{
		`spec: {required: [a], properties: {a: {type: string, description: A.}}}`:    true,
		`spec: {required: [a], properties: {a: {type: string}, b: {type: integer}}}`: true,
		`spec: {required: [a], properties: {}}`:                                      false,
		`spec: {required: [a], properties: {a: {type: integer}}}`:                    false,
		`spec: {required: [a], properties: {a: {type: string, default: x}}}`:         false,
		`spec: {required: [a, b], properties: {a: {type: string}, b: {}}}`:           false,
	} {
		if faults := notAdded("spec", specOf(t, []byte(was)), specOf(t, []byte(now))); (len(faults) == 0) != addition {
			t.Errorf("%s: got the faults %v", now, faults)
		}
	}
}
