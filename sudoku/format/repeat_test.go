package format

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func nested(grid string) string {
	return "[" + strings.TrimSuffix(strings.ReplaceAll(style{row: "[" + list("c", ", ", 9) + "], ", blank: "0"}.draw(grid), "\n", ""), ", ") + "]"
}

// repeatedForms write a record from its label, its puzzle and its solution.
var repeatedForms = []func(label, p, s string) string{
	func(label, p, s string) string {
		return `{"id": "` + label + `", "puzzle": "` + p + `", "solution": "` + s + `"}` + "\n"
	},
	func(label, p, s string) string {
		return `{"a":"` + s + `","n":` + label + `,"q":"` + zeros(p) + `","meta":{"by":"` + label + `","seed":` + label + `}}` + "\n"
	},
	func(label, p, s string) string {
		return `{"id": ` + label + `, "puzzle": ` + nested(p) + `, "solution": ` + nested(s) + "}\n"
	},
	func(label, p, _ string) string {
		return "{\n \"name\": \"" + label + "\",\n \"clues\": 20,\n \"grid\": \"" + p + "\"\n}\n"
	},
	func(label, p, s string) string {
		members := []string{`"q": "` + p + `"`, `"id": "` + label + `"`, `"solution": ` + nested(s), `"by": {"name": "A", "n": "b` + label + `"}`, `"tags": ["a"]`}
		turn := len(label) + int(p[9])
		members = slices.Concat(members[turn%5:], members[:turn%5])
		return "{" + strings.Join(slices.DeleteFunc(members, func(m string) bool { return m[1] != 'q' && int(m[1])%4 == turn%4 }), ", ") + "}\n"
	},
	func(label, p, _ string) string { return "Grid " + label + "\n" + bare.draw(zeros(p)) },
	func(label, p, _ string) string { return "# No. " + label + "\n" + gridStyles["hodoku"].draw(p) + "\n" },
	func(_, p, _ string) string { return bare.draw(p) + "\n" },
	func(_, p, _ string) string { return bare.draw(p) },
	func(label, p, s string) string {
		return "Puzzle " + label + "\n" + bare.draw(p) + "Solution\n" + bare.draw(s) + "\n"
	},
}

func TestStencilsAgreeWithTheGeneralParser(t *testing.T) {
	const regions = "000111222000012222001111152333445552333444555633444458663777858666777888666777888"
	labels := []string{"1", "0", "007", "1.5", "r1c1", "true", "a b", "", "A1 B2", "3x3:a1", "3x3 boxes", "none", "Rules", "-2", "of the day", "1 2 3 4 5 6 7 8", `caf\u00e9, (a)`, "1234341221434321", ".AntiKing", strings.Repeat("1", 16), strings.Repeat("7", 60), `a\"b`}
	grids := []string{first, second, solution, regions, zeros(first), strings.Repeat(".", 81), "x" + first[1:]}
	extras := []string{"\n", "Rules: no primes\n", "123456789\n", ".AntiKing\n", "Solution\n" + bare.draw(solution), "# note\n", "Hard ones\n", first + "\n"}
	random := rand.New(rand.NewPCG(25, 1))
	rarely := func(usual string, others []string) string {
		if random.IntN(25) == 0 {
			return others[random.IntN(len(others))]
		}
		return usual
	}
	for round := range 15 * len(repeatedForms) {
		var text strings.Builder
		form := repeatedForms[round%len(repeatedForms)]
		record := func(i int) string {
			return form(rarely(fmt.Sprint(90+i), labels), rarely(puzzle, grids), rarely(solution, grids))
		}
		for i := range 25 {
			text.WriteString(record(i) + rarely("", extras))
		}
		// Two long lists of the objects, of which the second has a shape.
		for _, start := range []string{`{"all": [`, `{"diagonal": true, "all": [`} {
			if record(0)[0] == '{' && round < 3*len(repeatedForms) {
				text.WriteString(start + "\n")
				for i := range 90 {
					text.WriteString(strings.TrimSpace(record(i)) + ",\n")
				}
				text.WriteString(record(0) + "]}\n")
			}
		}
		fast, slow := readText(t, text.String(), Settings{}), readSlowly(t, strings.NewReader(text.String()), Settings{})
		for i := range min(len(fast.records), len(slow.records)) {
			require.Equal(t, slow.records[i], fast.records[i], "round %d", round)
		}
		require.Len(t, fast.records, len(slow.records), "round %d", round)
	}
}

func TestRepeatedRecordsHardlyAllocate(t *testing.T) {
	for _, form := range repeatedForms[:8] {
		r, err := NewReader(repeat(form("12", puzzle, solution)+form("34", first, solution)), "in", Settings{})
		require.NoError(t, err)
		var b Batch
		for range 3 {
			require.NoError(t, r.ReadBatch(&b, 1000))
		}
		assert.Less(t, testing.AllocsPerRun(3, func() { _ = r.ReadBatch(&b, 1000) }), 100.0, form("12", puzzle, solution))
	}
}

// A member that was harmless in one record must not hide a rule, a shape or a second answer in the next.
func TestKnownMembersAgreeWithTheGeneralParser(t *testing.T) {
	names := []string{"id", "title", "n", "type", "rules", "antiknight", "box_width", "meta", "value", "puzzle_id", "prediction", "state", "r1c1", "puzzle", "b",
		"history", "solution", "a", "box", "regions", "cages", "alphabet", "diagonal", "options", "size", "role", "content", "clues", "dlx_solution"}
	scalars := []string{"0", "1", "2", "3", "7.5", "12345", "null", "true", `""`, `"easy"`, `"killer"`, `"r1c1"`, `"Normal rules"`, `"1 2 3"`, `"\u00e9"`, `"$S"`, `"$P"`, `"$4"`,
		"false", `"3x3"`, `"user"`, `"no answer was given here"`, `"Sunday, no. 3"`, "[]", "{}", "[1,2,3,4]", "[101,7,35]", `{"width":3}`, `{"value":5}`, `[{"cells":[[0,0],[0,1]],"sum":3}]`}
	random := rand.New(rand.NewPCG(25, 2))
	pick := func(texts []string) string { return texts[random.IntN(len(texts))] }
	for round := range 300 {
		few, inner := []string{pick(names), pick(names), pick(names)}, pick(names)
		var text strings.Builder
		for range 60 {
			members := []string{`"q":"$P"`, `"a":"$S"`}[:1+random.IntN(2)]
			for _, name := range few[:random.IntN(len(few)+1)] {
				members = append(members, fmt.Sprintf(pick([]string{`%q:%[3]s`, `%q:%[3]s`, `%q:{%q:%s}`, `%q:[%[3]s]`}), name, inner, pick(scalars)))
			}
			random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
			text.WriteString(fill("{" + strings.Join(members, ",") + "}\n"))
		}
		settings := Settings{OneAnswer: round%2 == 1}
		fast, slow := readText(t, text.String(), settings), readSlowly(t, strings.NewReader(text.String()), settings)
		require.Len(t, fast.records, len(slow.records))
		for i, want := range slow.records {
			require.True(t, assert.ObjectsAreEqual(want, fast.records[i]), "%s\n%s %v", strings.Split(text.String(), "\n")[want.Line-1], slow.lines[i], want.Unread)
		}
	}
}

func TestANullIsNoLabel(t *testing.T) {
	for _, r := range readText(t, fill(strings.Repeat(`{"title":null,"id":7,"q":"$P"}`+"\n", 5)), Settings{}).records {
		assert.Equal(t, "7", r.Label)
	}
}

func TestEachPuzzleOfARepeatedObjectIsRead(t *testing.T) {
	expectDigest(t, strings.Repeat(`{"a":"$P","b":"$1"}`+"\n", 6), Settings{}, strings.Repeat("$P $1 ", 6))
}

func TestAnInnerObjectBesideAPuzzleKeepsNoPlace(t *testing.T) {
	expectDigest(t, `{"q":"$P","by":{"a":"B"}}`+"\n"+`{"by":{"a":"$1"}}`, Settings{}, "$P $1")
}

func TestAKeyThatComesTwiceIsNotPassedOver(t *testing.T) {
	text := fill(strings.Repeat(`{"a":"$S","q":"$P"}`+"\n"+`{"a":1,"q":"$P"}`+"\n", 2) + `{"a":"","a":"$S","q":"$P"}`)
	got := readText(t, text, Settings{})
	assert.ErrorContains(t, got.records[4].Err, "no puzzle")
	assert.Equal(t, readSlowly(t, strings.NewReader(text), Settings{}).records, got.records)
}

func TestAnAsideThatHeldAGridOwesNone(t *testing.T) {
	text := `{"meta":{"by":"A"},"q":"$P"}` + "\n" + `{"q":"$P","meta":{"by":"$1"}}` + "\n" + `{"meta":{"by":"B"},"q":"$P"}`
	assert.Equal(t, puzzle, readSlowly(t, strings.NewReader(fill(text)), Settings{}).lines[3])
}
