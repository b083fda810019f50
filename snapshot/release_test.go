package snapshot_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/pennant/pennant/snapshot"
)

// Each line of the file has a Hash, a ConfigHash and the difference that leads to
// them from the line before: a composed table and listener, and then an edit of both.
//
// A failure means that this code and earlier releases no longer agree on hashes
// or differences. In an upgrade, relays would refuse every update and go on
// serving old endpoints. Do not regenerate the file: undo the change, or give it
// a new version of the relays' protocol and go on speaking this one.
func TestDifferencesOfEarlierReleasesStillFit(t *testing.T) {
	var s *snapshot.Snapshot
	for line := range strings.Lines(string(checked(os.ReadFile("testdata/differences.txt")))) {
		var hash, config string
		var difference []byte
		checked(fmt.Sscanf(line, "%s %s %x", &hash, &config, &difference))
		next, err := s.Patch(difference)
		if err != nil {
			t.Fatal(err)
		}
		if next.Hash().String() != hash || next.ConfigHash().String() != config {
			t.Errorf("the hashes are %s and %s, want %s and %s", next.Hash(), next.ConfigHash(), hash, config)
		}
		if got := s.Difference(next); !bytes.Equal(got, difference) {
			t.Errorf("the difference is now\n%x, and was\n%x", got, difference)
		}
		s = next
	}
	if s.Get(snapshot.Ref{Type: snapshot.Route, Name: "r"}) == nil {
		t.Error("the composed table is missing")
	}
}
