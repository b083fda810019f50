package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

const (
	absent      = "-"
	shortDigits = 12
)

// Table returns the report for a person: the fleets, and then their proxies.
func (r Report) Table() string {
	fleets := [][]string{{"FLEET", "VERSION", "HASH", "PROXIES"}}
	if r.Source == FromObjects {
		fleets[0] = append(fleets[0], "PROGRAMMED")
	}
	proxies := [][]string{{"FLEET", "PROXY", "REPLICA", "ENVOY", "STATE", "MESSAGE"}}
	var footnote string
	for _, f := range r.Fleets {
		fleets = append(fleets, f.row())
		for _, p := range f.Proxies {
			if proxies = append(proxies, p.row(f.ID)); p.Unsupported {
				footnote = "\nThis Pennant supports Envoy " + Printable(r.SupportedEnvoy) + ".\n"
			}
		}
	}
	if len(proxies) == 1 {
		return align(fleets)
	}
	return align(fleets) + "\n" + align(proxies) + footnote
}

func (f Fleet) row() []string {
	row := []string{f.ID, absent, cmp.Or(f.Hash[:min(len(f.Hash), shortDigits)], absent), f.tally()}
	if f.Version != 0 {
		row[1] = strconv.FormatInt(f.Version, 10)
	}
	switch c := f.Programmed; {
	case c == nil:
		return row
	case c.Status == "True":
		return append(row, c.Status)
	default:
		return append(row, fmt.Sprintf("%s (%s): %s", c.Status, c.Reason, c.Message))
	}
}

func (f Fleet) tally() string {
	counts := map[State]int{}
	for _, p := range f.Proxies {
		counts[p.State]++
	}
	var parts []string
	for _, state := range []State{Synced, Pending, Rejected} {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[state], state))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), strconv.Itoa(f.ConnectedProxies))
}

func (p Proxy) row(fleet string) []string {
	replica, version := cmp.Or(p.Replica, absent), cmp.Or(p.EnvoyVersion, absent)
	if p.Relay {
		replica += " (relay)"
	}
	if p.Unsupported {
		version += " (unsupported)"
	}
	return []string{fleet, cmp.Or(p.Node, absent), replica, version, string(p.State), p.Message}
}

func align(rows [][]string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		row = slices.Clone(row)
		for i, cell := range row {
			row[i] = Printable(cell)
		}
		_, _ = fmt.Fprintln(w, strings.Join(row, "\t")) // a Builder takes everything
	}
	_ = w.Flush()
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

// Printable returns text as one line that cannot steer a terminal. Proxies, relays and tenants choose much of what is shown.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
