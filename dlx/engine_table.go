package dlx

import (
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/links"
)

// engineTable lists the engines in the order that users see them.
func engineTable() []engineInfo {
	return []engineInfo{
		{name: Links, build: func(m *engine.Matrix, _ engine.Config) engine.Engine { return links.New(m) }},

		// Sparse sets.

		// The bit matrix.
	}
}
