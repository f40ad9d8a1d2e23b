package main

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avo knows only amd64, so NEON instructions go through it as text. Each of
// avo's registers stands for the arm64 register that has its number.

// A neonOp is a vector instruction whose operands are all registers.
type neonOp struct {
	name, arrangement string
	word              uint32 // its encoding with every register 0, if Go's assembler lacks it
}

var (
	neonAnd      = neonOp{name: "VAND", arrangement: "B16"}
	neonOr       = neonOp{name: "VORR", arrangement: "B16"}
	neonXor      = neonOp{name: "VEOR", arrangement: "B16"}
	neonAdd      = neonOp{name: "VADD", arrangement: "H8"}
	neonSub      = neonOp{name: "VSUB", arrangement: "H8"}
	neonMin      = neonOp{name: "VUMIN", arrangement: "H8"}
	neonMinBytes = neonOp{name: "VUMIN", arrangement: "B16"}
	neonEqual    = neonOp{name: "VCMEQ", arrangement: "H8"}
	neonMeets    = neonOp{name: "VCMTST", arrangement: "H8"}
	neonLeft     = neonOp{name: "VSHL", arrangement: "H8"}
	neonRight    = neonOp{name: "VUSHR", arrangement: "H8"}

	neonCountBytes   = neonOp{name: "VCNT", arrangement: "B16"}
	neonZipLow       = neonOp{name: "VZIP1", arrangement: "H8"}
	neonZipHigh      = neonOp{name: "VZIP2", arrangement: "H8"}
	neonZipLowBytes  = neonOp{name: "VZIP1", arrangement: "B16"}
	neonZipHighBytes = neonOp{name: "VZIP2", arrangement: "B16"}

	neonWithout      = neonOp{"VBIC", "B16", 0x4e601c00}
	neonGreater      = neonOp{"VCMGT", "H8", 0x4e603400}
	neonSubOrZero    = neonOp{"VUQSUB", "H8", 0x6e602c00}
	neonMul          = neonOp{"VMUL", "H8", 0x4e609c00}
	neonAddBytePairs = neonOp{"VUADDLP", "B16", 0x6e202800}
	neonLeadingZeros = neonOp{"VCLZ", "H8", 0x6e604800}
	neonLookup       = neonOp{"VTBL", "B16", 0x4e000000}
)

// A text is an operand as it is written.
type text string

func (t text) Asm() string { return string(t) }

// arm64 emits an instruction, in which each register is printed as its number.
func (a *assembler) arm64(format string, args ...any) {
	for i, arg := range args {
		if r, ok := arg.(reg.Physical); ok {
			args[i] = r.PhysicalIndex()
		}
	}
	opcode, operands, _ := strings.Cut(fmt.Sprintf(format, args...), " ")
	a.Instruction(&ir.Instruction{Opcode: opcode, Operands: []operand.Op{text(operands)}})
}

// onNEON returns op as an instruction, which takes its operands in Go's order.
func (a *assembler) onNEON(op neonOp) instruction {
	return func(operands ...operand.Op) {
		var written []string
		word := op.word
		for i, o := range operands {
			r, ok := o.(reg.VecPhysical)
			if !ok {
				written = append(written, o.Asm())
				continue
			}
			written = append(written, fmt.Sprintf("V%d.%s", r.PhysicalIndex(), op.arrangement))
			word |= uint32(r.PhysicalIndex()) << [...]int{0, 5, 16}[len(operands)-1-i]
		}
		if op.word == 0 {
			a.arm64("%s %s", op.name, strings.Join(written, ", "))
		} else {
			a.arm64("WORD $0x%08x // %s %s", word, op.name, strings.Join(written, ", "))
		}
	}
}

// neonAddress returns m as an operand. That can be only a register and an offset, so any more is worked out first.
func (a *assembler) neonAddress(m operand.Mem) string {
	if m.Base == reg.StaticBase {
		a.arm64("MOVD $%s, R%d", m.Asm(), address)
		return fmt.Sprintf("(R%d)", address.PhysicalIndex())
	}
	base := m.Base.(reg.Physical)
	if m.Index != nil {
		a.arm64("ADD R%d<<%d, R%d, R%d", m.Index, bits.TrailingZeros8(m.Scale), base, address)
		base = address
	}
	return fmt.Sprintf("%s+%d(R%d)", m.Symbol.Name, m.Disp, base.PhysicalIndex())
}

func (a *assembler) neonMove(from, to operand.Op) {
	if m, ok := from.(operand.Mem); ok {
		a.arm64("FMOVQ %s, F%d", a.neonAddress(m), to)
	} else if m, ok := to.(operand.Mem); ok {
		a.arm64("FMOVQ F%d, %s", from, a.neonAddress(m))
	} else {
		a.arm64("VMOV V%d.B16, V%d.B16", from, to)
	}
}

// neonChoose takes each bit from then or otherwise. There is an instruction to overwrite each of the three.
func (a *assembler) neonChoose(dst, mask, then, otherwise operand.Op) {
	switch dst {
	case then:
		a.onNEON(neonOp{name: "VBIF", arrangement: "B16"})(mask, otherwise, dst)
	case otherwise:
		a.onNEON(neonOp{name: "VBIT", arrangement: "B16"})(mask, then, dst)
	default:
		if dst != mask {
			a.move(mask, dst)
		}
		a.onNEON(neonOp{name: "VBSL", arrangement: "B16"})(otherwise, then, dst)
	}
}

// neonKernel is the frame of a kernel, which runs body on each quarter of the lanes.
func (a *assembler) neonKernel(sig signature, body func()) {
	a.arm64("MOVD s+0(FP), R%d", vectorBase)
	a.arm64("MOVD R%d, R%d", vectorBase, gridBase)
	a.arm64("MOVD R%d, R%d", vectorBase, stackBase)
	resultsAt := 8
	if sig.takesLanes {
		a.arm64("MOVWU lanes+8(FP), R%d", laneMask)
		resultsAt = 16
	}
	a.arm64("MOVD $%d, R%d", laneCount/a.lanes, passesLeft)
	a.Label("quarter")
	body()
	a.arm64("ADD $%d, R%d", 2*a.lanes, vectorBase)
	a.arm64("ADD $%d, R%d", gridBytes*a.lanes, gridBase)
	a.arm64("ADD $%d, R%d", frameBytes*a.lanes, stackBase)
	a.arm64("LSR $%d, R%d", a.lanes, laneMask)
	a.arm64("SUB $1, R%d", passesLeft)
	a.arm64("CBNZ R%d, quarter", passesLeft)
	for i, name := range sig.results {
		a.arm64("MOVW R%d, %s+%d(FP)", resultRegs[i], name, resultsAt+4*i)
	}
	a.RET()
}

// neonTurns is [assembler.eachTurn] on arm64.
func (a *assembler) neonTurns(turns int, turn, beforeLast func()) {
	for col, offset := range columnOffsets {
		a.arm64("MOVD $%d, R%d", 3*col*vectorBytes, offset)
	}
	a.arm64("MOVD $%d, R%d", turns, turnsLeft)
	a.Label("turn")
	turn()
	a.arm64("MOVD R%d, R%d", columnOffsets[0], temporary)
	a.arm64("MOVD R%d, R%d", columnOffsets[1], columnOffsets[0])
	a.arm64("MOVD R%d, R%d", columnOffsets[2], columnOffsets[1])
	a.arm64("MOVD R%d, R%d", temporary, columnOffsets[2])
	a.arm64("SUB $1, R%d", turnsLeft)
	a.arm64("CMP $1, R%d", turnsLeft)
	a.arm64("BGT turn")
	a.arm64("BLT survey")
	beforeLast()
	a.arm64("B turn")
	a.Label("survey")
}
