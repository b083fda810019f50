package main

import (
	"fmt"
	"html"
	"strings"
)

const (
	panelWidth, panelHeight = 470, 126
	margin, labelWidth      = 20, 104
	longestBar, barPitch    = 280.0, 22
)

// chart draws two columns of panels, each on a linear scale of its own. It brings
// its own background, since an image cannot tell what page it is on.
func chart(panels []comparison) string {
	var b strings.Builder
	width, height := 2*panelWidth+margin, (len(panels)+1)/2*panelHeight+margin+24
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2328">
<title>The server's CPU time and memory, beside its baselines</title>
<rect x="0.5" y="0.5" width="%d" height="%d" rx="6" fill="#fff" stroke="#d1d9e0"/>
`, width, height, width-1, height-1)
	for i, c := range panels {
		fmt.Fprintf(&b, "<g transform=\"translate(%d %d)\">\n", margin+i%2*panelWidth, margin+i/2*panelHeight)
		drawPanel(&b, c)
		b.WriteString("</g>\n")
	}
	fmt.Fprintf(&b, `<text x="%d" y="%d" fill="#59636e">Shorter is better. Each panel has its own linear scale. The floor is a bare grpc-go server.</text>
</svg>
`, margin, height-16)
	return b.String()
}

func drawPanel(b *strings.Builder, c comparison) {
	fmt.Fprintf(b, "<text y=\"12\" font-weight=\"bold\">%s</text>\n", html.EscapeString(c.work()))
	var longest float64
	for _, name := range servers {
		longest = max(longest, c.value(name))
	}
	for i, name := range servers {
		label, color := name, "#818b98"
		switch name {
		case "pennant":
			label, color = "Pennant", "#0969da"
		case "floor":
			label, color = "Floor", "#c8d1da"
		}
		y, length := 22+i*barPitch, max(1, longestBar*c.value(name)/longest)
		fmt.Fprintf(b, `<text y="%d">%s</text><rect x="%d" y="%d" width="%.1f" height="16" fill="%s"/><text x="%.1f" y="%[1]d">%[8]s</text>`+"\n",
			y+12, label, labelWidth, y, length, color, labelWidth+length+6, c.metric.of(c.server(name)))
	}
}
