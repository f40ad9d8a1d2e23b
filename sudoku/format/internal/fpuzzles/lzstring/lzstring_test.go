package lzstring

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// The payloads are what compressToBase64 of the JavaScript library 1.5.0 gives.
var known = map[string]string{
	"":                 "Q===",
	"a":                "IZA=",
	"aaaaaaaaaaaaaaaa": "IY1/EA==",
	"abababababcabc":   "IYI17EGNSo==",
	`{"size":9,"title":"Küche 数独 🍎"}`: "N4IgzglgXgpiBcBOANCALhNAbO8QGkAfgYwAsYACQB1NAbpwsB4NwOX2QBfIA===",
}

func TestKnownPayloads(t *testing.T) {
	for text, payload := range known {
		require.Equal(t, payload, Compress(text))
		got, err := Decompress(payload, 100)
		require.NoError(t, err)
		require.Equal(t, text, got)
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	payload := strings.TrimRight(Compress(`{"size":9,"grid":[[{},{},{"value":5}]]}`), "A=")
	for n := range len(payload) {
		_, err := Decompress(payload[:n], 100)
		require.ErrorIs(t, err, errCut, n)
	}
}

func TestLimit(t *testing.T) {
	payload := Compress(strings.Repeat("x", 10000))
	_, err := Decompress(payload, 10000)
	require.NoError(t, err)
	_, err = Decompress(payload, 9999)
	require.ErrorIs(t, err, ErrTooLong)
}

func Fuzz(f *testing.F) {
	for text, payload := range known {
		f.Add(text)
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, input string) {
		const limit = 1000
		text, _ := Decompress(input, limit)
		require.LessOrEqual(t, utf8.RuneCountInString(text), limit)
		if utf8.ValidString(input) {
			text, err := Decompress(Compress(input), len(input))
			require.NoError(t, err)
			require.Equal(t, input, text)
		}
	})
}
