package cover

import (
	"cmp"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// A Count is a number of solutions, of any size. It is an immutable value that
// allocates nothing while it fits in 64 bits. The zero value is 0. Compare
// counts with [Count.Cmp].
type Count struct {
	_     [0]func() // forbids ==, which would find equal large counts to differ
	small uint64
	large *big.Int // nil whenever the count fits in small
}

// CountOf returns n as a Count.
func CountOf(n uint64) Count { return Count{small: n} }

// CountOfBig returns the absolute value of n as a Count.
func CountOfBig(n *big.Int) Count {
	n = new(big.Int).Abs(n)
	if n.IsUint64() {
		return CountOf(n.Uint64())
	}
	return Count{large: n}
}

// Uint64 returns c, and whether it fits. If not, n is the largest uint64.
func (c Count) Uint64() (n uint64, fits bool) {
	if c.large != nil {
		return 1<<64 - 1, false
	}
	return c.small, true
}

// Big returns c as a new big.Int.
func (c Count) Big() *big.Int {
	if c.large != nil {
		return new(big.Int).Set(c.large)
	}
	return new(big.Int).SetUint64(c.small)
}

// Is reports whether c equals n.
func (c Count) Is(n uint64) bool { return c.large == nil && c.small == n }

// Add returns c + d.
func (c Count) Add(d Count) Count {
	if sum, carry := bits.Add64(c.small, d.small, 0); carry == 0 && c.large == nil && d.large == nil {
		return CountOf(sum)
	}
	sum := c.Big()
	return Count{large: sum.Add(sum, d.Big())}
}

// Cmp returns -1, 0 or +1 as c is less than, equal to or greater than d.
func (c Count) Cmp(d Count) int {
	if c.large == nil && d.large == nil {
		return cmp.Compare(c.small, d.small)
	}
	return c.Big().Cmp(d.Big())
}

// String returns c in decimal.
func (c Count) String() string {
	text, _ := c.AppendText(nil)
	return string(text)
}

// Format makes c print as a number with the verbs of package fmt, such as %d.
func (c Count) Format(state fmt.State, verb rune) { c.Big().Format(state, verb) }

// AppendText appends c in decimal. It never fails.
func (c Count) AppendText(dst []byte) ([]byte, error) {
	if c.large != nil {
		return c.large.Append(dst, 10), nil
	}
	return strconv.AppendUint(dst, c.small, 10), nil
}

// MarshalText returns c in decimal. In JSON that makes a count a string, which
// no reader rounds.
func (c Count) MarshalText() ([]byte, error) { return c.AppendText(nil) }

// UnmarshalText reads a count written in decimal digits.
func (c *Count) UnmarshalText(text []byte) error {
	n, ok := new(big.Int).SetString(string(text), 10)
	if !ok || strings.ContainsAny(string(text), "+-") {
		return fmt.Errorf("%q is not a count", text)
	}
	*c = CountOfBig(n)
	return nil
}
