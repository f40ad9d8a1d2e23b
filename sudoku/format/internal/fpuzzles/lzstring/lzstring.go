// Package lzstring implements the base64 form of lz-string, the compression in
// f-puzzles links, with a limit on what a payload may expand to.
//
// It is LZW over UTF-16 units, with a dictionary that starts empty. Three codes
// are reserved, and a code has as many bits as the size of the dictionary. Codes
// are written low bit first, and fill each base64 character from its high bit.
package lzstring

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"
	"unicode/utf16"
)

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// The reserved codes.
const (
	newByte = iota // a unit not seen before follows, in 8 bits
	newWord        // the same, in 16 bits
	end
	reserved
)

// ErrTooLong is the error of a payload that expands past the limit.
var ErrTooLong = errors.New("the payload expands too far")

var (
	errCut      = errors.New("the payload is cut short")
	errTrailing = errors.New("more text follows the payload")
	errDamaged  = errors.New("the payload is damaged")
)

// Decompress returns the text of a payload, unless it has more than limit units.
// If the payload is cut short, it returns the start of the text with the error.
func Decompress(payload string, limit int) (string, error) {
	payload = strings.TrimRight(payload, "=")
	for i, r := range payload {
		if !strings.ContainsRune(alphabet, r) {
			return "", fmt.Errorf("%w: character %d is %q", errDamaged, i+1, r)
		}
	}
	// A phrase is kept as the place in the text where it first stood.
	type phrase struct{ start, length int }
	var text []uint16
	var previous phrase
	phrases := make([]phrase, reserved)
	in := bitReader{payload: payload}
	for {
		code := in.read(bits.Len(uint(len(phrases))))
		current := phrase{len(text), 1}
		isNew := code == newByte || code == newWord
		if isNew {
			text = append(text, uint16(in.read(8<<code)))
			phrases = append(phrases, current)
		}
		if previous.length > 0 {
			phrases = append(phrases, phrase{previous.start, previous.length + 1})
		}
		switch {
		case in.exhausted():
			return string(utf16.Decode(text[:current.start])), errCut
		case code == end && len(payload) > in.count/6+1:
			return "", errTrailing
		case code == end:
			return string(utf16.Decode(text)), nil
		case code >= len(phrases):
			return "", errDamaged
		case !isNew:
			current.length = phrases[code].length
			// One unit at a time, since the newest phrase ends with its own first unit.
			for i := range current.length {
				text = append(text, text[phrases[code].start+i])
			}
		}
		if len(text) > limit {
			return "", ErrTooLong
		}
		previous = current
	}
}

// Compress returns the payload of text.
func Compress(text string) string {
	// A phrase is a shorter one and a unit. The empty phrase has code 0. A map is quickest with a key of one word.
	type phrase uint64
	extend := func(code int, unit uint16) phrase { return phrase(code)<<16 | phrase(unit) }
	codes := make(map[phrase]int, len(text)/3)
	width := func() int { return bits.Len(uint(reserved + len(codes))) }
	add := func(p phrase) { codes[p] = reserved + len(codes) }

	var out bitWriter
	code := 0
	for units := utf16.Encode([]rune(text)); len(units) > 0; {
		first, codeWidth := units[0], width()
		_, seen := codes[extend(0, first)]
		if !seen {
			kind := min(int(first>>8), newWord)
			out.write(kind, codeWidth)
			out.write(int(first), 8<<kind)
			add(extend(0, first))
		}
		if code != 0 {
			add(extend(code, first))
		}
		for code = 0; len(units) > 0; units = units[1:] {
			longer := codes[extend(code, units[0])]
			if longer == 0 {
				break
			}
			code = longer
		}
		if seen {
			out.write(code, codeWidth)
		}
	}
	out.write(end, width())
	out.write(0, 6-out.count%6)
	return string(out.payload) + "==="[:(4-len(out.payload)%4)%4]
}

type bitReader struct {
	payload string
	count   int
}

// read gives zeros past the end of the payload.
func (r *bitReader) read(width int) (value int) {
	for i := range width {
		if r.count/6 < len(r.payload) {
			value |= strings.IndexByte(alphabet, r.payload[r.count/6]) >> (5 - r.count%6) & 1 << i
		}
		r.count++
	}
	return value
}

func (r *bitReader) exhausted() bool { return r.count > 6*len(r.payload) }

type bitWriter struct {
	payload []byte
	pending int
	count   int
}

func (w *bitWriter) write(value, width int) {
	for i := range width {
		w.pending = w.pending<<1 | value>>i&1
		if w.count++; w.count%6 == 0 {
			w.payload, w.pending = append(w.payload, alphabet[w.pending]), 0
		}
	}
}
