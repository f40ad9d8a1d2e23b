package iss

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// maxSide is the most rows, columns and values.
const maxSide = len(digits)

// The groups of extra cells that rules bring. ISS names those of a
// doppelganger by how it draws them, so a row's cell is in the "column".
const (
	chaosLabels                           = "CC"
	lackedByRow, lackedByCol, lackedByBox = "DGC", "DGR", "DGB"
)

// A grid is what the items of a puzzle say of its board, wherever they stand.
type grid struct {
	board         sudoku.Board
	isRaw         bool // it has no units
	regionSize    int
	hasRegionSize bool
	ties          string // of ranks

	boxes   [][]sudoku.Cell
	jigsaws [][][]sudoku.Cell // the regions of each

	shape *sudoku.Shape
	extra map[string]sudoku.Cell // by name
	chaos []sudoku.Cell          // the label of each cell of the grid
}

func readGrid(items []item) (*grid, error) {
	spec, err := setting(items, "Shape")
	size, sizeErr := setting(items, "RegionSize")
	ties, tiesErr := setting(items, "FullRankTies")
	g := &grid{ties: ties}
	if err := cmp.Or(err, sizeErr, tiesErr, g.readShape(cmp.Or(spec, "9x9"))); err != nil {
		return nil, err
	}
	g.regionSize = max(g.board.Rows, g.board.Cols)
	if n, err := strconv.Atoi(size); err == nil && 1 <= n && n <= g.board.Values {
		g.regionSize, g.hasRegionSize = n, true
	} else if size != "" {
		return nil, fmt.Errorf("RegionSize: %.20q is not a number from 1 to %d", size, g.board.Values)
	}
	if err := cmp.Or(g.addUnits(items), g.addExtraCells(items)); err != nil {
		return nil, err
	}
	return g, g.makeShape()
}

// setting returns the arguments of the items of some name, which must agree.
func setting(items []item, name string) (value string, err error) {
	for _, it := range items {
		if it.name != name {
			continue
		}
		given := strings.Join(it.args, "~")
		if given == "" {
			return "", fmt.Errorf("%s: it needs an argument", name)
		} else if value != "" && given != value {
			return "", fmt.Errorf("two items %s disagree: %.20s and %.20s", name, value, given)
		}
		value = given
	}
	return value, nil
}

func has(items []item, name string) bool {
	return slices.ContainsFunc(items, func(it item) bool { return it.name == name })
}

var shapeSpec = token.Pattern(`^(\d{1,4})x(\d{1,4})(?:~(?:(?:([01])-)?(\d{1,4}))?(?:~(Raw|Sudoku))?)?$`)

func (g *grid) readShape(spec string) error {
	parts := []string{spec, "9", "9", "", "", ""}
	if spec != "9x9" {
		parts = shapeSpec().FindStringSubmatch(spec)
	}
	if parts == nil {
		return fmt.Errorf("unsupported Shape %.30q: it is not like 6x8, 6x6~9, 9x9~0-8 or 4x4~~Raw", spec)
	}
	number := func(part, usual int) int {
		n, _ := strconv.Atoi(cmp.Or(parts[part], strconv.Itoa(usual)))
		return n
	}
	b := sudoku.Board{Rows: number(1, 0), Cols: number(2, 0), Least: number(3, 1)}
	side := max(b.Rows, b.Cols)
	b.Values = number(4, side) - b.Least + 1
	switch g.board, g.isRaw = b, parts[5] == "Raw"; {
	case min(b.Rows, b.Cols, b.Values) < 1 || max(side, b.Values) > maxSide:
		return fmt.Errorf("unsupported Shape %.30q: ISS text has 1 to %d rows, columns and values", spec, maxSide)
	case b.Values < side && !g.isRaw:
		return fmt.Errorf("the Shape %.30q has too few values to fill its rows and columns", spec)
	}
	return nil
}

// usualBoxes returns the boxes that a grid has for regions of some size, unless it is told to have none.
func usualBoxes(rows, cols, size int) (boxes [][]sudoku.Cell) {
	boxRows, boxCols := board.BoxFor(rows, cols, size)
	for i := 0; boxRows > 0 && i < rows*cols/size; i++ {
		boxes = append(boxes, window(cols, i/(cols/boxCols)*boxRows, i%(cols/boxCols)*boxCols, boxRows, boxCols))
	}
	return boxes
}

// window returns the cells of a rectangle, in a grid of some width.
func window(width, top, left, rows, cols int) []sudoku.Cell {
	cells := make([]sudoku.Cell, rows*cols)
	for i := range cells {
		cells[i] = sudoku.Cell((top+i/cols)*width + left + i%cols)
	}
	return cells
}

func (g *grid) addUnits(items []item) error {
	b := &g.board
	if g.isRaw {
		return nil
	}
	if !has(items, "NoBoxes") {
		g.boxes = usualBoxes(b.Rows, b.Cols, g.regionSize)
	}
	for _, it := range items {
		if it.name == "Jigsaw" {
			regions, err := g.readJigsaw(it.args)
			if err != nil {
				return fmt.Errorf("%s: %w", it.name, err)
			}
			g.jigsaws = append(g.jigsaws, regions)
		}
	}
	regions := g.boxes
	if regions == nil && g.jigsaws != nil && len(g.jigsaws[0])*g.regionSize == b.Rows*b.Cols {
		regions = g.jigsaws[0]
	}
	b.Units = sudoku.Rectangle(b.Rows, b.Cols, 0, 0).Units
	for _, region := range regions {
		b.Units = append(b.Units, sudoku.Unit{Kind: sudoku.RegionUnit, Cells: region})
	}
	return nil
}

// readJigsaw reads a label for each cell. The one label that has another number of
// cells than a region, if there is one, marks the cells that are in none.
func (g *grid) readJigsaw(args []string) ([][]sudoku.Cell, error) {
	if len(args) != 1 && len(args) != 2 { // an older form names the shape first
		return nil, errors.New("it needs one argument")
	}
	labels := []rune(args[len(args)-1])
	if cells := g.board.Rows * g.board.Cols; len(labels) != cells {
		return nil, fmt.Errorf("it has %d labels, not %d", len(labels), cells)
	}
	groups := board.Groups(labels)
	regions := slices.DeleteFunc(slices.Clone(groups), func(cells []sudoku.Cell) bool { return len(cells) != g.regionSize || len(groups) == 1 })
	if len(regions) < len(groups)-1 {
		return nil, fmt.Errorf("its regions do not have %d cells each", g.regionSize)
	}
	return regions, nil
}

var varSize = token.Pattern(`^(?:([1-9]\d{0,3})x)?([1-9]\d{0,3})$`)

func (g *grid) addExtraCells(items []item) error {
	b := &g.board
	if has(items, "ChaosConstruction") {
		b.Extra = append(b.Extra, sudoku.VarGroup{Name: chaosLabels, Label: "regions", Cells: b.Rows * b.Cols})
	}
	if has(items, "Doppelganger") {
		b.Extra = append(b.Extra, sudoku.VarGroup{Name: lackedByRow, Label: "lacked by each row", Cells: b.Rows},
			sudoku.VarGroup{Name: lackedByCol, Label: "lacked by each column", Cells: b.Cols})
		if g.boxes != nil {
			b.Extra = append(b.Extra, sudoku.VarGroup{Name: lackedByBox, Label: "lacked by each box", Cells: len(g.boxes)})
		}
	}
	for _, it := range items {
		if it.name != "Var" {
			continue
		}
		args := append(slices.Clip(it.args), "", "", "")
		size := varSize().FindStringSubmatch(cmp.Or(args[2], "1"))
		if size == nil || len(it.args) > 3 || args[0] == "" {
			return errors.New("a Var needs a name, and may have a label and a size like 5 or 2x3")
		}
		group := sudoku.VarGroup{Name: "V" + args[0], Label: unescape(args[1])}
		group.Cells, _ = strconv.Atoi(size[2])
		if rows, err := strconv.Atoi(size[1]); err == nil {
			group.Cells, group.Cols = rows*group.Cells, group.Cells
		}
		b.Extra = append(b.Extra, group)
	}
	return nil
}

func (g *grid) makeShape() (err error) {
	if g.shape, err = g.board.Shape(); err != nil {
		return err
	}
	g.extra, g.chaos = map[string]sudoku.Cell{}, g.shape.Group(chaosLabels)
	for cell := sudoku.Cell(g.shape.NumGridCells()); int(cell) < g.shape.NumCells(); cell++ {
		g.extra[g.shape.CellName(cell)] = cell
	}
	return nil
}

// groupOf tells apart the grid, each group of extra cells, and what is no cell.
func (g *grid) groupOf(cell sudoku.Cell) int {
	if cell == sudoku.NoCell || int(cell) >= g.shape.NumCells() {
		return -1
	}
	group := 0
	for end := g.shape.NumGridCells(); int(cell) >= end; group++ {
		end += g.board.Extra[group].Cells
	}
	return group
}
