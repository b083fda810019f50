// Package crds reads the generated CustomResourceDefinitions.
package crds

import (
	"bytes"
	"embed"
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
	return list(deploy.Files, folder, groups)
}

func list(files embed.FS, folder string, groups []string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	documents, err := read(files, folder, groups)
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
func Write(w io.Writer, groups ...string) error { return write(w, deploy.Files, folder, groups) }

func write(w io.Writer, files embed.FS, folder string, groups []string) error {
	documents, err := read(files, folder, groups)
	for i := 0; err == nil && i < len(documents); i++ {
		_, err = fmt.Fprintf(w, "---\n%s", bytes.TrimPrefix(documents[i], []byte("---\n")))
	}
	return err
}

func read(files embed.FS, folder string, groups []string) ([][]byte, error) {
	entries, err := files.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var documents [][]byte
	for _, entry := range entries {
		group, _, _ := strings.Cut(entry.Name(), "_")
		if len(groups) > 0 && !slices.Contains(groups, group) {
			continue
		}
		document, err := files.ReadFile(path.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
	return documents, nil
}
