// Package dlx searches for the solutions of a [cover.Problem].
//
// There is one primitive, [Solver.Count]: count the solutions up to a limit. A
// limit of 1 finds a solution, and a limit of 2 checks that it is unique. A
// [Solver] also lists solutions, draws them at random, says how many hold each
// option, finds the cheapest, and estimates how long a count would take. Several
// engines do the work; by default the shape of the problem picks one.
//
// Every search takes a prefix: any number of [cover.Decision] values, each of
// which takes or excludes an option. Only the solutions that agree with all of
// them are searched. [Solver.Split] divides a prefix into parts.
package dlx
