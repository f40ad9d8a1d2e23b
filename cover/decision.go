package cover

// A Decision narrows a problem to the solutions that hold an option, or to
// those that do not. A list of decisions is called a prefix: it names a part
// of a problem's solutions, whatever searches for them. The order of a prefix
// does not matter, nor does repeating a decision; one that contradicts itself
// or the problem has no solutions.
type Decision struct {
	Option   Option
	Excluded bool
}

// Take returns the decision that a solution holds o.
func Take(o Option) Decision { return Decision{Option: o} }

// Exclude returns the decision that a solution does not hold o.
func Exclude(o Option) Decision { return Decision{Option: o, Excluded: true} }
