// Report copies the output of the benchmarks from standard input to standard
// output, and follows it with a table of ratios, each beside its target. A missed
// target is no error, since a busy machine can cause one; a failed run is.
//
// With -write, it also puts the figures into the documentation.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
)

func main() {
	root := flag.String("write", "", "rewrite the figures, the chart and the headline of the checkout in `directory`")
	flag.Parse()
	if err := run(os.Stdin, os.Stdout, *root); err != nil {
		fmt.Fprintln(os.Stderr, "report:", err)
		os.Exit(1)
	}
}

func run(in io.Reader, out io.Writer, root string) error {
	var raw bytes.Buffer
	if _, err := io.Copy(io.MultiWriter(out, &raw), in); err != nil {
		return err
	}
	r, err := parse(raw.String())
	if err != nil {
		return err
	}
	if err := printTable(out, r); err != nil || root == "" {
		return err
	}
	return writeDocs(root, r)
}

// printTable starts each line with a space, so that benchstat passes over it.
func printTable(out io.Writer, r results) error {
	lines := []string{"", " " + strings.Join(columns, "\t")}
	for _, row := range rows(r) {
		if row.measured() {
			lines = append(lines, " "+strings.Join(row.cells(), "\t"))
		}
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := fmt.Fprintln(w, strings.Join(lines, "\n")); err != nil {
		return err
	}
	return w.Flush()
}
