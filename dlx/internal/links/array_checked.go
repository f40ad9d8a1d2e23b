//go:build purego || race

package links

// An array is a slice in this build, so every index is checked.
type array[T any] []T

func makeArray[T any](n int) array[T] { return make([]T, n) }

func (a array[T]) at(i index) *T { return &a[i] }
