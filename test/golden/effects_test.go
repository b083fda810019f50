package golden_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// The parts that have a digest, beside whole resources.
const (
	listenerBase = "listener-base" // a listener less its filter chains
	filterChain  = "filter-chain"
	bootstrap    = "bootstrap"
	podTemplate  = "pod-template"
)

const rolls = "ROLLS the Pods of all such fleets at once"

// effectOf says what a change or removal of each part does to a running fleet.
var effectOf = map[string]string{
	listenerBase: "DRAINS every connection of a listener",
	filterChain:  "DRAINS the connections of a filter chain",
	bootstrap:    rolls,
	podTemplate:  rolls,
	"listener":   "sends a listener again",
	"cluster":    "drains no listener, but renews the connections to backends",
}

const harmless = "drains no listener and rolls no Pod"

// effects compares the digests of two golden files.
func effects(before, after string) (lines []string) {
	old, now := digests(before), digests(after)
	for _, item := range slices.Sorted(maps.Keys(old)) {
		if old[item] != now[item] {
			lines = append(lines, cmp.Or(effectOf[strings.Fields(item)[1]], harmless)+": "+item)
		}
	}
	for _, item := range slices.Sorted(maps.Keys(now)) {
		if old[item] == "" {
			lines = append(lines, "adds "+item)
		}
	}
	if len(lines) == 0 {
		return []string{harmless + ": only the rendering differs"}
	}
	slices.Sort(lines)
	return lines
}

// digests reads the lines "DIGEST FLEET PART NAME" that come before the rendering.
func digests(file string) map[string]string {
	found := map[string]string{}
	head, _, _ := strings.Cut(file, "---\n")
	for line := range strings.Lines(head) {
		if digest, item, _ := strings.Cut(strings.TrimSpace(line), " "); len(strings.Fields(item)) >= 2 {
			found[item] = digest
		}
	}
	return found
}
