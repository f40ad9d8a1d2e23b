package dlx

import (
	"example.com/exactcover/dlx/internal/bitmatrix"
	"example.com/exactcover/dlx/internal/cells"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/links"
)

// engineTable lists the engines in the order that users see them.
func engineTable() []engineInfo {
	return []engineInfo{
		{name: Links, build: func(m *engine.Matrix, _ engine.Config) engine.Engine { return links.New(m) }},
		{name: Cells, build: func(m *engine.Matrix, _ engine.Config) engine.Engine { return cells.New(m) }},
		{name: Bits, check: bitmatrix.Check, build: func(m *engine.Matrix, c engine.Config) engine.Engine { return bitmatrix.New(m, c) }},
	}
}
