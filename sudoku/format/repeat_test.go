package format

import (
	"fmt"
	"math/rand/v2"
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
	labels := []string{"1", "0", "007", "1.5", "r1c1", "true", "a b", "", "A1 B2", "3x3:a1", strings.Repeat("1", 16), strings.Repeat("7", 60), `a\"b`}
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
	for _, form := range repeatedForms[:7] {
		r, err := NewReader(repeat(form("12", puzzle, solution)+form("34", first, solution)), "in", Settings{})
		require.NoError(t, err)
		var b Batch
		for range 3 {
			require.NoError(t, r.ReadBatch(&b, 1000))
		}
		assert.Less(t, testing.AllocsPerRun(3, func() { _ = r.ReadBatch(&b, 1000) }), 100.0, form("12", puzzle, solution))
	}
}
