// Command generator writes the CRDs and JSON Schemas from the Go types.
// "go generate ./schemas" runs it.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/kio"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"

	"github.com/lvrender/lvrender/schemas"
	"github.com/lvrender/lvrender/schemas/krm"
)

const controllerGen = "sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0"

func main() {
	crds, err := definitions()
	if err == nil {
		err = errors.Join(writeCRDs(crds), writeJSONSchemas(crds))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// definitions returns a CRD for each kind, the configs among them.
func definitions() ([]*kyaml.RNode, error) {
	command := exec.Command("go", "run", controllerGen, "crd", "paths=.", "paths=./internal/crd/...", "output:stdout")
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("controller-gen: %w", err)
	}
	crds, err := kio.FromBytes(output)
	if err != nil {
		return nil, err
	}
	// Package schemas has the configs, but also three kinds that package crd declares with their status.
	crds = slices.DeleteFunc(crds, func(crd *kyaml.RNode) bool {
		return strings.HasPrefix(crd.GetName(), "localvolume") && strings.HasSuffix(crd.GetName(), schemas.ConfigGroup)
	})
	for _, crd := range crds {
		// A config's schema is for editors, where a field without a description does no harm.
		if err := describe(rootSchema(crd), ""); err != nil && krm.Text(crd.YNode(), "spec", "group") == schemas.StorageGroup {
			return nil, fmt.Errorf("%s: %w", crd.GetName(), err)
		}
	}
	return crds, nil
}

func onlyVersion(crd *kyaml.RNode) *kyaml.Node {
	return krm.Get(crd.YNode(), "spec", "versions").Content[0]
}

func rootSchema(crd *kyaml.RNode) *kyaml.Node {
	return krm.Get(onlyVersion(crd), "schema", "openAPIV3Schema")
}

// writeCRDs leaves out the generator's version, which would change with every library.
func writeCRDs(crds []*kyaml.RNode) error {
	out := bytes.NewBufferString("# Generated from the Go types by \"make generate\". Do not edit.\n")
	for _, crd := range crds {
		if krm.Text(crd.YNode(), "spec", "group") != schemas.StorageGroup {
			continue
		}
		krm.Delete(crd.YNode(), "metadata", "annotations")
		text, err := yaml.Marshal(crd)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "---\n%s", text)
	}
	return os.WriteFile("crds.yaml", out.Bytes(), 0o644)
}
