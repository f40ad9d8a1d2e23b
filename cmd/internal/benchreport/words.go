package benchreport

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
)

// title says what a job's times are of.
func (j *job) title() string {
	name, whole := strings.CutSuffix(j.name, "Process")
	title, known := map[string]string{
		"Check":       "Uniqueness check, time per puzzle",
		"Solve":       "First solution, time per puzzle",
		"CountPuzzle": "Exact count, time per puzzle",
		"Count":       "Exact cover, time to count all solutions",
		"First":       "Exact cover, time to a first solution",
	}[name]
	if !known {
		return j.name
	}
	if whole {
		title += ", whole process"
	}
	return title
}

func (k Key) solver() string {
	switch k.Threads {
	case "":
		return k.Backend
	case "1":
		return k.Backend + ", 1 thread"
	}
	return k.Backend + ", " + k.Threads + " threads"
}

// duration writes nanoseconds to three digits, in the unit that suits them.
func duration(ns float64) string {
	for _, unit := range []string{"ns", "µs", "ms"} {
		if ns < 999.5 {
			return number(ns) + " " + unit
		}
		ns /= 1000
	}
	return number(ns) + " s"
}

// number writes x, which is not negative, to three digits and without an exponent.
func number(x float64) string {
	x, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	switch {
	case x < 0.005:
		return "0"
	case x < 1:
		return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64)
	case x < 1000 || x > 1e18:
		return fmt.Sprint(x)
	}
	return cli.Grouped(uint64(x))
}
