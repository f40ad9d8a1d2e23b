package sweep

import "math/bits"

// A field is where a key holds an item.
//
// An item without colours is a counter that starts so far below its top bit that
// the last use allowed sets that bit. For an item used at most once it is just
// that bit. A coloured item holds the code of its colour, or 0 if it has none yet.
type field struct {
	word         int
	shift, width int
	codes        []uint64 // per colour
	stepsLeft    int32    // that have an option with the item
}

func (f *field) mask() uint64 { return (1<<f.width - 1) << f.shift }
func (f *field) top() uint64  { return 1 << (f.shift + f.width - 1) }

// after returns the counter of it after so many uses.
func (f *field) after(uses int32, it *item) uint64 { return f.top() - uint64(it.most-uses)<<f.shift }

// colorCodes returns n codes with equally many bits set, so that none lies within
// another (Sperner). An option then clashes with the bits outside its own code,
// which lets through both that colour and none. No code fills the width.
func colorCodes(n int) (codes []uint64, width int) {
	for width = 2; ; width++ {
		codes = codes[:0]
		for code := range uint64(1) << width {
			if bits.OnesCount64(code) == width/2 {
				codes = append(codes, code)
			}
		}
		if len(codes) >= n {
			return codes, width
		}
	}
}

// layOut gives each item a field for as long as it is in the frontier, and
// returns the words in a key.
func (r *residue) layOut(groups []group) (fields []field, words int) {
	fields = make([]field, r.NumItems)
	used := []uint64{0}
	var firstFree [65]int // per width: no earlier word has room
	for _, g := range groups {
		for _, i := range g.opens {
			f, it := &fields[i], &r.items[i]
			f.width = bits.Len32(uint32(it.most-1)) + 1
			if len(it.colors) > 0 {
				f.codes, f.width = colorCodes(len(it.colors))
			}
			for f.word = firstFree[f.width]; used[f.word]&f.mask() != 0; {
				if f.shift++; f.shift+f.width > 64 {
					f.word, f.shift = f.word+1, 0
				}
				if f.word == len(used) {
					used = append(used, 0)
				}
			}
			used[f.word], firstFree[f.width] = used[f.word]|f.mask(), f.word
		}
		for _, i := range g.touches {
			fields[i].stepsLeft++
		}
		for _, i := range g.closes {
			used[fields[i].word] &^= fields[i].mask()
			for width, word := range firstFree {
				firstFree[width] = min(word, fields[i].word)
			}
		}
	}
	return fields, len(used)
}
