package pdf_test

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/format/pdf"
)

const (
	easy     = "...5..1.......65723.8..74..1...5.......1..8.3..3.6.....9...5......38.9....1.9..4."
	solution = "627549138914836572358217469182753694769124853543968217296475381475381926831692745"
)

func record(t testing.TB, line, label string) format.Record {
	p, err := sudoku.Parse(line)
	require.NoError(t, err)
	return format.Record{Puzzle: p, Label: label}
}

func write(t testing.TB, settings pdf.Settings, records ...format.Record) (file []byte, notes []string) {
	booklet, err := pdf.NewBooklet(settings)
	require.NoError(t, err)
	for _, r := range records {
		_, err := booklet.Add(t.Context(), r)
		require.NoError(t, err)
	}
	var out bytes.Buffer
	require.NoError(t, booklet.Write(&out))
	return out.Bytes(), booklet.Notes()
}

// pages returns the pieces of text on each page, in the order of writing, with "|" after each.
func pages(t *testing.T, file []byte) (texts []string) {
	streams := regexp.MustCompile(`(?s)/Contents \d+ 0 R>>\nendobj\n.*?stream\n`)
	pieces := regexp.MustCompile(`(?s)Td \(((?:[^\\)]|\\.)+)\) Tj`)
	unescape := strings.NewReplacer(`\\`, `\`, `\(`, "(", `\)`, ")", `\r`, "\r")
	for _, at := range streams.FindAllIndex(file, -1) {
		stream, err := zlib.NewReader(bytes.NewReader(file[at[1]:]))
		require.NoError(t, err)
		content, err := io.ReadAll(stream)
		require.NoError(t, err)
		page := ""
		for _, piece := range pieces.FindAllSubmatch(content, -1) {
			text, err := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().String(unescape.Replace(string(piece[1])))
			require.NoError(t, err)
			page += text + "|"
		}
		texts = append(texts, page)
	}
	return texts
}

func TestPuzzlesComeBeforeTheirAnswers(t *testing.T) {
	file, notes := write(t, pdf.Settings{Title: "Задачи"}, record(t, easy, `Für (you) \`))
	require.Empty(t, notes)
	var clues, others string
	for cell, c := range easy {
		if c != '.' {
			clues += string(c) + "|"
		} else {
			others += solution[cell:cell+1] + "|"
		}
	}
	caption := `easy|1|Für (you) \|`
	require.Equal(t, []string{"Задачи|1|" + caption + clues, "Answers|Задачи|2|" + caption + clues + others}, pages(t, file))
	require.Contains(t, string(file), "/MediaBox [0 0 595.28 841.89]")
}

func TestALabelDoesNotRepeatTheLevel(t *testing.T) {
	file, _ := write(t, pdf.Settings{}, record(t, easy, "easy"))
	require.Equal(t, 1, strings.Count(pages(t, file)[0], "easy"))
}

func TestSettingsDecideThePages(t *testing.T) {
	var records []format.Record
	for range 13 {
		records = append(records, record(t, easy, ""))
	}
	file, _ := write(t, pdf.Settings{}, records...)
	require.Len(t, pages(t, file), 3+2)
	file, _ = write(t, pdf.Settings{PerPage: 4, NoAnswers: true, Paper: pdf.Letter}, records...)
	require.Len(t, pages(t, file), 4)
	require.Contains(t, string(file), "/MediaBox [0 0 612.00 792.00]")
	for _, settings := range []pdf.Settings{{PerPage: 5}, {Paper: "a3"}} {
		_, err := pdf.NewBooklet(settings)
		require.ErrorIs(t, err, sudoku.ErrUnsupported)
	}
}

func TestFaultsKeepTheirPlaceAndAreNamed(t *testing.T) {
	file, notes := write(t, pdf.Settings{},
		record(t, strings.Repeat(".", 81), "数独\x1b🙂"), format.Record{Err: errors.New("80 cells")}, record(t, easy, strings.Repeat("long ", 999)))
	require.Regexp(t, `several solutions\|1\|\?{4}\|unreadable\|2\|80 cells\|easy\|3\|(long ){3,9}[a-z]*…\|`, pages(t, file)[0])
	require.Len(t, notes, 2)

	booklet, err := pdf.NewBooklet(pdf.Settings{})
	require.NoError(t, err)
	require.ErrorIs(t, booklet.Write(io.Discard), format.ErrNoPuzzle)
	kanji := record(t, easy, "")
	kanji.Alphabet = "一二三四五六七八九"
	_, err = booklet.Add(t.Context(), kanji)
	require.ErrorContains(t, err, `font has no "一"`)
	late, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	verdict, err := booklet.Add(late, record(t, easy, ""))
	require.NoError(t, err)
	require.Equal(t, sudoku.TimedOut, verdict)
	for added := 0; err == nil && added <= 5000; added++ {
		_, err = booklet.Add(t.Context(), format.Record{Err: io.EOF})
	}
	require.ErrorIs(t, err, format.ErrLimit)
}

func FuzzText(f *testing.F) {
	f.Add("title", "label")
	f.Add("\xff\U0010ffff)", strings.Repeat("W\u0301\u200b", 200))
	f.Fuzz(func(t *testing.T, title, label string) {
		file, _ := write(t, pdf.Settings{Title: title, NoAnswers: true}, record(t, easy, label))
		require.Len(t, pages(t, file), 1)
	})
}
