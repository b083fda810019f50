package model_test

import (
	"slices"
	"testing"

	"github.com/pennant/pennant/internal/model"
)

func TestTwoHostsShareTheNarrowerOrNothing(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"a.example.com", "a.example.com", "a.example.com"},
		{"*", "*", "*"},
		{"*", "a.example.com", "a.example.com"},
		{"*", "*.com", "*.com"},
		{"*.example.com", "a.example.com", "a.example.com"},
		{"*.example.com", "a.b.example.com", "a.b.example.com"},
		{"*.example.com", "*.b.example.com", "*.b.example.com"},
		{"*.example.com", "example.com", ""},
		{"*.example.com", "notexample.com", ""},
		{"*.example.com", "*.example.org", ""},
		{"example.com", "a.example.com", ""},
	} {
		for _, pair := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			if got, shared := model.Narrower(pair[0], pair[1]); shared != (c.want != "") || shared && got != c.want {
				t.Errorf("%v: got %q and %v, want %q", pair, got, shared, c.want)
			}
			if got, want := model.Covers(pair[0], pair[1]), pair[1] == c.want; got != want {
				t.Errorf("%s covers %s: got %v", pair[0], pair[1], got)
			}
		}
	}
}

func TestCoveringGoesFromAHostToEveryHost(t *testing.T) {
	for _, want := range [][]string{
		{"a.example.com", "*.example.com", "*.com", "*"},
		{"*.example.com", "*.com", "*"},
		{"localhost", "*"},
		{"*"},
	} {
		if got := slices.Collect(model.Covering(want[0])); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
