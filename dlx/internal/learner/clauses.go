package learner

import (
	"slices"

	"example.com/exactcover/dlx/internal/sets"
)

// A clauseRef is the place in the arena of a clause's first literal. The words
// before it are its header:
//
//	... | glue | idle | resume | length | literal literal ... | ...
//	                                      ^clauseRef
type clauseRef int32

const (
	// glueWord is the number of decisions that the clause spanned when learnt
	// (Audemard and Simon, IJCAI 2009), or permanent. Fewer is better.
	glueWord = 4
	// idleWord counts the reductions since the clause had a part in a conflict.
	idleWord = 3
	// resumeWord is where the last search for a literal to watch ended (Gent, JAIR 2013).
	resumeWord = 2
	lengthWord = 1
	headerSize = 4
)

// permanent is the glue of a clause that is part of the problem.
const permanent = 0

// clauses holds disjunctions of two literals or more. The first two of each are
// watched: while neither fails, the clause can force nothing.
type clauses struct {
	arena   []literal
	watches [][]watch // per literal, the clauses that watch it
	scratch []literal
	ranks   []int64
}

type watch struct {
	clause clauseRef
	// blocker is another literal of the clause. While it holds, the clause need not be read.
	blocker literal
}

func (c *clauses) reset(numVariables int) {
	c.arena, c.watches = c.arena[:0], sets.Resize(c.watches, 2*numVariables)
	for lit := range c.watches {
		c.watches[lit] = c.watches[lit][:0]
	}
}

func (c *clauses) add(clause []literal, glue int32) clauseRef {
	c.arena = append(c.arena, literal(glue), 0, 2, literal(len(clause)))
	ref := clauseRef(len(c.arena))
	c.arena = append(c.arena, clause...)
	c.watch(clause[0], watch{ref, clause[1]})
	c.watch(clause[1], watch{ref, clause[0]})
	return ref
}

func (c *clauses) watch(lit literal, w watch) { c.watches[lit] = append(c.watches[lit], w) }

func (c *clauses) literals(ref clauseRef) []literal { return c.arena[ref:][:c.arena[ref-lengthWord]] }

func (c *clauses) next(ref clauseRef) clauseRef {
	return ref + clauseRef(c.arena[ref-lengthWord]) + headerSize
}

const (
	// coreGlue is the glue up to which a clause is never dropped.
	coreGlue = 2
	// idleCost is the glue that a reduction spent idle counts as.
	idleCost = 4
)

// rank orders clauses from the most useful to the least; it is 0 for those that must stay.
func (c *clauses) rank(ref clauseRef) int64 {
	glue := int64(c.arena[ref-glueWord])
	if glue <= coreGlue {
		return 0
	}
	return (glue+idleCost*int64(c.arena[ref-idleWord]))<<32 | int64(c.arena[ref-lengthWord])
}

// reduce drops the worse half of the learnt clauses, and all that the assignment makes
// needless. Nothing may be decided, nor left to propagate.
func (c *clauses) reduce(a *assignment) {
	c.ranks = c.ranks[:0]
	for ref := clauseRef(headerSize); int(ref) < len(c.arena); ref = c.next(ref) {
		if rank := c.rank(ref); rank > 0 {
			c.ranks = append(c.ranks, rank)
		}
	}
	slices.Sort(c.ranks)
	worst := int64(1)
	if len(c.ranks) > 0 {
		worst = c.ranks[len(c.ranks)/2]
	}

	// The arena is rebuilt in place: writing never overtakes reading.
	old := clauses{arena: c.arena}
	c.reset(len(a.causes))
	for ref, next := clauseRef(headerSize), clauseRef(0); int(ref) < len(old.arena); ref = next {
		next = old.next(ref)
		if old.rank(ref) >= worst {
			continue
		}
		glue, idle := old.arena[ref-glueWord], old.arena[ref-idleWord]
		var satisfied bool
		if c.scratch, satisfied = a.openLiterals(c.scratch[:0], old.literals(ref)); !satisfied {
			kept := c.add(c.scratch, int32(glue))
			c.arena[kept-idleWord] = idle + 1
		}
	}
}
