//go:build !purego

#include "textflag.h"

// R0 is the source and R1 the destination. V0 keeps the highest value so far.

// The last piece overlaps the one before.
#define ALL_CELLS(piece) VMOVI $0, V0.B16; piece(0); piece(16); piece(32); piece(48); piece(64); piece(65)

// Sets R0 to whether no byte of V0 is above most. The word is VUMAXV V0.B16, V0.
#define AT_MOST(most) WORD $0x6e30a800; VMOV V0.B[0], R0; CMP $most, R0; CSET LS, R0

// V3 is '.', V4 is '0' and V5 is 0.
#define CLUES(at) FMOVQ at(R0), F1; VCMEQ V3.B16, V1.B16, V2.B16; VSUB V4.B16, V1.B16, V1.B16; VBIT V2.B16, V5.B16, V1.B16; VUMAX V1.B16, V0.B16, V0.B16; FMOVQ F1, at(R1)

// V3 is the source's one, and V4 the destination's.
#define SHIFT(at) FMOVQ at(R0), F1; VSUB V3.B16, V1.B16, V1.B16; VUMAX V1.B16, V0.B16, V0.B16; VADD V4.B16, V1.B16, V1.B16; FMOVQ F1, at(R1)

TEXT ·ParseClues(SB), NOSPLIT, $0-17
	MOVD  grid+0(FP), R1
	MOVD  text+8(FP), R0
	VMOVI $0x2e, V3.B16
	VMOVI $0x30, V4.B16
	VMOVI $0, V5.B16
	ALL_CELLS(CLUES)
	AT_MOST(9)
	MOVB  R0, ret+16(FP)
	RET

TEXT ·ParseSolution(SB), NOSPLIT, $0-17
	MOVD  grid+0(FP), R1
	MOVD  text+8(FP), R0
	VMOVI $0x31, V3.B16
	VMOVI $1, V4.B16
	ALL_CELLS(SHIFT)
	AT_MOST(8)
	MOVB  R0, ret+16(FP)
	RET

TEXT ·FormatSolution(SB), NOSPLIT, $0-17
	MOVD  text+0(FP), R1
	MOVD  grid+8(FP), R0
	VMOVI $1, V3.B16
	VMOVI $0x31, V4.B16
	ALL_CELLS(SHIFT)
	AT_MOST(8)
	MOVB  R0, ret+16(FP)
	RET
