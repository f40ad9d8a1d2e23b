package logic

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Rating is a difficulty on the scale of Sudoku Explainer 1.2.1, in tenths: 72 is 7.2.
type Rating uint8

const (
	// MinRating is that of filling the last empty cell of a house.
	MinRating Rating = 10
	// MaxRating is given to a puzzle that the techniques cannot finish.
	MaxRating Rating = 200
)

// ParseRating reads a rating such as "7.2" or "7".
func ParseRating(text string) (Rating, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	tenths := math.Round(number * 10)
	if err != nil || number != tenths/10 || tenths < float64(MinRating) || tenths > float64(MaxRating) {
		return 0, fmt.Errorf("%q is not a rating: want a number from %v to %v with at most one decimal", text, MinRating, MaxRating)
	}
	return Rating(tenths), nil
}

func (r Rating) String() string { return strconv.Itoa(int(r/10)) + "." + strconv.Itoa(int(r%10)) }

// MarshalJSON writes r as a number with one decimal.
func (r Rating) MarshalJSON() ([]byte, error) { return []byte(r.String()), nil }

// Level returns the level whose range holds r.
func (r Rating) Level() Level {
	level := Easy
	for level < Extreme && r > levels[level].highest {
		level++
	}
	return level
}

// A Level is a named range of ratings.
type Level uint8

// The levels, from the easiest.
const (
	Easy    Level = iota // 1.0 to 1.5: hidden singles
	Medium               // 1.6 to 2.8: naked singles, pointing and claiming
	Hard                 // 2.9 to 6.2: subsets, fish, wings and unique rectangles
	Expert               // 6.3 to 7.5: chains without branches
	Extreme              // 7.6 and above: forcing chains
)

var levels = [...]struct {
	name    string
	highest Rating
}{{"easy", 15}, {"medium", 28}, {"hard", 62}, {"expert", 75}, {"extreme", MaxRating}}

// Levels returns all levels, from the easiest.
func Levels() []Level { return []Level{Easy, Medium, Hard, Expert, Extreme} }

// ParseLevel returns the level of that name, in any case.
func ParseLevel(name string) (Level, error) {
	var names []string
	for _, level := range Levels() {
		if strings.EqualFold(strings.TrimSpace(name), level.String()) {
			return level, nil
		}
		names = append(names, level.String())
	}
	return 0, fmt.Errorf("%q is not a level: want one of %s", name, strings.Join(names, ", "))
}

func (l Level) String() string {
	if l > Extreme {
		return fmt.Sprintf("Level(%d)", uint8(l))
	}
	return levels[l].name
}

// MarshalText returns the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// Range returns the lowest and the highest rating of the level.
func (l Level) Range() (lowest, highest Rating) {
	switch {
	case l > Extreme:
		return 0, 0
	case l == Easy:
		return MinRating, levels[l].highest
	}
	return levels[l-1].highest + 1, levels[l].highest
}

// A Difficulty says how hard a puzzle is.
type Difficulty struct {
	// ER is the rating of the hardest step, and so of the puzzle.
	ER Rating
	// EP is the rating of the hardest step up to the first placement.
	EP Rating
	// ED is the rating of the first step.
	ED Rating
	// Hardest is the technique of the first step that is rated ER.
	Hardest Technique
}

// Level returns the level of the puzzle, which its ER decides.
func (d Difficulty) Level() Level { return d.ER.Level() }
