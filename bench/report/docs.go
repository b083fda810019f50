package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// resultsFile keeps the output that the documentation shows, for benchstat.
const resultsFile = "bench/results.txt"

func writeDocs(root string, r results) error {
	files, err := render(root, r)
	if err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(root, name), []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// render returns the new content of each file, by its path under root.
func render(root string, r results) (map[string]string, error) {
	c := compare(r)
	figures, err := figures(r, c)
	if err != nil {
		return nil, err
	}
	files := map[string]string{resultsFile: r.raw, "docs/performance.svg": chart(c.charted())}
	for name, text := range map[string]string{"docs/performance.md": figures, "README.md": headline(c)} {
		old, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return nil, err
		}
		const begin, end = "<!-- figures -->", "<!-- /figures -->"
		before, rest, _ := strings.Cut(string(old), begin)
		_, after, ok := strings.Cut(rest, end)
		if !ok {
			return nil, fmt.Errorf("%s lacks %s followed by %s", name, begin, end)
		}
		files[name] = before + begin + text + end + after
	}
	return files, nil
}

func figures(r results, c comparisons) (string, error) {
	targets := [][]string{columns}
	for _, row := range rows(r) {
		if !row.measured() {
			return "", fmt.Errorf("the documentation needs a whole run, and this lacks %q", row.work)
		}
		targets = append(targets, row.cells())
	}
	everyServer := [][]string{{"Work", "Pennant", "Floor", "LinearCache", "SnapshotCache"}}
	publish := comparison{"An update of {clusters} clusters with no client: time", wallTime, group(r.benchmarks).with("Publish")}
	for _, c := range append(c.charted(), c.resent, c.reconnectSize, publish) {
		cells := []string{c.work()}
		for _, name := range servers {
			if b := c.server(name); b.path != nil {
				cells = append(cells, c.metric.of(b))
			} else {
				cells = append(cells, "")
			}
		}
		everyServer = append(everyServer, cells)
	}
	text := fmt.Sprintf("\n\nMeasured on %s cores (%s), which the server shares with its clients and any API server.\n\n%s\nThe same run, server by server:\n\n%s\n",
		r.cores, r.cpu, markdown(targets), markdown(everyServer))
	for _, w := range []workload{ingressesOf(r.benchmarks), httpRoutesOf(r.benchmarks), httpProxiesOf(r.benchmarks)} {
		text += fmt.Sprintf("With %s, where there is no target:\n\n%s\n", w.plural, markdown(w.figures()))
	}
	return text + fmt.Sprintf("From the write of a new host to its first 200 through Envoy:\n\n%s\n", markdown(firstAnswerFigures(r.benchmarks))), nil
}

func markdown(table [][]string) (text string) {
	for _, cells := range slices.Insert(table, 1, slices.Repeat([]string{"---"}, len(table[0]))) {
		text += "| " + strings.Join(cells, " | ") + " |\n"
	}
	return text
}

func headline(c comparisons) string {
	change := c.fanOut[0]
	own := change.server("pennant")
	return own.describe(fmt.Sprintf(`One endpoint change reaches {clients} delta
  clients with {clusters} clusters each for %s of server CPU: %s what bare gRPC takes, and %s of
  go-control-plane's better cache.`, serverCPU.of(own), ratio(change.versusFloor(0).value), ratio(change.versusBetterCache(0).value)))
}
