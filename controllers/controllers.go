// Package controllers lists the front ends. Each has a folder of its own.
package controllers

import (
	"github.com/pennant/pennant/controllers/cluster"
	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/controllers/epic"
	"github.com/pennant/pennant/controllers/maistra"
	"github.com/pennant/pennant/controllers/marin3r"
	"github.com/pennant/pennant/controllers/mesh"
	"github.com/pennant/pennant/internal/frontend"
)

// All returns every front end. The first three add to the catalogue that the others read.
func All() []frontend.FrontEnd {
	return []frontend.FrontEnd{cluster.FrontEnd(), mesh.FrontEnd(), maistra.FrontEnd(), epic.FrontEnd(), contour.FrontEnd(), marin3r.FrontEnd()}
}
