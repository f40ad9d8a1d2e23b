//go:build !purego && !race

package links

import "unsafe"

// An array is indexed without bounds checks, which would cost the inner loops
// more registers than there are. Every index comes from the links themselves,
// and builds with the race detector or the tag purego do check them.
type array[T any] struct{ first *T }

func makeArray[T any](n int) array[T] { return array[T]{unsafe.SliceData(make([]T, n))} }

func (a array[T]) at(i index) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(a.first), uintptr(i)*unsafe.Sizeof(*a.first)))
}
