// Package crds reads the generated CustomResourceDefinitions.
package crds

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/deploy"
)

// folder has one YAML document for each CRD, named <group>_<plural>.yaml.
const folder = "chart/definitions"

// List returns the CRDs of the given API groups, or all when none is given,
// ordered by group and then by name. The caller owns the result.
func List(groups ...string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	documents, err := read(groups)
	if err != nil {
		return nil, err
	}
	definitions := make([]*apiextensionsv1.CustomResourceDefinition, len(documents))
	for i, document := range documents {
		if err := yaml.UnmarshalStrict(document, &definitions[i]); err != nil {
			return nil, fmt.Errorf("decode an embedded CRD: %w", err)
		}
	}
	return definitions, nil
}

// Write prints what List returns as a YAML stream, for kubectl apply.
func Write(w io.Writer, groups ...string) error {
	documents, err := read(groups)
	if err != nil {
		return err
	}
	// controller-gen starts each file with a document separator.
	_, err = w.Write(bytes.Join(documents, nil))
	return err
}

func read(groups []string) ([][]byte, error) {
	entries, err := deploy.Files.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var documents [][]byte
	for _, entry := range entries {
		group, _, _ := strings.Cut(entry.Name(), "_")
		if len(groups) > 0 && !slices.Contains(groups, group) {
			continue
		}
		document, err := deploy.Files.ReadFile(path.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
	return documents, nil
}
