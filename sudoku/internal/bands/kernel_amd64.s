//go:build !purego

#include "textflag.h"

// func sumStripsAVX2(sum *strip, strips []strip, chosen []uint16)
TEXT ·sumStripsAVX2(SB), NOSPLIT, $0-56
	MOVQ sum+0(FP), DI
	MOVQ strips_base+8(FP), SI
	MOVQ chosen_base+32(FP), BX
	MOVQ chosen_len+40(FP), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	VPXOR Y4, Y4, Y4
	VPXOR Y5, Y5, Y5
	VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7
	TESTQ CX, CX
	JZ done

strip:
	MOVWLZX (BX), AX
	SHLQ $8, AX
	ADDQ SI, AX
	VPADDW 0(AX), Y0, Y0
	VPADDW 32(AX), Y1, Y1
	VPADDW 64(AX), Y2, Y2
	VPADDW 96(AX), Y3, Y3
	VPADDW 128(AX), Y4, Y4
	VPADDW 160(AX), Y5, Y5
	VPADDW 192(AX), Y6, Y6
	VPADDW 224(AX), Y7, Y7
	ADDQ $2, BX
	DECQ CX
	JNZ strip

done:
	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	VZEROUPPER
	RET

#define PREFETCH_ROW(length, base, loop) \
	MOVQ length, CX \
	SHLQ $5, CX \
	XORQ AX, AX \
loop: \
	PREFETCHT0 (base)(AX*1) \
	ADDQ $64, AX \
	CMPQ AX, CX \
	JB loop

// func sumProductsAVX2(sums *[numPairs]uint64, first, second, third []vector, runs []run, terms []term)
TEXT ·sumProductsAVX2(SB), NOSPLIT, $0-128
	MOVQ first_base+8(FP), R8
	MOVQ second_base+32(FP), R9
	MOVQ third_base+56(FP), R10
	MOVQ runs_base+80(FP), SI
	MOVQ runs_len+88(FP), DX
	MOVQ terms_base+104(FP), DI

	// The terms visit two rows in no order, so fetch those in order first.
	PREFETCH_ROW(second_len+40(FP), R9, fetchSecond)
	PREFETCH_ROW(third_len+64(FP), R10, fetchThird)

	VPXOR Y0, Y0, Y0 // the sums of the even pairs
	VPXOR Y1, Y1, Y1 // and of the odd ones

run:
	MOVWLZX 2(SI), CX
	LEAQ (DI)(CX*4), CX // where the run ends
	VPXOR Y2, Y2, Y2

	PCALIGN $32
term:
	MOVL (DI), BX
	MOVWLZX BX, AX
	SHRL $16, BX
	VMOVDQU (R9)(AX*1), Y3
	VPMADDWD (R10)(BX*1), Y3, Y3
	VPADDD Y3, Y2, Y2
	ADDQ $4, DI
	CMPQ DI, CX
	JNE term

	MOVWLZX (SI), AX
	VMOVDQU (R8)(AX*1), Y3
	VPMULUDQ Y2, Y3, Y4
	VPADDQ Y4, Y0, Y0
	VPSRLQ $32, Y2, Y2
	VPSRLQ $32, Y3, Y3
	VPMULUDQ Y2, Y3, Y4
	VPADDQ Y4, Y1, Y1
	ADDQ $4, SI
	DECQ DX
	JNZ run

	// Put the pairs back in order.
	MOVQ sums+0(FP), DI
	VPUNPCKLQDQ Y1, Y0, Y2
	VPUNPCKHQDQ Y1, Y0, Y3
	VPERM2I128 $0x20, Y3, Y2, Y0
	VPERM2I128 $0x31, Y3, Y2, Y1
	VPADDQ (DI), Y0, Y0
	VPADDQ 32(DI), Y1, Y1
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VZEROUPPER
	RET
