//go:build !amd64 || purego

package bitmatrix

// tiers returns those that this CPU runs, the best last.
func tiers() []*tier { return []*tier{portable} }
