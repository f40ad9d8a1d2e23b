// Command _gen writes the assembly of package lanes. Run "go run ." in this folder.
//
// The kernels (propagate.go, survey.go, guess.go, stack.go, transfer.go) are
// written once, as straight-line code over vectors. A small compiler (block.go,
// fuse.go, allocate.go) turns them into each target's instructions.
package main

import (
	"log"
	"os"

	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

// A target is an instruction set.
type target struct {
	file      string
	suffix    string // of the kernels' names
	lanes     int    // per vector
	registers int
	avx512    bool
	bitalg    bool // has VPOPCNTW
	neon      bool
}

var targets = []target{
	{file: "avx2_amd64", suffix: "AVX2", lanes: 16, registers: 16},
	{file: "avx512_amd64", suffix: "AVX512", lanes: 32, registers: 32, avx512: true},
	{file: "bitalg_amd64", suffix: "BITALG", lanes: 32, registers: 32, avx512: true, bitalg: true},
	{file: "neon_arm64", suffix: "NEON", lanes: 8, registers: 32, neon: true},
}

func main() {
	for _, t := range targets {
		if err := generate(t); err != nil {
			log.Fatalf("%s: %v", t.file, err)
		}
	}
}

func generate(t target) error {
	a := newAssembler(t)
	a.ConstraintExpr("!purego")
	a.propagateKernel()
	if !t.bitalg { // the other kernels count no bits, so BITALG shares those of AVX-512
		a.pushKernel()
		a.popKernel()
		a.loadKernel()
		a.unloadKernel()
	}
	return a.write("../kernels_" + t.file)
}

func (a *assembler) write(stem string) error {
	file, err := a.Result()
	if err != nil {
		return err
	}
	file.Includes = append(file.Includes, "go_asm.h") // for the offsets of state's fields
	var finish pass.Interface = pass.Compile
	if a.neon {
		finish = pass.Func(pass.IncludeTextFlagHeader) // the other passes read amd64
	}
	if err := finish.Execute(file); err != nil {
		return err
	}
	config := printer.Config{Name: "_gen", Pkg: "lanes"}
	for extension, p := range map[string]printer.Printer{".s": printer.NewGoAsm(config), ".go": printer.NewStubs(config)} {
		text, err := p.Print(file)
		if err != nil {
			return err
		}
		if err := os.WriteFile(stem+extension, text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
