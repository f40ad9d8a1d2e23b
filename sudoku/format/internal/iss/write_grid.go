package iss

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// maxCells is the most that ISS takes, with the extra ones.
const maxCells = 1000

// grid writes the board, and gives each cell its name.
func (w *writer) grid() error {
	b := w.shape.Board()
	switch {
	case max(b.Rows, b.Cols, b.Values) > maxSide:
		return fmt.Errorf("ISS has no grids above %dx%[1]d", maxSide)
	case len(b.Holes) > 0 || b.Least > 1 || w.shape.NumCells() > maxCells:
		return fmt.Errorf("ISS text cannot state a board with holes, a least value above 1, or more than %d cells", maxCells)
	}
	lines := sudoku.Rectangle(b.Rows, b.Cols, 0, 0).Units
	w.isRaw = slices.ContainsFunc(lines, func(line sudoku.Unit) bool { return !w.shape.InOneUnit(line.Cells...) })
	w.shapeItem(b)
	w.regionSize = max(b.Rows, b.Cols)
	if err := w.extraCells(b); err != nil {
		return err
	}
	if !w.isRaw {
		w.regions(b)
	}
	for _, unit := range b.Units {
		isLine := !w.isRaw && slices.ContainsFunc(lines, func(line sudoku.Unit) bool { return slices.Equal(line.Cells, unit.Cells) })
		isWritten := unit.Kind == sudoku.RegionUnit && w.hasRegions || unit.Kind > sudoku.RegionUnit && w.shape.HasLayout()
		if !isLine && !isWritten {
			w.item("AllDifferent", unit.Cells)
		}
	}
	return nil
}

func (w *writer) shapeItem(b sudoku.Board) {
	spec := fmt.Sprintf("%dx%d~", b.Rows, b.Cols)
	if b.Least == 0 {
		spec += fmt.Sprint("0-", b.Values-1)
	} else if b.Values != max(b.Rows, b.Cols) {
		spec += fmt.Sprint(b.Values)
	}
	if w.isRaw {
		spec += "~Raw"
	}
	if spec != "9x9~" {
		w.item("Shape", strings.TrimSuffix(spec, "~"))
	}
}

// extraCells names the cells that a rule brings as ISS does, and declares the other groups.
func (w *writer) extraCells(b sudoku.Board) error {
	w.names = make([]string, w.shape.NumCells())
	for cell := range w.shape.NumGridCells() {
		w.names[cell] = string([]byte{'R', digits[cell/b.Cols], 'C', digits[cell%b.Cols]})
	}
	taken := map[string]bool{}
	ok := true
	name := func(group string, cells []sudoku.Cell) {
		for i, cell := range cells {
			ok = ok && w.names[cell] == "" && !taken[group]
			if w.names[cell] = group; len(cells) > 1 {
				w.names[cell] += fmt.Sprint(i + 1)
			}
		}
		taken[group] = true
	}
	for _, r := range w.shape.Rules() {
		switch r := r.(type) {
		case rule.ChaosConstruction:
			name(chaosLabels, r.Labels)
			w.regionSize, w.hasChaos = r.Size, true
		case rule.Doppelganger:
			name(lackedByRow, r.Rows)
			name(lackedByCol, r.Cols)
			name(lackedByBox, r.Regions)
		}
	}
	for _, group := range b.Extra {
		if cells := w.shape.Group(group.Name); w.names[cells[0]] == "" {
			prefix, size := strings.TrimPrefix(group.Name, "V"), fmt.Sprint(group.Cells)
			if prefix == "" {
				prefix = "V"
			}
			if group.Cols != 0 {
				size = fmt.Sprint(group.Cells/group.Cols, "x", group.Cols)
				ok = ok && group.Cells%group.Cols == 0 && group.Cols <= maxSide
			}
			name("V"+prefix, cells)
			w.item("Var", prefix, escape(group.Label), size)
		}
	}
	if !ok || slices.Contains(w.names, "") {
		return errors.New("ISS text cannot state the puzzle's groups of extra cells")
	}
	return nil
}

// regions writes the regions as boxes or as a jigsaw, if ISS can take them so.
func (w *writer) regions(b sudoku.Board) {
	var regions [][]sudoku.Cell
	if board.HasRegions(w.shape) {
		regions = board.Regions(w.shape)
	}
	if regions != nil && !w.hasChaos {
		w.regionSize = len(regions[0])
	}
	if w.regionSize != max(b.Rows, b.Cols) {
		w.item("RegionSize", w.regionSize)
	}
	w.hasBoxes = regions != nil && slices.EqualFunc(regions, usualBoxes(b.Rows, b.Cols, w.regionSize), slices.Equal)
	if !w.hasBoxes {
		w.item("NoBoxes")
	}
	w.hasRegions = w.hasBoxes || w.jigsaw(regions)
}

// jigsaw writes regions, and reports whether they fill the grid and have the size that ISS wants.
func (w *writer) jigsaw(regions [][]sudoku.Cell) bool {
	labels := make([]byte, w.shape.NumGridCells())
	if w.isRaw || len(regions) < 2 || len(regions)*w.regionSize != len(labels) || w.regionSize < max(w.shape.Rows(), w.shape.Cols()) {
		return false
	}
	for i, region := range regions {
		for _, cell := range region {
			if len(region) != w.regionSize || int(cell) >= len(labels) || labels[cell] != 0 {
				return false
			}
			labels[cell] = ("0" + digits)[i]
		}
	}
	w.item("Jigsaw", string(labels))
	return true
}

// whole writes a rule on the whole grid as its own item, and reports whether there is one.
func (w *writer) whole(r sudoku.Rule) bool {
	shape, name := w.shape, board.Name(r)
	fromOne, isUsual := shape.Number(1) == 1, w.regionSize == shape.Size() && shape.Rows() == shape.Size()
	switch r := r.(type) {
	case rule.AntiKnight, rule.AntiKing, rule.AntiConsecutive:
		return w.item(name)
	case rule.AntiTaxicab, rule.DutchFlatmates:
		return fromOne && w.item(name)
	case rule.Windoku:
		return isUsual && w.item(name)
	case rule.DisjointSets:
		return w.hasBoxes && shape.Rows() == shape.Cols() && w.item(name)
	case rule.StrictXV, rule.StrictKropki:
		return w.hasPlainMarks() && w.item(name)
	case rule.Diagonal:
		return r.Rising && w.item(name, 1) || w.item(name, -1)
	case rule.Jigsaw:
		// Without regions of its own, the grid would take these for them.
		return w.hasBoxes && w.jigsaw(board.Groups(r.Regions))
	case rule.Squares:
		return shape.Size() == 9 && (slices.Equal(r.Sets, residues) && w.item("GlobalMod") ||
			fromOne && slices.Equal(r.Sets, rule.Thirds(shape)) && w.item("GlobalEntropy"))
	case rule.NoRankTies:
		return w.ties == "none"
	case rule.Doppelganger:
		return (w.hasBoxes || r.Regions == nil) && w.item(name)
	case rule.ChaosConstruction:
		return r.Size > 1 && w.item(name)
	case rule.ChaosArrow:
		return w.areLabels(r.Offset, slices.Concat(r.Arms...)) && w.item(name, r.Cell, r.Offset, r.Arms)
	case rule.ChaosCount:
		return w.areLabels(r.Offset, r.Labels) && w.item(name, r.Cell, r.Offset, r.Labels)
	}
	return false
}

func (w *writer) areLabels(offset int, cells []sudoku.Cell) bool {
	return (offset == 0 || offset == 1) && !slices.ContainsFunc(cells, func(c sudoku.Cell) bool { return !strings.HasPrefix(w.names[c], chaosLabels) })
}

// hasPlainMarks reports whether ISS will take every dot for one, and so leave it out of a negative rule.
func (w *writer) hasPlainMarks() bool {
	plain := true
	rule.Walk(w.shape.Rules(), func(r sudoku.Rule, _ bool) { plain = plain && !isUnusualDot(r) })
	return plain
}

// rankTies writes which ranks may tie. ISS says that once for all.
func (w *writer) rankTies() {
	rule.Walk(w.shape.Rules(), func(r sudoku.Rule, inOr bool) {
		if rank, ok := r.(rule.FullRank); ok && rank.MayTie && w.ties == "" {
			w.ties = "any"
		} else if r == (rule.NoRankTies{}) && !inOr {
			w.ties = "none"
		}
	})
	if w.ties != "" {
		w.item("FullRankTies", w.ties)
	}
}
