package format

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/width"
	"pgregory.net/rapid"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

func zipped(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.HuffmanOnly)
	w.Write(data)
	w.Close()
	return out.Bytes()
}

func TestSamplesHoweverTheyAreSaved(t *testing.T) {
	encoded := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			text, err := e.NewEncoder().String(text)
			require.NoError(t, err)
			return text
		}
	}
	utf16 := encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))
	ways := map[string]func(string) string{
		"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
		"CR":                strings.NewReplacer("\n", "\r").Replace,
		"no last newline":   func(text string) string { return strings.TrimRight(text, "\n") },
		"blank lines round": func(text string) string { return "\n\n" + text + "\n\n" },
		"byte-order mark":   encoded(unicode.UTF8BOM),
		"UTF-16":            utf16,
		"UTF-16BE":          encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16, no mark":   func(text string) string { return utf16("\n\n" + text)[2:] },
		"UTF-32":            encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
		"gzip":              func(text string) string { return string(zipped([]byte(text))) },
		"gzip of UTF-16":    func(text string) string { return string(zipped([]byte(utf16(text)))) },
		"full-width digits": func(text string) string {
			head, body := "", text
			if strings.HasPrefix(text, "<?xml") {
				head, body, _ = strings.Cut(text, "\n")
			}
			return head + strings.Map(func(r rune) rune {
				if token.IsDigit(r) {
					return width.LookupRune(r).Wide()
				}
				return r
			}, body)
		},
	}
	for _, s := range samples(t) {
		text := strings.NewReplacer("\r", "", "\ufeff", "").Replace(string(s.data))
		for way, save := range ways {
			var settings Settings
			if way == "UTF-16, no mark" && len(text) != token.Length(text) {
				assert.ErrorContains(t, read(t, strings.NewReader(save(text)), s.name, settings).err, "--encoding")
				settings.Encoding = "utf-16le"
			}
			got := read(t, strings.NewReader(save(text)), s.name, settings)
			assert.NoError(t, got.err, "%s, %s", s.name, way)
			assert.Equal(t, s.want, got.lines, "%s, %s", s.name, way)
		}
	}
}

func readFile(t *testing.T, path string, settings Settings) result {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	got := read(t, file, filepath.Base(path), settings)
	require.NoError(t, got.err)
	return got
}

func count(t *testing.T, p sudoku.Puzzle) sudoku.Result {
	t.Helper()
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	found, err := solver.Count(t.Context(), p, 0)
	require.NoError(t, err)
	return found
}

func TestAmbiguousSamples(t *testing.T) {
	got := readFile(t, "testdata/ambiguous/short-line-in-batch.txt", Settings{})
	require.Len(t, got.records, 3)
	assert.NoError(t, errors.Join(got.records[0].Err, got.records[2].Err))
	assert.EqualError(t, got.records[1].Err, "short-line-in-batch.txt:2: 80 cells, not 81")

	got = readFile(t, "testdata/ambiguous/spreadsheet-mangled-numbers.csv", Settings{})
	require.Len(t, got.records, 2)
	for _, record := range got.records {
		assert.ErrorContains(t, record.Err, "a spreadsheet turned the digits into a number")
	}

	got = readFile(t, "testdata/ambiguous/6x6-both-box-shapes.txt", Settings{})
	assert.Equal(t, "1", count(t, got.records[0].Puzzle).Count.String())
	assert.Equal(t, []string{"6x6 read with the default 2x3 boxes (see --box)"}, got.notes)
	got = readFile(t, "testdata/ambiguous/6x6-both-box-shapes.txt", Settings{Layout: sudoku.Layout{BoxRows: 3, BoxCols: 2}})
	assert.Equal(t, "5", count(t, got.records[0].Puzzle).Count.String())

	got = readFile(t, "testdata/ambiguous/sukaku-no-givens.txt", Settings{})
	assert.Equal(t, make(sudoku.Grid, 81), got.records[0].Puzzle.Clues)
	assert.Equal(t, "1", count(t, got.records[0].Puzzle).Count.String())
	assert.Len(t, got.lines[0], 729)
}

func TestPublicSets(t *testing.T) {
	folder := os.Getenv("DLX_DATA")
	if folder == "" {
		t.Skip("DLX_DATA is not set")
	}
	for name, puzzles := range map[string]int{
		"17clue.txt": 49158, "kaggle20k.csv": 20000, "serg.txt": 10000, "counted43.txt": 43, "sukaku_generated.txt": 14,
		"16x16_100.txt": 100, "16x16_lloyd_amos.txt": 2100, "25x25_lloyd_amos.txt": 2100, "tricky.tsv": 18,
	} {
		if testing.Short() && puzzles > 100 {
			continue
		}
		got := readFile(t, filepath.Join(folder, "sudoku", name), Settings{})
		assert.Len(t, got.records, puzzles, name)
		assert.Zero(t, token.Count(got.records, func(r Record) bool { return r.Err != nil || r.Alphabet != Canonical }), name)
	}
	sum := 0
	for _, record := range readFile(t, filepath.Join(folder, "sudoku", "euler96.txt"), Settings{}).records {
		corner := count(t, record.Puzzle).Solution
		sum += 100*int(corner[0]) + 10*int(corner[1]) + int(corner[2])
	}
	assert.Equal(t, 24702, sum)
}

func TestFilesThatAreRefused(t *testing.T) {
	after := func(start, endless string) io.Reader {
		return io.MultiReader(strings.NewReader(start), repeat(endless))
	}
	damaged := zipped([]byte(strings.Repeat(puzzle+"\n", 100)))
	for name, c := range map[string]struct {
		input   io.Reader
		is      error
		message string
	}{
		"empty":             {strings.NewReader(""), ErrNoPuzzle, "in: no puzzle found"},
		"comments":          {strings.NewReader("# one\n\n# two\n"), ErrNoPuzzle, ""},
		"prose":             {strings.NewReader("Dear diary,\nI solved 3 of 12 today.\n"), ErrNoPuzzle, ""},
		"header":            {strings.NewReader("quizzes,solutions\n"), ErrNoPuzzle, ""},
		"other JSON":        {strings.NewReader(`{"a": [1, 2, 3], "b": [[1, 2], [3, 4]]}`), ErrNoPuzzle, ""},
		"zeros":             {repeat("\x00"), ErrBinary, "in: not a text file"},
		"later zeros":       {after(strings.Repeat("#\n", 400), "a\x00\x00\x00\x00\x00\x00\x00\x00\n"), ErrBinary, "in:401:"},
		"workbook":          {strings.NewReader("PK\x03\x04rest"), ErrBinary, "save a workbook as CSV"},
		"endless line":      {after(puzzle+"\n", "1"), ErrLimit, "in:2: limit exceeded: a record is longer than 1 MiB"},
		"endless comments":  {repeat("#" + strings.Repeat(" ", 999) + "\n"), ErrLimit, "without a puzzle"},
		"endless brackets":  {repeat("["), ErrLimit, "nested more than 32 deep"},
		"endless elements":  {repeat("<a>"), ErrLimit, "nested more than 32 deep"},
		"endless string":    {after(`{"a": "`, "1"), ErrLimit, "longer than 1 MiB"},
		"endless array":     {after(`[`, "1,"), ErrLimit, "65536 columns"},
		"endless attribute": {after(`<a b="`, "1"), ErrLimit, "longer than 1 MiB"},
		"endless quotation": {after("puzzle,name\n"+puzzle+`,"`, "a\n"), ErrLimit, "starts on line 2"},
		"cut JSON":          {strings.NewReader(`[[1, 2`), nil, "bracket of line 1"},
		"crossed brackets":  {strings.NewReader(`{"a": [1}`), nil, "does not close"},
		"cut XML":           {strings.NewReader("<a>\n<b c='"), nil, "in:2: broken XML"},
		"cut gzip":          {bytes.NewReader(damaged[:len(damaged)/2]), io.ErrUnexpectedEOF, "damaged gzip"},
		"gzip header alone": {bytes.NewReader(damaged[:12]), nil, "damaged gzip"},
		"failing disk":      {io.MultiReader(strings.NewReader(puzzle+"\n12"), iotest.ErrReader(errFull)), errFull, "in:2:"},
	} {
		t.Run(name, func(t *testing.T) {
			got := read(t, c.input, "in", Settings{})
			require.ErrorAs(t, got.err, new(*Error))
			assert.ErrorContains(t, got.err, c.message)
			if c.is != nil {
				assert.ErrorIs(t, got.err, c.is)
			}
			for _, line := range got.lines {
				assert.Equal(t, puzzle, line, "a part of a line is no record")
			}
		})
	}
}

func TestRecordsBeforeAFailureAreKept(t *testing.T) {
	got := readText(t, fill(`{"puzzles": [{"puzzle": "$1"}, {"puzzle": "$2"}, {"puzz`), Settings{})
	assert.Equal(t, []string{first, second}, got.lines)
	assert.Error(t, got.err)
}

// A slowPipe gives one piece at each read, and fails the test if more is asked for.
type slowPipe struct {
	t     *testing.T
	piece string
}

func (p *slowPipe) Read(buf []byte) (int, error) {
	require.NotEmpty(p.t, p.piece, "the reader waited although it had a record")
	n := copy(buf, p.piece)
	p.piece = p.piece[n:]
	return n, nil
}

func TestReadBatchReturnsWhatIsAtHand(t *testing.T) {
	pipe := &slowPipe{t: t}
	r, err := NewReader(pipe, "pipe", Settings{})
	require.NoError(t, err)
	var batch Batch
	for _, piece := range []string{"$P\n", "$P\r", "\n$6\n", "$P easy\n" + puzzle[:40], puzzle[40:] + "\n", puzzle[1:] + "\n", "$G\n", `{"puzzle": "$P"}` + "\n"} {
		pipe.piece = fill(piece)
		require.NoError(t, r.ReadBatch(&batch, 100))
		assert.Equal(t, 1, batch.Len(), piece)
	}
}

func TestEndlessFilesStreamInSmallBatches(t *testing.T) {
	if testing.Short() {
		t.Skip("reads several mebibytes")
	}
	huge := strings.Repeat("0 ", 4095) + "64\n"
	for _, c := range []struct{ start, record string }{
		{"", "$G"}, {"", sheet.draw(puzzle)}, {"[", `"$P",`}, {`{"all": [`, `{"grid": "$P"},`}, {"", `{"grid": "$P"}`},
		{"<all>", `<game data="$Z"/>`}, {"", "$4\n"}, {"[", `"$4",`}, {"", huge},
	} {
		r, err := NewReader(io.MultiReader(strings.NewReader(c.start), repeat(fill(c.record))), "in", Settings{})
		require.NoError(t, err)
		var batch Batch
		for range 2 {
			require.NoError(t, r.ReadBatch(&batch, 300), c.record)
			assert.NoError(t, batch.Err(batch.Len()-1), c.record)
			assert.LessOrEqual(t, batch.Len()*len(batch.Puzzles()[0].Clues), draft.MaxBytes)
		}
		assert.Less(t, len(r.drafts), draft.MaxLines, c.record)
	}
}

func TestPlainLinesDoNotAllocate(t *testing.T) {
	for header, record := range map[string]string{
		"# none\n": "$P\n", "": "$Z\r\n", "quizzes,solutions\n": "$Z,$S\n", "Title\n": "$P\r",
		"#\n": "a7 $P:1:$S # note\n", "id,source,puzzle,solution,clues\n": "7,puzzles4_forum_hardest_1905,$P,$S,27\n",
	} {
		r, err := NewReader(io.MultiReader(strings.NewReader(header), repeat(fill(record))), "in", Settings{})
		require.NoError(t, err)
		var batch Batch
		next := func() {
			if err := r.ReadBatch(&batch, 1000); err != nil {
				t.Fatal(err)
			}
		}
		for range 10 {
			next()
		}
		assert.Zero(t, testing.AllocsPerRun(20, next), record)
		assert.Equal(t, puzzle, batch.Puzzles()[999].Clues.String())
	}
}

// readSlowly reads without the fast paths.
func readSlowly(t testing.TB, input io.Reader, settings Settings) result {
	r, err := NewReader(input, "in", settings)
	require.NoError(t, err)
	r.plainShape = nil
	return readAll(r)
}

func TestFastPathsAgreeWithTheGeneralParser(t *testing.T) {
	header := rapid.SampledFrom([]string{"", "", "puzzle,solution\n", "id,puzzle,answer\n", "a,b,c\n", "solution;grid;state\n", "clues\tquiz\tx\n", "puzzle\n"})
	word := rapid.SampledFrom([]string{"$P", "$P", "$Z", "$S", "$S", "$1", "", "7", "1.5", "Puzzle", "solution", "a b", "#", "#7", "x//", "$4", "some_long_name_of_a_set", "9E+80", "(a)"})
	separator := rapid.SampledFrom([]string{",", ",", ",", ";", "\t", " ", ": ", " # "})
	rapid.Check(t, func(rt *rapid.T) {
		text := header.Draw(rt, "header")
		for range 30 {
			for range rapid.IntRange(0, 3).Draw(rt, "words") {
				text += word.Draw(rt, "word") + separator.Draw(rt, "separator")
			}
			text += word.Draw(rt, "word") + "\n"
		}
		fast, slow := readText(t, fill(text), Settings{}), readSlowly(t, strings.NewReader(fill(text)), Settings{})
		for i := range min(len(fast.records), len(slow.records)) {
			require.Equal(rt, slow.records[i], fast.records[i], "line %d of %q", slow.records[i].Line, text)
		}
		require.Len(rt, fast.records, len(slow.records))
	})
}

func TestASmallPuzzleAfterPlainLines(t *testing.T) {
	text := fill(strings.Repeat("$P\n", 29) + "$4\n")
	fast := readText(t, text, Settings{})
	require.Len(t, fast.records, 30)
	assert.Equal(t, fill("$4"), fast.lines[29])
	assert.Equal(t, readSlowly(t, strings.NewReader(text), Settings{}).records, fast.records)
}

func TestLineNumbersSurviveBufferEnds(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		got := readText(t, strings.Repeat(fill("$P"+ending+"$1,$S"+ending), 1500)+"bad", Settings{})
		require.Len(t, got.records, 3001)
		for i, record := range got.records {
			if record.Line != i+1 || i < 3000 && (got.lines[i] != []string{puzzle, first}[i%2] || len(record.Stated) != 81*(i%2)) {
				t.Fatalf("record %d with %q: %+v", i, ending, record)
			}
		}
	}
}

func TestBadSettings(t *testing.T) {
	for message, settings := range map[string]Settings{
		"unknown format": {Format: "pdf"},
		"twice":          {Alphabet: "ABCA"},
		"3 symbols":      {Alphabet: "A-C"},
		"may not hold":   {Alphabet: "123."},
		"16 symbols":     {Alphabet: "0-F", Layout: sudoku.Layout{BoxRows: 3, BoxCols: 3}},
		"invalid layout": {Layout: sudoku.Layout{BoxRows: 9, BoxCols: 9}},
	} {
		assert.ErrorContains(t, settings.Validate(), message)
	}
	for _, text := range []string{"", "3", "3x", "0x4", "2x3x4", "-2x-3", "99999999999999999999x1"} {
		_, _, err := ParseBox(text)
		assert.Error(t, err, text)
	}
}

func TestReadRegions(t *testing.T) {
	want := []int{0, 0, 0, 1, 0, 2, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3}
	for _, text := range []string{
		"AAAB\nACBB\nCCDB\nCDDD\n", "0001021122312333", "# map 7\n1 1 1 2\r\n1 3 2 2\r\n3 3 4 2\r\n3 4 4 4",
		"[[10,10,10,11],[10,12,11,11],[12,12,13,11],[12,13,13,13]]", "\ufeffaaa|b\n--+--\na|c|bb\ncc|d|b\nc|ddd",
	} {
		regions, err := ReadRegions(strings.NewReader(text), "map")
		require.NoError(t, err, text)
		assert.Equal(t, want, regions, text)
	}
	for text, message := range map[string]string{"": "map: no region", "AAAB\nACBB\nCCDB\nCDD": "15 region labels", "AAAA\nACBB\nCCDB\nCDDD": "has 5 cells"} {
		_, err := ReadRegions(strings.NewReader(text), "map")
		assert.ErrorContains(t, err, message)
	}
	_, err := ReadRegions(repeat("A\n"), "map")
	assert.ErrorIs(t, err, ErrLimit)
}
