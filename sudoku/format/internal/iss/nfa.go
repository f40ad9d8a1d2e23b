package iss

import (
	"encoding/base64"
	"errors"
	"math/bits"
	"strings"

	"example.com/exactcover/sudoku/rule"
)

// The code of a machine is base64 of fields of bits, the high bit first:
//
//	format (2), w-1 (4), symbols-1 (4), starts (w), accepting (w), flags (starts), and if it is counted, t (4)
//
// The starts are the first states, and one accepts if it has its flag. The accepting states follow.
// Then comes a record for each state, for as long as there are bits.
const (
	counted = 0 // a record is a count (t), and then a symbol and a target (w) for each move
	masked  = 1 // a record is a mask of symbols, and then a target (w) for each

	maxStateBits = 16
	maxCountBits = 15
)

// A bitReader reads the digits of base64. Past their end it reads zeros, and then left is negative.
type bitReader struct {
	digits     string
	read, left int
}

func (r *bitReader) take(n int) (value int) {
	for r.left -= n; n > 0; n, r.read = n-1, r.read+1 {
		if value <<= 1; r.read/6 < len(r.digits) {
			value |= strings.IndexByte(keyDigits, r.digits[r.read/6]) >> (5 - r.read%6) & 1
		}
	}
	return value
}

func decodeMachine(code string) (*rule.Machine, error) {
	m := new(rule.Machine)
	if code == "" {
		return m, nil
	} else if strings.Trim(code, keyDigits) != "" {
		return nil, errors.New("its code is not base64")
	}
	r := bitReader{digits: code, left: 6 * len(code) / 8 * 8}
	format, width, symbols := r.take(2), r.take(4)+1, r.take(4)+1
	starts, accepting := r.take(width), r.take(width)
	if format > masked || starts > r.left {
		return nil, errors.New("its code is not that of a machine")
	}
	state := func(n int) *rule.State {
		m.States = append(m.States, make([]rule.State, max(n+1-len(m.States), 0))...)
		return &m.States[n]
	}
	for n := starts - 1; n >= 0; n-- {
		m.Starts, state(n).Accepts = append(m.Starts, n), r.take(1) == 1
	}
	for n := range accepting {
		state(starts + n).Accepts = true
	}
	head := symbols
	if format == counted {
		head = r.take(4)
	}
	for n := 0; head > 0 && r.left >= head && n < 1<<maxStateBits; n++ {
		for _, move := range r.moves(format, r.take(head), symbols, width) {
			state(move.To)
			state(n).Moves = append(state(n).Moves, move)
		}
	}
	if r.left < 0 {
		return nil, errors.New("its code is cut short")
	} else if head > 0 && r.left >= max(head, 8) {
		return nil, errors.New("its code has more states than it can name")
	}
	return m, nil
}

// moves reads the rest of a record, after its count or its mask.
func (r *bitReader) moves(format, head, symbols, width int) (moves []rule.Move) {
	for ; format == counted && head > 0 && r.left >= 0; head-- {
		moves = append(moves, rule.Move{Symbol: r.take(bits.Len(uint(symbols - 1))), To: r.take(width)})
	}
	for ; format == masked && head != 0; head &= head - 1 {
		moves = append(moves, rule.Move{Symbol: bits.TrailingZeros(uint(head)), To: r.take(width)})
	}
	return moves
}

type bitWriter struct {
	bytes   []byte
	written int
}

func (w *bitWriter) put(value, n int) {
	for ; n > 0; n, w.written = n-1, w.written+1 {
		if w.written%8 == 0 {
			w.bytes = append(w.bytes, 0)
		}
		w.bytes[w.written/8] |= byte(value >> (n - 1) & 1 << (7 - w.written%8))
	}
}

// encodeMachine returns the code of m, or false if the fields have no room for it.
func encodeMachine(m *rule.Machine) (string, bool) {
	states, accepting := withOneStart(m)
	symbols, most, format := 1, 0, masked
	for _, state := range states {
		for i, move := range state.Moves {
			if symbols = max(symbols, move.Symbol+1); i > 0 && move.Symbol == state.Moves[i-1].Symbol {
				format = counted
			}
		}
		most = max(most, len(state.Moves))
	}
	width, countBits := bits.Len(uint(len(states))), bits.Len(uint(most))
	var w bitWriter
	w.put(format, 2)
	w.put(width-1, 4)
	w.put(symbols-1, 4)
	w.put(1, width)
	w.put(accepting, width)
	w.put(bit(states[0].Accepts), 1)
	if format == counted {
		w.put(countBits, 4)
	}
	for _, state := range states {
		w.record(state.Moves, format, countBits, symbols, width)
	}
	return base64.RawURLEncoding.EncodeToString(w.bytes), width <= maxStateBits && symbols <= maxSide && countBits <= maxCountBits
}

func (w *bitWriter) record(moves []rule.Move, format, countBits, symbols, width int) {
	mask := 0
	for _, move := range moves {
		mask |= 1 << move.Symbol
	}
	if format == masked {
		w.put(mask, symbols)
	} else {
		w.put(len(moves), countBits)
	}
	for _, move := range moves {
		if format == counted {
			w.put(move.Symbol, bits.Len(uint(symbols-1)))
		}
		w.put(move.To, width)
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// withOneStart returns the states of a machine like m: a new start, then so many
// that accept, then the rest. The moves of each are in the order of their symbols.
func withOneStart(m *rule.Machine) (states []rule.State, accepting int) {
	states, numbers := make([]rule.State, 1), make([]int, len(m.States))
	for _, accepts := range []bool{true, false} {
		for n, state := range m.States {
			if state.Accepts == accepts {
				numbers[n], states, accepting = len(states), append(states, state), accepting+bit(accepts)
			}
		}
	}
	for _, start := range m.Starts {
		states[0].Accepts = states[0].Accepts || m.States[start].Accepts
		states[0].Moves = append(states[0].Moves, m.States[start].Moves...)
	}
	for n, state := range states {
		states[n].Moves = nil
		for symbol := range maxSide + 1 {
			for _, move := range state.Moves {
				if move.Symbol == symbol {
					states[n].Moves = append(states[n].Moves, rule.Move{Symbol: symbol, To: numbers[move.To]})
				}
			}
		}
	}
	return states, accepting
}
