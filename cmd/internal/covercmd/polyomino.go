package covercmd

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
)

type polyominoFlags struct {
	pieces, cellMarks string
	noFlips, noTurns  bool
	encoding          string
}

var polyominoCommand = cli.Command{
	Use:     "polyomino [BOARD]",
	Aliases: []string{"polyominoes", "pentomino", "pentominoes", "polycube"},
	Short:   "Fill a board or a box with pentominoes, Soma pieces or your own",
	Long: `BOARD is ROWSxCOLUMNS, LAYERSxROWSxCOLUMNS, or a file that draws the board with
"#" (or any one mark) for a cell and "." or a blank for a gap. A line "/" parts
the layers of a drawing.

--pieces is a list with commas of the sets dominoes, trominoes, tetrominoes,
pentominoes, hexominoes and soma, the pentominoes F I L N P T U V W X Y Z, and O1
I2 I3 L3 I4 L4 O4 S4 T4. Dominoes come in any number and other pieces once,
unless the name ends in ":2", ":0-3" or ":any". Or it is a file of drawings,
parted by blank lines, each under an optional title such as "hook:" or "hook: 2".

Swapping copies of a piece makes no new solution. Turning or mirroring the whole
does, unless you count with --distinct.`,
	Example: `  dlx cover model polyomino 6x10 | dlx cover solve --picture
  dlx cover model polyomino 3x3x3 --pieces soma | dlx cover count --distinct
  dlx cover model polyomino 8x8 --pieces dominoes | dlx cover count
  dlx cover model polyomino 8x8 --pieces pentominoes,O4 -o problem.dlx
  dlx cover model polyomino 5x10 --pieces Y:any | dlx cover solve --svg -o y.svg
  dlx cover model polyomino board.txt --pieces pieces.txt --no-flips`,
	Define: func(cmd *cli.Command) cli.Action {
		f := polyominoFlags{pieces: "pentominoes"}
		cmd.Text(&f.pieces, "pieces", "the pieces: a `LIST` of names, or a file of drawings")
		cmd.Text(&f.cellMarks, "cells", "the `MARKS` that stand for the board's cells (default: work it out)")
		cmd.Switch(&f.noFlips, "no-flips", "pieces may be rotated, but not turned over")
		cmd.Switch(&f.noTurns, "no-turns", "pieces lie only as they are drawn")
		cli.AddEncodingFlag(cmd, &f.encoding)
		return f.run
	},
}

func (f *polyominoFlags) run(ctx context.Context, run *cli.Run, args []string) (err error) {
	var packing model.Packing
	if f.noTurns {
		packing.Turns = model.NoTurns
	} else if f.noFlips {
		packing.Turns = model.RotateOnly
	}
	if packing.Pieces, err = f.readPieces(ctx, run); err != nil {
		return err
	}
	layers, err := f.readBoard(ctx, run, args)
	if err != nil {
		return err
	}
	packing.Board, packing.Above = layers[0], layers[1:]
	title := fmt.Sprintf("%s in a board of %s", f.pieces, cli.Plural(len(slices.Concat(layers...)), "cell"))
	return writeModel(ctx, run, title, func() (*cover.Problem, error) {
		p, err := packing.Problem()
		if misfit := packing.CheckArea(); err == nil && misfit != nil {
			run.Notef("warning: there is no solution: %v", misfit)
		}
		return p, err
	})
}

func (f *polyominoFlags) readPieces(ctx context.Context, run *cli.Run) ([]model.Piece, error) {
	pieces, err := model.StandardPieces(f.pieces)
	if _, noFile := os.Stat(f.pieces); err == nil || noFile != nil && f.pieces != "-" && !strings.ContainsAny(f.pieces, `./\`) {
		return pieces, err
	}
	return cli.ReadOne(ctx, run, []string{f.pieces}, benchdata.Cover, func(r io.Reader, name string) ([]model.Piece, error) {
		return model.ReadPieces(r, model.DrawingSettings{Name: name, Encoding: f.encoding})
	})
}

// readBoard returns the layers of the board.
func (f *polyominoFlags) readBoard(ctx context.Context, run *cli.Run, args []string) ([]model.Shape, error) {
	switch sides := sidesOf(args); len(sides) {
	case 2:
		board, err := model.Rectangle(sides[0], sides[1])
		return []model.Shape{board}, err
	case 3:
		return model.Box(sides[0], sides[1], sides[2])
	}
	return cli.ReadOne(ctx, run, args, benchdata.Cover, func(r io.Reader, name string) ([]model.Shape, error) {
		return model.ReadLayers(r, model.DrawingSettings{Name: name, CellMarks: f.cellMarks, Encoding: f.encoding})
	})
}

// sidesOf reads an argument such as 3x4x5, and returns nil for any other.
func sidesOf(args []string) (sides []int) {
	for text := range strings.SplitSeq(strings.Join(args, " "), "x") {
		side, err := strconv.Atoi(text)
		if err != nil {
			return nil
		}
		sides = append(sides, side)
	}
	return sides
}
