package cover_test

import (
	"bytes"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/exactcover/cover"
)

// expectedCounts maps the path of each file listed in dir to the last field of its row.
func expectedCounts(t testing.TB, dir string) map[string]string {
	table, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	require.NoError(t, err)
	counts := map[string]string{}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Fields(row)
		counts[filepath.Join(dir, fields[0])] = fields[len(fields)-1]
	}
	return counts
}

func countSubsetsThatSolve(p *cover.Problem) (count int) {
	for subset := range 1 << p.NumOptions() {
		var options []cover.Option
		for o := range cover.Option(p.NumOptions()) {
			if subset>>o&1 == 1 {
				options = append(options, o)
			}
		}
		if p.Verify(options) == nil {
			count++
		}
	}
	return count
}

func TestReadEdgeCases(t *testing.T) {
	counts := expectedCounts(t, "testdata/edge")
	maps.Copy(counts, expectedCounts(t, "testdata/reported"))
	for path, want := range counts {
		p, err := cover.ReadFile(path)
		if want == "error" {
			var fault *cover.SyntaxError
			if assert.ErrorAs(t, err, &fault, path) {
				assert.Equal(t, path, fault.File)
			}
		} else if assert.NoError(t, err, path) {
			assert.Equal(t, want, strconv.Itoa(countSubsetsThatSolve(p)), path)
		}
	}
}

func TestInstancesAreWrittenAsTheyWereRead(t *testing.T) {
	for path := range expectedCounts(t, "testdata") {
		p, err := cover.ReadFile(path)
		require.NoError(t, err)
		original, err := os.ReadFile(path)
		require.NoError(t, err)
		_, options, _ := strings.Cut(withoutComments(string(original)), "\n")
		_, writtenOptions, _ := strings.Cut(withoutComments(written(t, p)), "\n")
		assert.Equal(t, options, writtenOptions, path)
	}
}

func written(t require.TestingT, p *cover.Problem) string {
	var text strings.Builder
	require.NoError(t, cover.Write(&text, p))
	return text.String()
}

func withoutComments(text string) string {
	for strings.HasPrefix(text, "|") {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}

func read(text string, settings cover.ReadSettings) (*cover.Document, error) {
	return cover.ReadDocument(strings.NewReader(text), settings)
}

// The same problem, as Knuth's format has it with named and with numbered columns.
const (
	named    = "a b c\na c\nb\na b\n"
	numbered = "c1 c2 c3\nc1 c3\nc2\nc1 c2\n"
)

func TestReadDetectsTheFormat(t *testing.T) {
	inUTF16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(named)
	require.NoError(t, err)
	for _, c := range []struct {
		name, text string
		format     cover.Format
		want       string
	}{
		{"mark", "\uFEFF" + named, "knuth", named},
		{"utf-16", inUTF16, "knuth", named},
		{"cr", "a b c\ra c\rb\ra b\r", "knuth", named},
		{"no-break space", "a\u00a0b c\na\u3000c\nb\na b", "knuth", named},
		{"digits", "0 1\n0\n1\n0 1\n", "knuth", "0 1\n0\n1\n0 1\n"},
		{"both.dlx", "0 1\n1 0\n", "knuth", "0 1\n1 0\n"},
		{"coordinates", "0,0 0,1\n0,0\n0,1\n", "knuth", "0,0 0,1\n0,0\n0,1\n"},
		{"pairs", "[0,0] [0,1]\n[0,0]\n[0,1]\n", "knuth", "[0,0] [0,1]\n[0,0]\n[0,1]\n"},
		{"no size", "2 1\n1\n1\n1\n", "knuth", "2 1\n1\n1\n1\n"},
		{"angles", "<a> <b>\n<a> <b>\n", "knuth", "<a> <b>\n<a> <b>\n"},
		{"knuth.xc", "| c\na //\na //\n", "knuth", "a //\na //\n"},

		{"comment", "// c\na b \\ // d\nc\na \\\n  c // e\n\nb\n// f\na b\n", "aaw", named},
		{"named.XC", "a b c // d\na c\nb\na b\n", "aaw", named},
		{"bounds", "a[0:2] b[3] \\\n| x\na x:R\n", "aaw", "0:2|a b[3] | x\na x:R\n"},

		{"ec", "c sets\np ec 3 2\ns 1 3\nc next\ns 2\n", "ec", "1 2 3\n1 3\n2\n"},
		{"orlib", " 3 2\n 5 2 1\n 3\n 6 1 2\n", "orlib", "1 2 3\n1 3 |5\n2 |6\n"},

		{"spaced", "1 0 1\n0 1 0\n1 1 0\n", "matrix", numbered},
		{"packed", "101\n010\n110\n", "matrix", numbered},
		{"commas", "# note\n1, 0, 1,\r\n,,,\n0, 1, 0,\n1, 1, 0,\n", "matrix", numbered},
		{"literal", "[\n  [1, 0, 1],\n  [0, 1, 0],\n  [1, 1, 0]\n]\n", "matrix", numbered},
		{"numpy", "1.0e+00 0.0e+00 1.0e+00\n0E0 1. 0.\n1e0 1.0 0.0\n", "matrix", numbered},
		{"labels", "A 1 0 1\nB 0 1 0\nC 1 1 0\n", "matrix", numbered},
		{"names", "a b c\n1 0 1\n0 1 0\n1 1 0\n", "matrix", named},
		{"tabs", "\ta\tb\tc\nx y\t1\t0\t1\nz\t0\t1\t0\nw\t1\t1\t0\n", "matrix", named},
		{"quotes", `"a";"b";"c"` + "\n" + `"1";"0";"1"` + "\n0;1;0\n1;1;0", "matrix", named},
		{"index", ",a,b,c\n0,1,0,1\n1,0,1,0\n2,1,1,0\n", "matrix", named},
		{"corner", "id,a,b,c\n\"x,y\",1,0,1\nz,0,1,0\nw,1,1,0\n", "matrix", named},
		{"numbers", "0,1,2\n1,0,1\n", "matrix", "0 1 2\n0 2\n"},
		{"two columns", "1 0\n0 1\n1 1\n", "matrix", "c1 c2\nc1\nc2\nc1 c2\n"},
		{"one line", "[[1,0,1],[0,1,0],[1,1,0]]", "matrix", numbered},
		{"one line below a comment", "// c\n[[1,0,1],[0,1,0],[1,1,0]]", "matrix", numbered},
		{"mathematica", "{{1, 0, 1}, {0, 1, 0},\n {1, 1, 0}}", "matrix", numbered},
		{"c", "// a test\nint m[3][3] = {\n{1,0,1}, // first\n{0,1,0},\n{1,1,0}};", "matrix", numbered},
		{"java", "int[][] m = new int[][] {{1,0,1},{0,1,0},{1,1,0}};", "matrix", numbered},
		{"python", "A = np.array([[1, 0, 1],\n [0, 1, 0],\n [1, 1, 0]], dtype=int)", "matrix", numbered},
		{"tuples", "((True, False, True), (False, True, False), (True, True, False))", "matrix", numbered},
		{"matlab", "A = [1 0 1; 0 1 0\n1 1 0];", "matrix", numbered},
		{"indented", "{\n\"rows\": [\n[\n1,\n0,\n1\n],\n[\n0,\n1,\n0\n],[1,1,0]]}", "matrix", numbered},
		{"braced rows", "{1,0,1},\n{0,1,0},\n{1,1,0}", "matrix", numbered},
		{"truth", "a,b,c\nTRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\nTRUE,TRUE,FALSE\n", "matrix", named},
		{"width", "3\n101\n010\n110\n", "matrix", numbered},
		{"size.csv", "3,3\n1,0,1\n0,1,0\n1,1,0\n", "matrix", numbered},
		{"size", "3 3\n" + named, "knuth", named},
		{"sep", "sep=|\n|a|b|c\nx|1|0|1\ny|0|1|0\nz|1|1|0\n", "matrix", named},
		{"title", "Week 3, draft\n\n,a,b,c\nx,1,0,1\ny,0,1,0\nz,1,1,0\n", "matrix", named},
		{"title cell", "My rota;;\na;b;c\n1;0;1\n0;1;0\n1;1;0\n", "matrix", named},
		{"title words", "Problem 1\n1 0 1\n0 1 0\n1 1 0\n", "matrix", numbered},
		{"title and names", "Exact cover example\na b c\n1 0 1\n0 1 0\n1 1 0\n", "matrix", named},
		{"marked labels", "| x,1,0,1\n# y,0,1,0\n// z,1,1,0\n", "matrix", numbered},
		{"marked corner", "#,a,b,c\n1,1,0,1\n2,0,1,0\n3,1,1,0\n", "matrix", named},
		{"marked words", "# rows\nA 1 0 1\n# 0 1 0\n# B 1 1 1\n% 1 1 0\n", "matrix", numbered},
		{"row in a comment", "1,0,1\n# 1,1,1\n0,1,0\n1,1,0\n", "matrix", numbered},
		{"quoted separators", "\"\",\"a\",b,c\n\"x,1\",1,0,1\n\"y \"\",\"\" 1\",0,1,\"0\"\nz,1,1,0\n", "matrix", named},
		{"beside quotes", "\"\" , a, \"b\" ,c\n \"x,1\" ,1,0,1\nthe \"y,0\" row,0,1,0\nz,1,1,0\n", "matrix", named},
		{"both.csv", "1,1\n", "matrix", "c1 c2\nc1 c2\n"},
	} {
		document, err := read(c.text, cover.ReadSettings{Name: c.name})
		if assert.NoError(t, err, c.name) {
			assert.Equal(t, c.format, document.Format, c.name)
			assert.Equal(t, c.want, withoutComments(written(t, document.Problem)), c.name)
		}
	}
}

func TestReadNamesPlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "f:1:1: no problem here",
		"north south\n\n  north suoth\n":        `f:3:9: item "suoth" is not declared on line 1; the nearest name is "south"`,
		"é Bee bed\né BEE\n":                    `f:2:3: item "BEE" is not declared on line 1; the nearest name is "Bee"`,
		"a b a\n":                               `f:1:5: item "a" is declared twice`,
		"a |a\n":                                `f:1:4: item "a" is declared twice`,
		"a\na a\n":                              `f:2:3: item "a" is in this option twice`,
		"2147483648|a\n":                        "f:1:1: \"2147483648|a\": a bound is above 2147483647",
		"99999999999999999999999:1|a\n":         "a bound is above 2147483647",
		"+2|a\n":                                "bounds are a whole number",
		"a\na |99999999999999999999999\n":       "f:2:3: the costs add up to more than",
		"a\na |9223372036854775807\na |1\n":     "f:3:3: the costs add up to more than",
		"# title\na b\na\n":                     `"#" starts no comment`,
		"a b \\\nc\n":                           "--format aaw",
		"// c\na \\\n":                          "f:2:1: the file ends after",
		"// c\na b\na \\\n  c\n":                `f:4:3: item "c" is not declared on line 2`,
		"// c\na | x[0:2]\n":                    `f:2:5: secondary item "x" cannot have bounds`,
		"< a b > [ x ]\na x;\nb;\n":             "f:1:1: this looks like miniexact's dialect",
		"<a b> a b;":                            "miniexact",
		"// c\n< a b >\na b ;\n":                "miniexact",
		"0 1\n1 0\n":                            "--format matrix or --format knuth",
		"1 0 1\n0 1\n":                          "f:2:1: the row has 2 cells, but the matrix has 3 columns",
		"1,0,1\n0,2,1\n":                        `f:2:3: "2" is neither 0 nor 1`,
		"1,0,1\n0,,1\n":                         `f:2:3: "" is neither 0 nor 1`,
		"1,0,2\n0,1,0\n":                        `f:1:5: "2" is neither 0 nor 1`,
		"l,0,1\n0,1,0\n":                        `f:1:1: "l" is neither 0 nor 1, nor a label, as line 2 has none`,
		"1,0,1\n#N/A,1,0\n":                     `f:2:1: "#N/A" is neither 0 nor 1`,
		"a,b,a\n0,1,0\n":                        `f:1:5: item "a" is declared twice`,
		"[[1,0],[0,2]]":                         `f:1:11: "2" is neither 0 nor 1`,
		"[[1,0],\n [0,1]":                       "f:2:1: the matrix is cut short",
		"[[1,0],[0,1]]]":                        `"]" is in no row`,
		`{"rows": [[1,0],[0,1]], "primary": 1}`: `"1" is in no row`,
		`{"primary": 1, "rows": [[1,0],[0,1]]}`: `"1" is in no row`,
		"4 3\n1 0 1\n0 1 0\n":                   `f:1:1: the size is given as "4 3", but the file has 3 items and 2 options`,
		"3 4\na b c\na c\nb\n":                  "the file has 3 items and 2 options",
		"a b c d\n1 0 1\n0 1 0\n":               "the row has 3 cells, but the matrix has 4 columns",
		",a,b\nx,1,0\n# 2,1\n":                  "f:3:1: the row has 1 cells",
		"name,a,b\nAlice,x,y\nBo,1,0\n":         "f:2:",
		"p ec 3\ns 1 4\n":                       `f:2:5: "4" is not an item`,
		"p ec 3\ns 1 2\ns 0 1\n":                `f:3:3: "0" is not an item`,
		"p ec 3 2\ns 1 2\n":                     "line 1 promises 2 options, but the file has 1",
		"300000 2\n5 2 1 3\n6 1 2\n":            `f:1:1: "300000" is not a number of items from 1 to 262144, which is the limit`,
		"3 200000000\n5 2 1 3\n":                "f:1:3: the options hold more than 100000000 entries",
		"300000 3\n1 2 3\n1 4\n":                `f:3:3: item "4" is not declared`,
		"p ec 999999999\ns 1\n":                 "which is the limit",
		"3 3\n5 2 1 3\n6 1 2\n7 2 1\n":          "f:4:1: the file is cut short",
		"| names: percent-encoded\na %61\na\n":  `the name "%61" is not encoded`,
		"\x1f\x8b\x08":                          "gzip",
		"a\n" + strings.Repeat("x", 100_000):    `item "` + strings.Repeat("x", 48) + `"... is not`,
	} {
		_, err := read(text, cover.ReadSettings{Name: "f"})
		assert.ErrorContains(t, err, want, "%.40q", text)
	}
}

func TestReadWarns(t *testing.T) {
	for text, want := range map[string]string{
		"a | x\n  x\na\n":                     "f:2:3: the option holds no primary item, and is dropped",
		"a | x\n" + strings.Repeat("x\n", 50): "(and 39 more warnings after this one)",
		"a b // items\na b\n":                 `f:1:5: item "//" is in no option`,
		"1 1 1\n0 0 0\n":                      "f:2:1: the row holds no 1",
		"0,1,2\n1,1,1\n":                      "f:1:1: this row is taken to number the columns",
	} {
		document, err := read(text, cover.ReadSettings{Name: "f"})
		require.NoError(t, err)
		require.NotEmpty(t, document.Warnings, text)
		assert.ErrorContains(t, document.Warnings[len(document.Warnings)-1], want)
	}
}

func TestOptionTextIsAsWritten(t *testing.T) {
	for text, want := range map[string][]string{
		"a | x\n x \n a  |1\tx:R |2 \r\na":              {"a  |1\tx:R |2", "a"},
		"// c\na b\nb \\\n  a // d\nb\n":                {"b a", "b"},
		"a b | x\na x:R\nb\ta\n":                        {"a x:R", "b\ta"},
		"| names: percent-encoded\na%20b\na%20b\na%20b": {"a%20b", "a%20b"},
		"A,1,0\nB,0,0\nC,0,1\n":                         {"A,1,0", "C,0,1"},
	} {
		document, err := read(text, cover.ReadSettings{KeepText: true})
		require.NoError(t, err)
		assert.Equal(t, want, []string{document.OptionText(0), document.OptionText(1)})
	}
}

type endless string

// Read allocates nothing, so that a test can measure what the reader does.
func (e endless) Read(p []byte) (int, error) {
	n := copy(p, e)
	for n+len(e) <= len(p) {
		n += copy(p[n:], e)
	}
	return n, nil
}

func TestReadRefusesEndlessInput(t *testing.T) {
	_, err := cover.Read(endless("\x00"))
	assert.ErrorContains(t, err, "binary")
	if !testing.Short() {
		_, err = cover.Read(endless("x"))
		assert.ErrorContains(t, err, "line 1, column 1: the line is longer than 64 MiB")
	}
}

func TestMatrixPastTheColumnLimitNamesIt(t *testing.T) {
	const limit = 1 << 18
	row := func(cell string) string { return strings.Repeat(cell, limit+1) + "\n" }
	texts := []string{row("1") + row("1"), row("1,"), "# wide\n" + row("1 "), row(`"1";`)}
	if os.Getenv("DLX_SLOW") == "" {
		texts = texts[:2]
	}
	for _, text := range texts {
		_, err := read(text, cover.ReadSettings{})
		assert.ErrorContains(t, err, "more than 262144 cells", "%.20q", text)
	}
}

// The reader remembers short words, so each is met again here, at every length and beside every kind of blank.
func TestReadTellsSimilarWordsApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var names []string
	for length := range 20 {
		names = append(names, strings.Repeat("a", length)+"a", strings.Repeat("a", length)+"!", "é"+strings.Repeat("a", length))
	}
	want := "p | " + strings.Join(names, " ") + "\n"
	text := want
	for range 300 {
		text, want = text+"p", want+"p"
		for _, i := range random.Perm(len(names))[:5] {
			word := names[i] + []string{"", "", ":a", ":aa"}[random.IntN(4)]
			text, want = text+[]string{" ", " ", " ", "  ", "\t", "\u00a0"}[random.IntN(6)]+word, want+" "+word
		}
		text, want = text+"\n", want+"\n"
	}
	document, err := read(text, cover.ReadSettings{KeepText: true})
	require.NoError(t, err)
	assert.True(t, want == withoutComments(written(t, document.Problem)))
	for o, line := range strings.Split(text, "\n")[1:301] {
		assert.Equal(t, line, document.OptionText(cover.Option(o)))
	}
	_, err = cover.Read(strings.NewReader(text + "p aa a aa aaaaaaaaaaaaaaaaaaaa\n"))
	assert.ErrorContains(t, err, `line 302, column 8: item "aa" is in this option twice`)
}

func TestReadRefusesTooManyEntriesInLittleMemory(t *testing.T) {
	if os.Getenv("DLX_SLOW") == "" {
		t.Skip("set DLX_SLOW=1")
	}
	const items = "a b c d e f g h i j k l m n o p\n"
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := cover.Read(endless(items))
	runtime.ReadMemStats(&after)
	assert.ErrorContains(t, err, "line 6250002, column 1: the options hold more than 100000000 entries")
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(600<<20))
}

func TestReadManyEntries(t *testing.T) {
	const options = 80_000 // of 16 entries, so that their store grows many times
	text := strings.Repeat("a b c d e f g h i j k l m n o p\n", options+1)
	p, err := cover.Read(strings.NewReader(text))
	require.NoError(t, err)
	assert.Equal(t, options, p.NumOptions())
	_, err = cover.Read(strings.NewReader(text + "\nz"))
	assert.ErrorContains(t, err, "line 80003, column 1")
}

func TestFailedReadIsNeverAShorterProblem(t *testing.T) {
	for _, options := range []int{0, 10, 100_000} {
		text := strings.NewReader("a\n" + strings.Repeat("a\n", options))
		_, err := cover.Read(io.MultiReader(text, iotest.ErrReader(io.ErrUnexpectedEOF)))
		assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	}
}

func TestReadLongLines(t *testing.T) {
	var b cover.Builder
	items := make([]cover.Item, 50_000)
	for i := range items {
		items[i] = b.Primary("item" + strconv.Itoa(i))
	}
	b.Option(items...)
	b.Option(items[1:]...)
	want, err := b.Build()
	require.NoError(t, err)
	got, err := cover.Read(iotest.HalfReader(strings.NewReader(written(t, want))))
	require.NoError(t, err)
	assert.True(t, written(t, want) == written(t, got))
}

func BenchmarkRead(b *testing.B) {
	for _, name := range []string{"sudoku25", "pent6x10", "macmahon-tri"} {
		text, err := os.ReadFile("testdata/" + name + ".dlx")
		require.NoError(b, err)
		b.Run("instance="+name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				_, err := cover.Read(bytes.NewReader(text))
				require.NoError(b, err)
			}
		})
	}
}

func TestColoursOfADroppedOptionAreForgotten(t *testing.T) {
	p, err := cover.Read(strings.NewReader("a | x\na x\nx:red\na\n"))
	require.NoError(t, err)
	assert.False(t, p.HasColors())
	p, err = cover.Read(strings.NewReader("a | x\nx:red\na x\nx:red\na x:blue\n"))
	require.NoError(t, err)
	assert.Equal(t, "a | x\na x\na x:blue\n", written(t, p))
}
