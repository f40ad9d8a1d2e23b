// Command _gen writes the vector kernels of package bitmatrix. Run it in this
// folder with "go run .". The portable kernels in ../kernel.go and ../planes.go define what each
// one does.
package main

import (
	"flag"
	"fmt"
	"log"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	for name, value := range map[string]string{"out": "../vector_amd64.s", "stubs": "../vector_amd64.go", "pkg": "bitmatrix"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	ConstraintExpr("!purego")
	strikeKernel()
	for _, wide = range []bool{false, true} {
		chooseKernel(false)
		chooseKernel(true)
		transposeKernel()
		barColorsKernel()
		findLiveKernel()
		barUnsupportedKernel()
		judgeKernel()
		findTakersKernel()
		forceKernel()
		trimKernel()
		spreadKernel()
	}
	Generate()
}

func kernel(name, doc, signature string) {
	name += tierName()
	TEXT(name, NOSPLIT, signature)
	Doc(name + " " + doc)
	Pragma("noescape")
	labels = 0
}

// argument loads a parameter into a register.
func argument(name string) GPVirtual {
	r := GP64()
	Load(Param(name), r)
	return r
}

// inFrame returns a parameter where it lies, which spares a register.
func inFrame(name string) Mem {
	parameter, err := Param(name).Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return parameter.Addr
}

func copyOf(from Op) GPVirtual {
	r := GP64()
	MOVQ(from, r)
	return r
}

func zero() GPVirtual {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
}

func at(base Register) Mem { return Mem{Base: base} }

func indexed(base, index Register, scale uint8) Mem {
	return Mem{Base: base, Index: index, Scale: scale}
}

var constants = map[string]Mem{}

// constant returns a table of 32-bit lanes, which it defines on first use.
func constant(name string, lanes int, value func(lane int) uint32) Mem {
	if _, defined := constants[name]; !defined {
		constants[name] = GLOBL(name, RODATA|NOPTR)
		for lane := range lanes {
			DATA(4*lane, U32(value(lane)))
		}
	}
	return constants[name]
}

// number returns one 32-bit constant.
func number(n int) Mem {
	return constant(fmt.Sprint("number", n), 1, func(int) uint32 { return uint32(n) })
}
