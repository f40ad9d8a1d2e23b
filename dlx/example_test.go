package dlx_test

import (
	"context"
	"fmt"
	"log"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
	"example.com/exactcover/dlx"
)

// Eight queens: each row and column holds exactly one, and each diagonal at most one.
func Example() {
	const n = 8
	var b cover.Builder
	var rows, cols [n]cover.Item
	var rising, falling [2*n - 1]cover.Item
	for i := range n {
		rows[i], cols[i] = b.Primary(fmt.Sprint("row", i)), b.Primary(fmt.Sprint("col", i))
	}
	for i := range rising {
		rising[i], falling[i] = b.Secondary(fmt.Sprint("rising", i)), b.Secondary(fmt.Sprint("falling", i))
	}
	var queenAt [n][n]cover.Option
	for r := range n {
		for c := range n {
			queenAt[r][c] = b.Option(rows[r], cols[c], rising[r+c], falling[n-1+r-c])
		}
	}
	problem, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	solver, err := dlx.NewSolver(problem, dlx.Settings{})
	if err != nil {
		log.Fatal(err)
	}

	all, _ := solver.Count(context.Background(), 0)
	corner, _ := solver.Count(context.Background(), 0, cover.Take(queenAt[0][0]))
	fmt.Println(all.Count, "in all,", corner.Count, "with a queen in the top left corner")
	// Output: 92 in all, 4 with a queen in the top left corner
}

// Colours let options share an item if they agree on it. Here two words must
// agree on the letter where they cross.
func ExampleSolver_Solutions() {
	var b cover.Builder
	across, down, crossing := b.Primary("across"), b.Primary("down"), b.Secondary("crossing")
	words := map[cover.Option]string{}
	for _, word := range []string{"dance", "links"} {
		words[b.ColoredOption(across.Plain(), crossing.Colored(b.Color(word[4:])))] = word
	}
	for _, word := range []string{"exact", "cover"} {
		words[b.ColoredOption(down.Plain(), crossing.Colored(b.Color(word[:1])))] = word
	}
	problem, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	solver, err := dlx.NewSolver(problem, dlx.Settings{})
	if err != nil {
		log.Fatal(err)
	}

	for solution, err := range solver.Solutions(context.Background()) {
		if err != nil {
			log.Fatal(err)
		}
		for _, option := range solution {
			fmt.Println(words[option])
		}
	}
	// Unordered output:
	// dance
	// exact
}

// A rota: each day needs one nurse, and each nurse works one or two days.
func ExampleSolver_Cheapest() {
	days, nurses := []string{"Mon", "Tue", "Wed"}, []string{"first", "second"}
	pay := [][]cover.Cost{{10, 11, 12}, {13, 19, 14}}

	var b cover.Builder
	var dayItems []cover.Item
	for _, day := range days {
		dayItems = append(dayItems, b.Primary(day))
	}
	var shifts []string // by option
	for n, nurse := range nurses {
		nurseItem := b.PrimaryWithin(nurse, cover.Bounds{Min: 1, Max: 2})
		for d, day := range days {
			b.SetCost(b.Option(nurseItem, dayItems[d]), pay[n][d])
			shifts = append(shifts, day+":"+nurse)
		}
	}
	problem, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	solver, err := dlx.NewSolver(problem, dlx.Settings{})
	if err != nil {
		log.Fatal(err)
	}

	ranking, _ := solver.Cheapest(context.Background(), 2)
	for _, rota := range ranking.Solutions {
		fmt.Print(rota.Cost)
		for _, option := range rota.Options {
			fmt.Print(" ", shifts[option])
		}
		fmt.Println()
	}
	// Output:
	// 35 Mon:first Tue:first Wed:second
	// 36 Tue:first Wed:first Mon:second
}

func ExampleSolver_Estimate() {
	problem, err := model.Queens(16)
	if err != nil {
		log.Fatal(err)
	}
	solver, err := dlx.NewSolver(problem, dlx.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	estimate, _ := solver.Estimate(context.Background(), dlx.EstimateSettings{Seed: 1, Probes: 100})
	fmt.Printf("about 10^%.0f solutions\n", math.Log10(estimate.Solutions.Mean))
	// Output: about 10^7 solutions
}

func ExampleSolver_CountPerOption() {
	problem, _ := cover.Read(strings.NewReader("a b c\na b\nc\na\nb c\nb\n"))
	solver, _ := dlx.NewSolver(problem, dlx.Settings{})
	counts, _ := solver.CountPerOption(context.Background())
	fmt.Println(counts.Total, counts.Counts)
	// Output: 3 [1 2 2 1 1]
}

func ExampleSolver_Samples() {
	problem, _ := cover.Read(strings.NewReader("a b c\na b\nc\na\nb c\nb\n"))
	solver, _ := dlx.NewSolver(problem, dlx.Settings{})
	times := map[string]int{}
	for solution := range solver.Samples(context.Background(), 30_000, 1) {
		times[fmt.Sprint(solution)]++
	}
	for _, solution := range slices.Sorted(maps.Keys(times)) {
		fmt.Printf("%s: %.1f\n", solution, float64(times[solution])/30_000)
	}
	// Output:
	// [0 1]: 0.3
	// [1 2 4]: 0.3
	// [2 3]: 0.3
}
