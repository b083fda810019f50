package frontend

import (
	"strings"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/xdstest"
)

func TestEveryTypeCountsTowardsAFleetsLimit(t *testing.T) {
	s := xdstest.Snapshot(t, xdstest.Cluster("a", time.Second), xdstest.Endpoints("a"), xdstest.TCPListener("l", 80, "a"))
	if fault := checkPublishable(s, 3); fault.Exists() {
		t.Errorf("at the limit: %v", fault)
	}
	if fault := checkPublishable(s, 2); fault.Reason != "ResourceLimitExceeded" || !strings.Contains(fault.Message, "3 resources, over the limit of 2") {
		t.Errorf("past the limit: %v", fault)
	}
}
