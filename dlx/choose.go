package dlx

import (
	"example.com/exactcover/dlx/internal/bitmatrix"
	"example.com/exactcover/dlx/internal/engine"
)

// choose is [Auto]. It returns an engine that can take m. A solver asks once
// for each goal.
func choose(m *engine.Matrix, config engine.Config, g goal) Engine {
	if bitmatrix.Check(m) == nil && (m.NumPrimary <= 600 || config.Memo == engine.MemoOn) {
		return Bits
	}
	return Cells
}
