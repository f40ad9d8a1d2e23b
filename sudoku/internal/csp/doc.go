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
// Start at search.go. network.go turns a model into propagators, each of which
// has a file; choice.go guards those of an Or, and team.go adds threads.
//
// The search never restarts. Hard variants are hard to refute, and with so few
// clauses kept, every schedule of restarts that was tried took more guesses.
package csp
