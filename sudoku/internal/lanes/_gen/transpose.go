package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Lanes keep their grids and stack frames in rows of memory. Eight vectors move
// 16 bytes of every lane's row: piece q of vector i belongs to lane 8q+i.
type octet [8]vec

// A rowAddress gives the address of a lane's row, and may emit code to find it.
type rowAddress func(lane int) operand.Mem

func (b *block) readRows(row rowAddress, offset int) (pieces octet) {
	for i := range pieces {
		pieces[i] = b.append(step{emit: func(dst reg.VecPhysical, _ []operand.Op) {
			switch {
			case b.neon:
				b.move(row(i).Offset(offset), dst)
			case b.avx512:
				b.VBROADCASTI32X4(row(i).Offset(offset), dst)
			default:
				b.VMOVDQU(row(i).Offset(offset), dst.AsX())
			}
			for q := 1; q < b.lanes/8; q++ {
				if from := row(8*q + i).Offset(offset); b.avx512 {
					b.VINSERTI32X4(operand.U8(q), from, dst, dst)
				} else {
					b.VINSERTI128(operand.U8(q), from, dst, dst)
				}
			}
		}})
	}
	return pieces
}

func (b *block) writeRows(pieces octet, row rowAddress, offset int) {
	for i, piece := range pieces {
		b.append(step{args: []vec{piece}, effect: true, emit: func(_ reg.VecPhysical, args []operand.Op) {
			for q := range b.lanes / 8 {
				switch to := row(8*q + i).Offset(offset); {
				case b.neon:
					b.move(args[0], to)
				case q == 0 && b.avx512:
					b.VMOVDQU64(args[0].(reg.VecPhysical).AsX(), to)
				case q == 0:
					b.VMOVDQU(args[0].(reg.VecPhysical).AsX(), to)
				case b.avx512:
					b.VEXTRACTI32X4(operand.U8(q), args[0], to)
				default:
					b.VEXTRACTI128(operand.U8(q), args[0], to)
				}
			}
		}})
	}
}

// transposeWords swaps word j of vector i with word i of vector j, in every piece.
func (b *block) transposeWords(vs octet) octet {
	return b.riffle(vs, zip{b.pick(b.VPUNPCKLWD, neonZipLow), b.pick(b.VPUNPCKHWD, neonZipHigh)})
}

// transposeBytes leaves in each piece of vector j byte 2j of all eight vectors, and then byte 2j+1.
func (b *block) transposeBytes(vs octet) octet { return b.riffle(vs, b.zipBytes()) }

// A zip interleaves the low halves of two pieces, and their high halves.
type zip [2]instruction

func (b *block) zipBytes() zip {
	return zip{b.pick(b.VPUNPCKLBW, neonZipLowBytes), b.pick(b.VPUNPCKHBW, neonZipHighBytes)}
}

// riffle makes three perfect shuffles. Each rotates the bits of an element's position by one.
func (b *block) riffle(vs octet, z zip) octet {
	for range 3 {
		var next octet
		for i := range 4 {
			next[2*i], next[2*i+1] = b.binary(z[0], vs[i], vs[i+4]), b.binary(z[1], vs[i], vs[i+4])
		}
		vs = next
	}
	return vs
}
