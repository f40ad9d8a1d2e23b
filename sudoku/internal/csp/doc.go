// Package csp solves a grid with variant rules, by propagation and by learning
// from conflicts. docs/internals/variants.md works through an example.
//
// Each cell is a variable with a set of values, its domain. A propagator takes
// from the domains the values that its constraint rules out. When a domain
// runs empty, the propagators are asked why they took what they did, and the
// answers are resolved into a clause that keeps the search from that dead end.
// This is lazy clause generation (Ohrimenko, Stuckey and Codish, 2009), with
// clauses over sets of values (Veksler and Strichman, 2010).
//
// Start at search.go. The other files fall into four groups.
//
//   - The search: trail.go has the domains, propagate.go runs the propagators,
//     analyze.go makes a clause of a conflict, clauses.go keeps the clauses,
//     activity.go guides the guesses, and branch.go hands a part to another thread.
//   - Setup: network.go turns a model into propagators, with cage_setup.go and
//     sum_setup.go. implied.go adds the sums that follow from others, and
//     choice.go guards the constraints of an Or. cells.go has sets of cells.
//   - Propagators for values: unit.go, table.go, cage.go, sum.go with exact.go,
//     and automaton.go with walker.go.
//   - Propagators for regions that the solver must find: piece.go, shards.go and match.go.
//
// The search never restarts. Hard variants are hard to refute, and with so few
// clauses kept, every schedule of restarts that was tried took more guesses.
package csp
