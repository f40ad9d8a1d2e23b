package format

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/token"
)

// fuzzReader checks what must hold for any input: no panic, records that are well
// formed and survive writing, and the same result however the bytes arrive.
func fuzzReader(f *testing.F, isSeed func(text string) bool, more ...string) {
	var seeds []string
	for _, s := range samples(f) {
		seeds = append(seeds, string(s.data))
	}
	reported, err := filepath.Glob("testdata/reported/*")
	require.NoError(f, err)
	for _, path := range reported {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		seeds = append(seeds, string(data))
	}
	for _, s := range gridStyles {
		seeds = append(seeds, s.draw(puzzle))
	}
	for _, seed := range seeds {
		if isSeed(seed) {
			f.Add([]byte(seed), uint8(0))
		}
	}
	for i, seed := range more {
		f.Add([]byte(fill(seed)), uint8(0))
		f.Add([]byte(fill(seed)), uint8(i))
	}
	choices := []Settings{
		{}, {Format: Line}, {Format: Grid}, {Format: CSV}, {Format: JSON}, {Format: XML}, {Format: Pencilmarks}, {Format: SDX},
		{Column: "2"}, {AnswerColumn: "2", KeepRows: true}, {Alphabet: "0-8"}, {Alphabet: Numbers}, {Layout: sudoku.Layout{BoxRows: 2, BoxCols: 2}}, {Layout: sudoku.Layout{Windoku: true}},
	}
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		settings := choices[int(choice)%len(choices)]
		got := read(t, bytes.NewReader(data), "in", settings)
		require.True(t, got.err != nil || len(got.records) > 0)
		for i, record := range got.records {
			require.Equal(t, token.CleanLabel(record.Label), record.Label)
			require.Positive(t, record.Line)
			if record.Err != nil {
				require.False(t, strings.ContainsAny(record.Err.Error(), "\t\r\n\x1b"))
				continue
			}
			require.True(t, fitsShape(record.Puzzle))
			require.Contains(t, []int{0, record.Puzzle.Shape.NumGridCells()}, len(record.Stated))
			if !record.Puzzle.Shape.HasRules() && len(record.Unread) == 0 { // a writer may refuse what is unread
				require.Equal(t, got.lines[i:i+1], readText(t, write(t, JSON, record), Settings{}).lines)
			}
		}
		// A map of regions or a rule that comes after a pause in the input is too late for its puzzle, and is a record of its own.
		slow := read(t, iotest.OneByteReader(bytes.NewReader(data)), "in", settings)
		mayHaveRule := bytes.Contains(data, []byte("~")) || doubt.InProse(string(data))
		isLate := strings.Contains(strings.Join(slow.lines, ""), "may be a rule of") || len(slow.records) > len(got.records) && mayHaveRule
		if got.err == nil && !strings.Contains(strings.Join(got.notes, ""), "jigsaw") && !isLate {
			require.Equal(t, got, slow)
		}
	})
}

func FuzzLines(f *testing.F) {
	fuzzReader(f, func(text string) bool { return strings.Contains(text, "....") && !strings.Contains(text, ",") },
		"$4\n$6\n$L\n", "#1 $P # a\n", "Puzzle: $P\nSolution: $S", spread(puzzle, " ", 9), spread(zeros(puzzle), " ", 1), string(zipped([]byte(puzzle))))
}

func FuzzTables(f *testing.F) {
	fuzzReader(f, func(text string) bool { return strings.Contains(text, ",") && !strings.ContainsAny(text, "[{") },
		"name;puzzle;box\n\"a\nb\";$6;3x2\n", "id,"+cellNames("r%dc%d")+"\n7,"+spread(puzzle, ",", 1), "|puzzle|\n|-|\n|$4|")
}

func FuzzGrids(f *testing.F) {
	fuzzReader(f, func(text string) bool { return strings.Count(text, "\n") > 3 && !strings.ContainsAny(text, ",<") },
		"|1 |2 |\n|  | 3|\n-----\n|  |  |\n| 4|  |\n", "12 3 4 12\n4 12 12 3\n1 2 3 4\n3 4 1 2\n", strings.Repeat("Grid 1\n$G", 5))
}

func FuzzLiterals(f *testing.F) {
	fuzzReader(f, func(text string) bool { return strings.ContainsAny(text, "[{") },
		`{"puzzle":"$4","regions":"1112132233423444","alphabet":"1-4","diagonal":true}`, `[[7,"$P","$S"],["$4"]]`,
		strings.Repeat(`{"id":"a","q":"$P","meta":{"n":1}}`+"\n"+`{"s":"$S","q":"$1","tags":["b"],"id":2}`+"\n", 3),
		`{"a":[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,{"value":2,"given":true}]]}`)
}

func FuzzXML(f *testing.F) {
	fuzzReader(f, func(text string) bool { return strings.HasPrefix(text, "<") },
		`<?xml version="1.0" encoding="iso-8859-1"?><a><puzzle>$4</puzzle></a>`, `<game data="version: 1&#10;`+strings.Repeat("0|-|1|", 16)+`"/>`)
}

func FuzzRegions(f *testing.F) {
	f.Add("AAAB\nACBB\nCCDB\nCDDD\n")
	f.Add("# map\n10,10,10,11,10,12,11,11,12,12,13,11,12,13,13,13")
	f.Fuzz(func(t *testing.T, text string) {
		if regions, err := ReadRegions(strings.NewReader(text), "map"); err == nil {
			_, err = sudoku.NewShape(sudoku.Layout{Regions: regions})
			require.NoError(t, err)
		}
	})
}
