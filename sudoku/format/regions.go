package format

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
)

// ReadRegions reads the map of a jigsaw, for [sudoku.Layout]. The map gives
// each cell a label, as one character or as a word, on one line or on several.
// Frames, delimiters and lines that start with "#" are skipped.
func ReadRegions(input io.Reader, name string) ([]int, error) {
	src := newSource(input)
	var text strings.Builder
	for {
		line, err := src.peekLine()
		if err == nil && src.offset() > maxRecordBytes {
			err = errTooLong
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, &Error{File: name, Line: src.line, Err: err}
		}
		before, _, _ := strings.Cut(string(line), "#")
		text.WriteString(before + "\n")
		src.skipLine(line)
	}
	regions, err := parseRegions(text.String())
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	return regions, nil
}

func parseRegions(text string) ([]int, error) {
	labels := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(labels) == 0 {
		return nil, errors.New("no region labels found")
	}
	byWord, wordErr := numberRegions(labels)
	if wordErr == nil {
		return byWord, nil
	}
	byChar, charErr := numberRegions(strings.Split(strings.Join(labels, ""), ""))
	if charErr != nil && isSquare(len(labels)) && len(labels) > maxSymbolSize {
		return nil, wordErr
	}
	return byChar, charErr
}

func numberRegions(labels []string) ([]int, error) {
	regions := make([]int, len(labels))
	numbers := map[string]int{}
	for cell, label := range labels {
		if _, seen := numbers[label]; !seen {
			numbers[label] = len(numbers)
		}
		regions[cell] = numbers[label]
	}
	if _, err := sudoku.NewShape(sudoku.Layout{Regions: regions}); err != nil {
		return nil, err
	}
	return regions, nil
}

func isSquare(n int) bool { return sideOf(n)*sideOf(n) == n }
