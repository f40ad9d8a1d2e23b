package simplex

import (
	"iter"
	"math/bits"
)

// isNegligible reports whether x is taken for the rounding error of a zero.
func isNegligible(x float64) bool { return x*x <= 1e-24 }

// A vector has a mark for each element that may be other than zero. Most of the
// vectors of a step are nearly all zero, and the marks pass over 64 zeros at a time.
type vector struct {
	values []float64
	marks  []uint64
}

func newVector(n int) vector { return vector{make([]float64, n), make([]uint64, (n+63)/64)} }

func (v *vector) add(i int32, amount float64) {
	v.values[i] += amount
	v.marks[i>>6] |= 1 << (i & 63)
}

// addMultiple adds a multiple of some elements.
func (v *vector) addMultiple(elements []element, times float64) {
	values, marks := v.values, v.marks
	for _, e := range elements {
		values[e.index] += e.value * times
		marks[e.index>>6] |= 1 << (e.index & 63)
	}
}

// all yields the elements that are not negligible.
func (v *vector) all() iter.Seq2[int32, float64] { return v.allFrom(0) }

// allFrom is like all, but starts among the 64 elements that include a place.
func (v *vector) allFrom(place int32) iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		for w := int(place >> 6); w < len(v.marks); w++ {
			for word := v.marks[w]; word != 0; word &= word - 1 {
				i := int32(w<<6 + bits.TrailingZeros64(word))
				if value := v.values[i]; !isNegligible(value) && !yield(i, value) {
					return
				}
			}
		}
	}
}

func (v *vector) clear() {
	for w, word := range v.marks {
		if word != 0 {
			clear(v.values[w<<6 : min(w<<6+64, len(v.values))])
			v.marks[w] = 0
		}
	}
}

// An element is a number at a place in a row or a column.
type element struct {
	index int32
	value float64
}

// lines are the rows or the columns of a sparse matrix.
type lines struct {
	starts   []int32 // one more than there are lines
	elements []element
}

func (l *lines) reset() { l.starts, l.elements = append(l.starts[:0], 0), l.elements[:0] }

// endLine makes a line of the elements appended since the last.
func (l *lines) endLine() { l.starts = append(l.starts, int32(len(l.elements))) }

func (l *lines) line(i int32) []element { return l.elements[l.starts[i]:l.starts[i+1]] }

func (l *lines) renumber(numbers []int32) {
	for i, e := range l.elements {
		l.elements[i].index = numbers[e.index]
	}
}

// transpose sets l to the lines that cross those of a square matrix.
func (l *lines) transpose(of *lines) {
	l.starts, l.elements = zeros(l.starts, len(of.starts)), zeros(l.elements, len(of.elements))
	for _, e := range of.elements {
		l.starts[e.index]++
	}
	for i := 1; i < len(l.starts); i++ {
		l.starts[i] += l.starts[i-1]
	}
	for i := int32(len(of.starts)) - 2; i >= 0; i-- {
		for _, e := range of.line(i) {
			l.starts[e.index]--
			l.elements[l.starts[e.index]] = element{i, e.value}
		}
	}
}

// forward solves a triangular system with ones on the diagonal, in which each
// line has only later places than its own. It returns the elements that it read.
func (l *lines) forward(v *vector) (read int) {
	for w := range v.marks {
		for word := v.marks[w]; word != 0; {
			bit := bits.TrailingZeros64(word)
			read += l.eliminate(v, int32(w<<6+bit))
			word = v.marks[w] & (^uint64(1) << bit)
		}
	}
	return read
}

// backward is like forward, for lines that have only earlier places.
func (l *lines) backward(v *vector) (read int) {
	for w := len(v.marks) - 1; w >= 0; w-- {
		for word := v.marks[w]; word != 0; {
			bit := bits.Len64(word) - 1
			read += l.eliminate(v, int32(w<<6+bit))
			word = v.marks[w] & (1<<bit - 1)
		}
	}
	return read
}

func (l *lines) eliminate(v *vector, i int32) (read int) {
	if isNegligible(v.values[i]) {
		v.values[i] = 0
		return 1
	}
	line := l.line(i)
	v.addMultiple(line, -v.values[i])
	return len(line) + workPerLine
}

// zeros returns n zeros, in the memory of s if that is enough.
func zeros[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }
