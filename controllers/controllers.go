// Package controllers lists the front ends. Each has a folder of its own.
package controllers

import (
	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/controllers/epic"
	"github.com/pennant/pennant/controllers/marin3r"
	"github.com/pennant/pennant/internal/frontend"
)

// All returns every front end.
func All() []frontend.FrontEnd {
	return []frontend.FrontEnd{epic.FrontEnd(), contour.FrontEnd(), marin3r.FrontEnd()}
}
