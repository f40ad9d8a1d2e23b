//go:build !purego

#include "textflag.h"

// Only SSE2 is used, which every amd64 has. X0 keeps the highest value so far.

#define EVERYWHERE(fourBytes, x) MOVL $fourBytes, AX; MOVQ AX, x; PSHUFL $0, x, x

// The last piece overlaps the one before.
#define ALL_CELLS(piece) PXOR X0, X0; piece(0); piece(16); piece(32); piece(48); piece(64); piece(65)

// Sets the zero flag if no byte of X0 is above its byte of x.
#define AT_MOST(x) PMAXUB x, X0; PCMPEQB x, X0; PMOVMSKB X0, AX; CMPL AX, $0xffff

// X3 is '.' and X4 is '0'.
#define CLUES(at) MOVOU at(SI), X1; MOVO X1, X2; PCMPEQB X3, X2; PSUBB X4, X1; PANDN X1, X2; PMAXUB X2, X0; MOVOU X2, at(DI)

// X3 is the source's one, and X4 the destination's.
#define SHIFT(at) MOVOU at(SI), X1; PSUBB X3, X1; PMAXUB X1, X0; PADDB X4, X1; MOVOU X1, at(DI)

TEXT ·ParseClues(SB), NOSPLIT, $0-17
	MOVQ grid+0(FP), DI
	MOVQ text+8(FP), SI
	EVERYWHERE(0x2e2e2e2e, X3)
	EVERYWHERE(0x30303030, X4)
	EVERYWHERE(0x09090909, X5)
	ALL_CELLS(CLUES)
	AT_MOST(X5)
	SETEQ ret+16(FP)
	RET

TEXT ·ParseSolution(SB), NOSPLIT, $0-17
	MOVQ grid+0(FP), DI
	MOVQ text+8(FP), SI
	EVERYWHERE(0x31313131, X3)
	EVERYWHERE(0x01010101, X4)
	EVERYWHERE(0x08080808, X5)
	ALL_CELLS(SHIFT)
	AT_MOST(X5)
	SETEQ ret+16(FP)
	RET

TEXT ·FormatSolution(SB), NOSPLIT, $0-17
	MOVQ text+0(FP), DI
	MOVQ grid+8(FP), SI
	EVERYWHERE(0x01010101, X3)
	EVERYWHERE(0x31313131, X4)
	EVERYWHERE(0x08080808, X5)
	ALL_CELLS(SHIFT)
	AT_MOST(X5)
	SETEQ ret+16(FP)
	RET
