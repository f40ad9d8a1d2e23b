// Package benchdata embeds the project's own benchmark sets, so that an
// installed program can be tried with no file at hand.
//
// A Sudoku set is plain text with one puzzle a line. An exact-cover set is one
// problem in the text format of package cover.
package benchdata

import (
	"embed"
	"encoding/json"
	"io/fs"
)

//go:embed manifest.json sudoku cover
var files embed.FS

// A Kind says what a set holds.
type Kind string

// The kinds of sets.
const (
	Sudoku Kind = "sudoku"
	Cover  Kind = "cover"
)

// A Set is an entry of the manifest.
type Set struct {
	Name        string `json:"name"`
	Kind        Kind   `json:"kind"`
	Description string `json:"description"`
	// Edition is 0 for a set as it was first made, and otherwise counts from 2.
	// Times on different editions must not be compared.
	Edition int `json:"edition,omitempty"`
	// File is the path of the set in [FS].
	File string `json:"file"`
	// Size is the number of puzzles, or of the options of a problem.
	Size int `json:"size"`
	// Verdict holds for every puzzle of a Sudoku set: "unique", "multiple" or "none".
	Verdict string `json:"verdict,omitempty"`
	// Solutions is the number of solutions of the problem, or of all the puzzles together.
	Solutions uint64 `json:"solutions"`
	// Digest is set if the verdict is "unique". It is the SHA-256, in
	// hexadecimal, of the solutions in order, one a line.
	Digest string `json:"digest,omitempty"`
	// Ratings are set for unique classic puzzles.
	Ratings Ratings `json:"ratings,omitzero"`
	// Command is the shell command that writes the set to standard output.
	Command string `json:"command"`
}

// Ratings sum up the ER of a set's puzzles, as "dlx sudoku rate" gives it.
type Ratings struct {
	Lowest  float64 `json:"lowest"`
	Median  float64 `json:"median"`
	Highest float64 `json:"highest"`
}

// FS returns the embedded files: manifest.json and the sets that it lists.
func FS() fs.FS { return files }

// Sets returns the manifest.
func Sets() []Set {
	// The manifest is compiled in and held by a test, so neither step can fail.
	text, _ := files.ReadFile("manifest.json")
	var sets []Set
	_ = json.Unmarshal(text, &sets)
	return sets
}

// Lookup returns the set of that name, and whether there is one.
func Lookup(name string) (Set, bool) {
	for _, set := range Sets() {
		if set.Name == name {
			return set, true
		}
	}
	return Set{}, false
}

// Open opens the set's file for reading.
func (s Set) Open() (fs.File, error) { return files.Open(s.File) }
