package model

import "slices"

type axis int

const (
	layer axis = iota
	row
	column
)

// A cube is a cell in three dimensions, indexed by axis.
type cube [3]int

func (c cube) plus(d cube) cube  { return cube{c[0] + d[0], c[1] + d[1], c[2] + d[2]} }
func (c cube) minus(d cube) cube { return cube{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }

func compareCubes(a, b cube) int { return slices.Compare(a[:], b[:]) }

// A solid is a board or a piece. A flat one is a solid of one layer.
type solid []cube

func stack(bottom Shape, above []Shape) (s solid) {
	for i, shape := range append([]Shape{bottom}, above...) {
		for _, cell := range shape {
			s = append(s, cube{i, cell.Row, cell.Column})
		}
	}
	return s
}

func bottomAndAbove(layers []Shape) (Shape, []Shape) {
	return layers[0], append([]Shape(nil), layers[1:]...)
}

// extent returns the least corner and the size of the box round s, which is not empty.
func (s solid) extent() (corner, size cube) {
	corner, far := s[0], s[0]
	for _, c := range s {
		for a := range c {
			corner[a], far[a] = min(corner[a], c[a]), max(far[a], c[a])
		}
	}
	return corner, far.minus(corner).plus(cube{1, 1, 1})
}

func (s solid) isTooLarge() bool {
	_, size := s.extent()
	return size[layer] > maxCells/size[row]/size[column]
}

// images returns where m takes each cube of s, once the whole is slid to the origin.
func (s solid) images(m motion) solid {
	images := make(solid, len(s))
	for i, c := range s {
		images[i] = m.apply(c)
	}
	corner, _ := images.extent()
	for i := range images {
		images[i] = images[i].minus(corner)
	}
	return images
}

// moved is like images, but sorted, so that equal solids compare equal.
func (s solid) moved(m motion) solid {
	images := s.images(m)
	slices.SortFunc(images, compareCubes)
	return slices.Compact(images)
}

// orientations returns the different ways in which s may lie.
func (s solid) orientations(turns Turns) (found []solid) {
	for _, m := range motions()[:turns.count()] {
		if image := s.moved(m); !slices.ContainsFunc(found, image.equals) {
			found = append(found, image)
		}
	}
	return found
}

func (s solid) equals(t solid) bool { return slices.Equal(s, t) }

// connected reports whether the cubes of s touch, at least at their corners.
func (s solid) connected() bool {
	unreached := make(map[cube]bool, len(s))
	for _, c := range s[1:] {
		unreached[c] = true
	}
	for queue := []cube{s[0]}; len(queue) > 0; queue = queue[1:] {
		for i := range 27 {
			if near := queue[0].plus(cube{i/9 - 1, i/3%3 - 1, i%3 - 1}); unreached[near] {
				delete(unreached, near)
				queue = append(queue, near)
			}
		}
	}
	return len(unreached) == 0
}

// A motion is a rotation or a reflection, written as what it makes of the cube
// {1, 2, 3}: {1, 3, -2} keeps the layer, and turns (row, column) into (column, -row).
type motion cube

var (
	unmoved     = motion{1, 2, 3}
	quarterTurn = motion{1, 3, -2}
	turnOver    = motion{-1, 2, -3}
	tumble      = motion{2, 3, 1}
	mirror      = motion{1, 2, -3}
)

func (m motion) apply(c cube) (image cube) {
	for a, from := range m {
		if from > 0 {
			image[a] = c[from-1]
		} else {
			image[a] = -c[-from-1]
		}
	}
	return image
}

// motions returns all 48. The first 4 keep a flat piece face up, the first 8 keep
// it flat, and the first 24 are the rotations.
func motions() []motion {
	all := []motion{unmoved}
	for _, m := range []motion{quarterTurn, turnOver, tumble, mirror} {
		all = combinations(all, m)
	}
	return all
}

// combinations appends to a group of motions all that they make together with m.
func combinations(group []motion, m motion) []motion {
	steps := append(slices.Clone(group), m)
	for i := 0; i < len(group); i++ {
		for _, step := range steps {
			if next := motion(step.apply(cube(group[i]))); !slices.Contains(group, next) {
				// A whole coset at once, so that the turns of one face stay together.
				for _, turn := range steps[:len(steps)-1] {
					group = append(group, motion(turn.apply(cube(next))))
				}
			}
		}
	}
	return group
}
