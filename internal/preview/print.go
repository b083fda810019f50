package preview

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/internal/inspect"
)

const contextLines = 3

// Print writes a unified diff of each resource, and all else on lines that start with "#".
func Print(w io.Writer, fleets []Fleet) error {
	if len(fleets) == 0 {
		return nil
	}
	out := bufio.NewWriter(w) // Flush reports any error
	draining := 0
	for _, f := range fleets {
		if f.Drains() {
			draining++
		}
		comment(out, "fleet %s: %s%s", f.ID, f.Action, versions(f))
		for _, change := range f.Changes {
			if err := printChange(out, f.ID, change); err != nil {
				return fmt.Errorf("%s of %s: %w", change.Name, f.ID, err)
			}
		}
		_ = out.WriteByte('\n')
	}
	comment(out, "fleets that change: %d; of those, with connections that drain: %d", len(fleets), draining)
	return out.Flush()
}

// comment keeps a name from starting a line of its own.
func comment(out *bufio.Writer, format string, args ...any) {
	_, _ = out.WriteString("# " + inspect.Printable(fmt.Sprintf(format, args...)) + "\n")
}

func versions(f Fleet) string {
	if f.Before == f.After {
		return ""
	}
	return fmt.Sprintf("; snapshot %s -> %s", cmp.Or(f.Before, "none"), cmp.Or(f.After, "none"))
}

func printChange(out *bufio.Writer, fleet string, c Change) error {
	switch {
	case c.Drains:
		comment(out, "%s: %s; DRAINS %s", c.Name, c.Action, c.Description)
	case c.Description != "":
		comment(out, "%s: %s; %s", c.Name, c.Action, c.Description)
	default:
		comment(out, "%s: %s", c.Name, c.Action)
	}
	if c.Before != nil && bytes.Equal(c.Before, c.After) {
		comment(out, "the difference is in a redacted value")
		return nil
	}
	before, err := lines(c.Before)
	if err != nil {
		return err
	}
	after, err := lines(c.After)
	if err != nil {
		return err
	}
	path := inspect.Printable(fleet + "/" + c.Name)
	return difflib.WriteUnifiedDiff(out, difflib.UnifiedDiff{
		A: before, FromFile: "live/" + path, B: after, ToFile: "merged/" + path, Context: contextLines,
	})
}

func lines(resource json.RawMessage) ([]string, error) {
	if resource == nil {
		return nil, nil
	}
	text, err := yaml.JSONToYAML(resource)
	return slices.Collect(strings.Lines(string(text))), err
}
