package main

import (
	"encoding/binary"
	"fmt"
	"go/token"
	"go/types"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror state.go in package lanes. Offsets come from go_asm.h.
const (
	laneCount   = 32
	vectorBytes = 2 * laneCount
	gridBytes   = 96
	frameBytes  = 64
	levelStep   = laneCount * frameBytes / 8 // a stack level, in the 8-byte units of state.top
	spillSlots  = 64
	allDigits   = 0x1ff
)

// The general registers have fixed roles.
var (
	vectorBase = reg.RAX // the state, moved on to the first lane of this pass
	gridBase   = reg.RBX // likewise for the grids
	stackBase  = reg.RCX // likewise for the stacks
	laneMask   = reg.EDX // the kernel's argument, shifted down to this pass
	passesLeft = reg.RSI
	turnsLeft  = reg.RDI
	temporary  = reg.R8
	address    = reg.R15 // on arm64, where an operand cannot say it all
	resultRegs = []reg.GPPhysical{reg.R9L, reg.R10L, reg.R11L}
	// columnOffsets say which column of boxes is now first, second and third, as the offset of its first cell.
	columnOffsets = []reg.GPPhysical{reg.R12, reg.R13, reg.R14}
)

// field addresses vector number index of a field of the state.
func field(name string, index int) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: "state_" + name}, Disp: index * vectorBytes, Base: vectorBase}
}

// An assembler collects one target's kernels.
type assembler struct {
	*build.Context
	target
	tables        map[[16]byte]operand.Mem
	laneBitsTable *operand.Mem
}

func newAssembler(t target) *assembler {
	return &assembler{Context: build.NewContext(), target: t, tables: map[[16]byte]operand.Mem{}}
}

// A signature describes a kernel. Each takes the state, and may take and return sets of lanes.
type signature struct {
	name, doc  string
	takesLanes bool
	results    []string
}

// kernel emits a function that runs body over all lanes: once with AVX-512,
// once for each half with AVX2, and once for each quarter with NEON.
func (a *assembler) kernel(sig signature, body func()) {
	a.Function(sig.name + a.suffix)
	a.Doc(sig.name + a.suffix + " " + sig.doc)
	a.Attributes(attr.NOSPLIT)
	a.Pragma("noescape")
	a.Signature(sig.goSignature())
	if a.neon {
		a.neonKernel(sig, body)
		return
	}
	a.Load(a.Param("s"), vectorBase)
	a.MOVQ(vectorBase, gridBase)
	a.MOVQ(vectorBase, stackBase)
	if sig.takesLanes {
		a.Load(a.Param("lanes"), laneMask)
	}
	if a.lanes == laneCount {
		body()
	} else {
		a.eachHalf(body)
	}
	for i, name := range sig.results {
		a.Store(resultRegs[i], a.Return(name))
	}
	a.VZEROUPPER()
	a.RET()
}

func (a *assembler) eachHalf(body func()) {
	a.MOVQ(operand.U32(2), passesLeft)
	a.Label("half")
	body()
	a.ADDQ(operand.U32(2*a.lanes), vectorBase)
	a.ADDQ(operand.U32(gridBytes*a.lanes), gridBase)
	a.ADDQ(operand.U32(frameBytes*a.lanes), stackBase)
	a.SHRL(operand.U8(a.lanes), laneMask)
	a.DECQ(passesLeft)
	a.JNZ(operand.LabelRef("half"))
}

// eachTurn loops over turn, and moves the columns one place to the left after each.
func (a *assembler) eachTurn(turns int, turn, beforeLast func()) {
	if a.neon {
		a.neonTurns(turns, turn, beforeLast)
		return
	}
	for col, offset := range columnOffsets {
		a.MOVQ(operand.U32(3*col*vectorBytes), offset)
	}
	a.MOVQ(operand.U32(turns), turnsLeft)
	a.Label("turn")
	turn()
	a.XCHGQ(columnOffsets[0], columnOffsets[1])
	a.XCHGQ(columnOffsets[1], columnOffsets[2])
	a.DECQ(turnsLeft)
	a.CMPQ(turnsLeft, operand.U8(1))
	a.JG(operand.LabelRef("turn"))
	a.JL(operand.LabelRef("survey"))
	beforeLast()
	a.JMP(operand.LabelRef("turn"))
	a.Label("survey")
}

func (sig signature) goSignature() *gotypes.Signature {
	pkg := types.NewPackage("lanes", "lanes")
	named := func(name string, underlying types.Type) types.Type {
		return types.NewNamed(types.NewTypeName(token.NoPos, pkg, name, nil), underlying, nil)
	}
	set := types.Typ[types.Uint32]
	params := []*types.Var{types.NewParam(token.NoPos, pkg, "s", types.NewPointer(named("state", types.NewStruct(nil, nil))))}
	if sig.takesLanes {
		params = append(params, types.NewParam(token.NoPos, pkg, "lanes", set))
	}
	var results []*types.Var
	for _, name := range sig.results {
		results = append(results, types.NewParam(token.NoPos, pkg, name, set))
	}
	return gotypes.NewSignature(pkg, types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), types.NewTuple(results...), false))
}

// table returns a read-only vector that repeats pattern.
func (a *assembler) table(pattern [16]byte) operand.Mem {
	if _, emitted := a.tables[pattern]; !emitted {
		words := make([]uint16, a.lanes)
		for i := range words {
			words[i] = binary.LittleEndian.Uint16(pattern[2*i%16:])
		}
		a.tables[pattern] = a.data(fmt.Sprint("table", len(a.tables)), words)
	}
	return a.tables[pattern]
}

func (a *assembler) data(name string, words []uint16) operand.Mem {
	symbol := a.StaticGlobal(name)
	a.DataAttributes(attr.RODATA | attr.NOPTR)
	for ; len(words) > 0; words = words[4:] {
		a.AppendDatum(operand.U64(words[0]) | operand.U64(words[1])<<16 | operand.U64(words[2])<<32 | operand.U64(words[3])<<48)
	}
	return symbol
}

func (a *assembler) vectorRegister(index int) reg.VecPhysical {
	size := reg.S256
	if a.avx512 {
		size = reg.S512
	}
	return reg.Vector.Lookup(reg.Index(index), size).(reg.VecPhysical)
}

func (a *assembler) move(from, to operand.Op) {
	switch {
	case a.neon:
		a.neonMove(from, to)
	case a.avx512:
		a.VMOVDQU64(from, to)
	default:
		a.VMOVDQU(from, to)
	}
}

// laneBits returns a read-only vector that has bit i set in lane i.
func (a *assembler) laneBits() operand.Mem {
	if a.laneBitsTable == nil {
		words := make([]uint16, a.lanes)
		for i := range words {
			words[i] = 1 << i
		}
		table := a.data("laneBits", words)
		a.laneBitsTable = &table
	}
	return *a.laneBitsTable
}
