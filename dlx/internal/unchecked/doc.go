// Package unchecked indexes slices without bounds checks, which would cost the
// engines' inner loops more registers than there are.
//
// It is only for indexes that an engine has made itself, never for input. Builds
// with the race detector or the tag purego do check every index, so the tests
// run both ways.
package unchecked
