//go:build purego || race

package unchecked

// An Array is a view of a slice. In this build it checks every index.
type Array[T any] []T

// View returns a view of s.
func View[T any](s []T) Array[T] { return s }

// At returns the address of element i, which must exist.
func (a Array[T]) At(i int32) *T { return &a[i] }
