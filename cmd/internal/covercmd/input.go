package covercmd

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/shard"
)

// inputFlags say how to read a problem.
type inputFlags struct{ cover.ReadSettings }

func (f *inputFlags) addInputTo(cmd *cli.Command) {
	cli.Choice(cmd, &f.Format, "format", cover.Formats(), "read the input as "+cli.Join(cover.Formats()[1:])+" (default: detect it)")
	cli.AddEncodingFlag(cmd, &f.Encoding)
}

// read reads the problem that args name, and prints its warnings.
func (f inputFlags) read(ctx context.Context, run *cli.Run, args []string) (*cover.Document, error) {
	delayFirstCollection()
	document, err := cli.ReadOne(ctx, run, args, benchdata.Cover, func(r io.Reader, name string) (*cover.Document, error) {
		f.Name = name
		return cover.ReadDocument(r, f.ReadSettings)
	})
	if err != nil {
		return nil, err
	}
	for _, warning := range document.Warnings {
		run.Notef("warning: %v", warning)
	}
	return document, nil
}

// delayFirstCollection lets the heap grow to 32 MB instead of 4 before it is first
// collected. That would free little, and take up to a fifth of a short run.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(800)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

// openPlan opens the plan in dir, unless -o would replace one of its files.
func openPlan(run *cli.Run, dir string) (*shard.Plan, error) {
	plan, err := shard.Open(dir)
	if err == nil {
		_, err = run.Sources([]string{filepath.Join(dir, "plan.txt"), filepath.Join(dir, "problem.dlx")}, benchdata.Cover)
	}
	return plan, err
}

func describeSize(p *cover.Problem) string {
	return cli.Plural(p.NumItems(), "item") + ", " + cli.Plural(p.NumOptions(), "option")
}
