//go:build !purego && !race

package unchecked

import "unsafe"

// An Array is a view of a slice. It takes one register.
type Array[T any] struct{ first *T }

// View returns a view of s.
func View[T any](s []T) Array[T] { return Array[T]{unsafe.SliceData(s)} }

// At returns the address of element i, which must exist.
func (a Array[T]) At(i int32) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(a.first), uintptr(uint32(i))*unsafe.Sizeof(*a.first)))
}
