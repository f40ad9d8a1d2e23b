package sudokucmd

import (
	"context"
	"fmt"
	"text/tabwriter"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
)

var backendsCommand = cli.Command{
	Use:   "backends",
	Short: "List the algorithms, and whether this CPU runs each",
	Example: `  dlx sudoku backends
  dlx sudoku backends --json`,
	Define: cli.NoFlags(listBackends),
}

type backendRecord struct {
	Name        sudoku.Backend `json:"name"`
	Available   bool           `json:"available"`
	Description string         `json:"description"`
	Reason      string         `json:"reason,omitempty"`
}

func listBackends(_ context.Context, run *cli.Run, _ []string) error {
	table := tabwriter.NewWriter(run.Out, 0, 0, 2, ' ', 0)
	for _, backend := range sudoku.Backends() {
		record := backendRecord{Name: backend, Available: true, Description: backend.Description()}
		runs := "yes"
		if err := backend.Available(); err != nil {
			record.Available, record.Reason, runs = false, err.Error(), "no"
		}
		switch line := fmt.Sprintf("%s\t%s\t%s\n", backend, runs, record.Description); {
		case run.JSON:
			if err := run.WriteJSON(record); err != nil {
				return err
			}
		case run.Terminal:
			fmt.Fprint(table, line)
		default:
			run.Out.WriteString(line)
		}
	}
	return table.Flush()
}
