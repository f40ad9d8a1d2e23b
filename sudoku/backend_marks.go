package sudoku

import (
	"cmp"
	"context"
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/internal/turns"
	"example.com/exactcover/sudoku/internal/bitboard"
	"example.com/exactcover/sudoku/internal/lanes"
)

const (
	partsAtOnce = 256 // lanes idle at the end of a batch
	// firstNodes is the bitboard's try alone. If it finds a solution so soon, the parts would be too full of them for a batch.
	firstNodes = 128
	// laneNodes take as long as one node of the bitboard.
	laneNodes = 8
)

// isLooselyMarked reports whether a classic puzzle has pencilmarks in place of clues, and they leave most values
// open. The lanes guess a digit's way through a band, and on such puzzles make ten times the guesses of the bitboard.
func (p *Puzzle) isLooselyMarked() bool {
	const fewestClues, mostValues = 17, 400
	if len(p.Marks) != classicCells || p.Shape != classic || len(p.Clues) != classicCells {
		return false
	}
	if classicCells-countBlanks(p.Clues) >= fewestClues { // as in each of the many questions of generate and minimize
		return false
	}
	clues, values := 0, 0
	for cell := range Cell(classicCells) {
		n := p.Allowed(cell).Len()
		if values += n; n == 1 {
			clues++
		}
	}
	return clues < fewestClues && values > mostValues
}

// A marksSearcher counts the solutions of a loosely marked puzzle. The bitboard makes the first guesses, which
// it chooses better, and the lanes finish the parts that those leave (cube and conquer: Heule and others, 2011).
type marksSearcher struct {
	bitboardSearcher
	parts *partsSearcher // once it is needed
}

func (s *marksSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	if q.visit != nil || lanes.Best().Available() != nil {
		return s.bitboardSearcher.search(ctx, p, q, r)
	}
	s.rescue.start(p, q)
	defer s.rescue.stop()
	goOn := func(found uint64) bool {
		return found > 0 && turns.Err(ctx) == nil && s.rescue.spend(firstNodes, found)
	}
	if ctx.Err() == nil && s.lead.list(p, q, r, firstNodes, goOn) {
		return nil
	}
	if r.Count.Is(0) {
		if s.parts == nil {
			s.parts = &partsSearcher{lanes: simdSearcher{solver: lanes.New(lanes.Best())}}
		}
		if s.parts.count(ctx, p, q.limit, r, s.rescue.spend) {
			return nil
		}
	}
	return s.rescue.finish(ctx, r)
}

// A partsSearcher has the memory for a batch of parts.
type partsSearcher struct {
	splitter bitboard.Splitter
	lanes    simdSearcher
	blank    [classicCells]Value
	marks    [partsAtOnce][classicCells]ValueSet
	parts    [partsAtOnce]Puzzle
	outcomes [partsAtOnce]Outcome
}

// count adds to r, and tells spend its work. It returns false if that or ctx made it give up.
func (s *partsSearcher) count(ctx context.Context, p Puzzle, limit uint64, r *Result, spend func(work int64, found uint64) bool) bool {
	bitboard.Load(&s.splitter.Solver, p.Clues, p.Marks)
	var found uint64
	for more := true; more; {
		var n int
		if n, more = s.split(r); ctx.Err() != nil || !spend(int64(s.splitter.Nodes), found) {
			return false
		}
		s.lanes.searchBatch(ctx, s.parts[:n], limit, s.outcomes[:n])
		for i := range n {
			part := &s.outcomes[i]
			if part.Err != nil { // it took too long for a batch
				part.Err = s.lanes.search(ctx, s.parts[i], query{limit: limit}, &part.Result)
			}
			if found == 0 {
				r.Solution = append(r.Solution, part.Solution...)
			}
			count, _ := part.Count.Uint64()
			found = min(found+count, cmp.Or(limit, math.MaxUint64))
			r.Count, r.Stats = cover.CountOf(found), r.Stats.plus(part.Stats)
			if found == limit && found > 0 {
				return true
			} else if part.Err != nil || !spend(int64(part.Stats.Nodes/laneNodes), found) {
				return false
			}
		}
	}
	r.Exact = true
	return true
}

// split fills some parts, adds that work to r, and reports whether more may follow.
func (s *partsSearcher) split(r *Result) (n int, more bool) {
	s.splitter.Guesses, s.splitter.Nodes = 0, 0
	status := bitboard.Found
	for n < partsAtOnce && status == bitboard.Found {
		if status = bitboard.NextPart(&s.splitter, bitboardPollNodes, &s.marks[n]); status == bitboard.Found {
			s.parts[n] = Puzzle{Shape: classic, Clues: s.blank[:], Marks: s.marks[n][:]}
			n++
		}
	}
	r.Stats = r.Stats.plus(Stats{Guesses: s.splitter.Guesses, Nodes: s.splitter.Nodes})
	return n, status != bitboard.Exhausted
}
