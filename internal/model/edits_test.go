package model_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/model"
)

// edited returns what some edits, one after the other, make of a request's headers.
func edited(all ...*model.HeaderEdits) map[string][]string {
	headers := map[string][]string{"a": {"sent"}, "b": {"sent"}}
	for _, edits := range all {
		if edits == nil {
			continue
		}
		for _, name := range edits.Remove {
			delete(headers, strings.ToLower(name))
		}
		for _, h := range edits.Set {
			headers[strings.ToLower(h.Name)] = []string{h.Value}
		}
		for _, h := range edits.Add {
			headers[strings.ToLower(h.Name)] = append(headers[strings.ToLower(h.Name)], h.Value)
		}
	}
	return headers
}

func TestEditsInTurnDoWhatBothWould(t *testing.T) {
	name := rapid.SampledFrom([]string{"a", "A", "b", "c"})
	headers := rapid.SliceOfN(rapid.Custom(func(rt *rapid.T) model.Header {
		return model.Header{Name: name.Draw(rt, "name"), Value: rapid.StringMatching("[x-z]").Draw(rt, "value")}
	}), 0, 3)
	edits := rapid.Ptr(rapid.Custom(func(rt *rapid.T) model.HeaderEdits {
		return model.HeaderEdits{Set: headers.Draw(rt, "set"), Add: headers.Draw(rt, "add"), Remove: rapid.SliceOfN(name, 0, 2).Draw(rt, "remove")}
	}), true)
	rapid.Check(t, func(rt *rapid.T) {
		first, then := edits.Draw(rt, "first"), edits.Draw(rt, "then")
		want, alone := edited(first, then), edited(first)
		if diff := cmp.Diff(want, edited(model.InTurn(first, then))); diff != "" {
			rt.Errorf("(-want +got)\n%s", diff)
		}
		if !cmp.Equal(alone, edited(first)) {
			rt.Error("the first edits, which other backends share, have changed")
		}
	})
}
