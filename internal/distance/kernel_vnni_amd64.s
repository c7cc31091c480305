//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

// The last vector of a row is loaded under the mask K1, so nothing past its end is read.

// LAST_VECTOR takes the first node in AX and the end in DX, for vectors of the given size.
// It leaves in DX where the last vector starts, and in K1 the nodes that it has.
#define LAST_VECTOR(size) \
	LEAQ  -1(DX), CX; \
	SUBQ  AX, CX; \
	ANDQ  $(size-1), CX; \
	SUBQ  CX, DX; \
	DECQ  DX; \
	MOVQ  $2, BX; \
	SHLQ  CX, BX; \
	DECQ  BX; \
	KMOVQ BX, K1

// INTERLEAVE adds up the lanes within each quarter of A, B, C and D. Each quarter of A gets its four totals.
#define INTERLEAVE(A, B, C, D) \
	VPUNPCKHDQ  B, A, Z30; \
	VPUNPCKLDQ  B, A, A; \
	VPUNPCKHDQ  D, C, Z31; \
	VPUNPCKLDQ  D, C, C; \
	VPADDD      Z30, A, A; \
	VPADDD      Z31, C, C; \
	VPUNPCKHQDQ C, A, Z30; \
	VPUNPCKLQDQ C, A, A; \
	VPADDD      Z30, A, A

// SQUARES adds to SUM the squared differences of 32 nodes of a row from the levels in Z4, at the nodes in K2.
#define SQUARES(ROW, SUM) \
	PREFETCHT0  AHEAD(ROW)(AX*1); \
	VPMOVZXBW.Z (ROW)(AX*1), K2, Z6; \
	VPSUBW      Z4, Z6, Z6; \
	VPDPWSSD    Z6, Z6, SUM

#define SQUARES_OF_ROWS \
	VPTESTMW Z5, Z5, K2; \
	SQUARES(R8, Z0); \
	SQUARES(R9, Z1); \
	SQUARES(R10, Z2); \
	SQUARES(R11, Z3)

// func addSquaresVNNI(sums []int64, rows [][]uint8, levels, known []int16, from int)
TEXT ·addSquaresVNNI(SB), NOSPLIT, $0-104
	MOVQ sums_base+0(FP), DI
	MOVQ rows_base+24(FP), SI
	MOVQ levels_base+48(FP), R12
	MOVQ known_base+72(FP), R13
	MOVQ from+96(FP), AX
	MOVQ levels_len+56(FP), DX
	LAST_VECTOR(32)
	MOVQ rows_len+32(FP), CX

rows:
	LOAD_SLICES(SI, R8, R9, R10, R11)
	ZERO(Z0, Z1, Z2, Z3)
	MOVQ from+96(FP), AX
	CMPQ AX, DX
	JGE  last

nodes:
	VMOVDQU16 (R12)(AX*2), Z4
	VMOVDQU16 (R13)(AX*2), Z5
	SQUARES_OF_ROWS
	NEXT_NODES(32)

last:
	VMOVDQU16.Z (R12)(AX*2), K1, Z4
	VMOVDQU16.Z (R13)(AX*2), K1, Z5
	SQUARES_OF_ROWS

	INTERLEAVE(Z0, Z1, Z2, Z3)
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDD        Y1, Y0, Y0
	VEXTRACTI128  $1, Y0, X1
	VPADDD        X1, X0, X0
	NEXT_ROWS
	VZEROUPPER
	RET

// DOTS adds to A, B, C and D the products of 64 nodes of a query with the rows in Z16 to Z19.
#define DOTS(QUERY, A, B, C, D) \
	VPDPBUSD QUERY, Z16, A; \
	VPDPBUSD QUERY, Z17, B; \
	VPDPBUSD QUERY, Z18, C; \
	VPDPBUSD QUERY, Z19, D

#define LOAD_WHOLE(SLICE, V) VMOVDQU8 (SLICE)(AX*1), V
#define LOAD_LAST(SLICE, V)  VMOVDQU8.Z (SLICE)(AX*1), K1, V

// DOTS_OF_QUERIES loads a vector of each row and query with the macro LOAD, and adds their products to Z0 to Z15.
#define DOTS_OF_QUERIES(LOAD) \
	LOAD(R8, Z16); \
	LOAD(R9, Z17); \
	LOAD(R10, Z18); \
	LOAD(R11, Z19); \
	LOAD(R12, Z20); \
	LOAD(R13, Z21); \
	LOAD(BX, Z22); \
	LOAD(DI, Z23); \
	DOTS(Z20, Z0, Z1, Z2, Z3); \
	DOTS(Z21, Z4, Z5, Z6, Z7); \
	DOTS(Z22, Z8, Z9, Z10, Z11); \
	DOTS(Z23, Z12, Z13, Z14, Z15)

// FOLD adds neighbouring quarters. Those of A go to its low half, and those of B to its high half.
#define FOLD(A, B) \
	VSHUFI32X4 $0xdd, B, A, Z30; \
	VSHUFI32X4 $0x88, B, A, A; \
	VPADDD     Z30, A, A

// SUBTRACT takes a quarter of Z0 from the sums of the query with that number, at row CX.
#define SUBTRACT(query) \
	MOVQ          sums+0(FP), AX; \
	MOVQ          (query*24)(AX), AX; \
	VEXTRACTI32X4 $query, Z0, X1; \
	VPMOVSXDQ     X1, Y1; \
	VMOVDQU       (AX)(CX*8), Y2; \
	VPSUBQ        Y1, Y2, Y2; \
	VMOVDQU       Y2, (AX)(CX*8)

// func subtractDotsVNNI(sums *[4][]int64, rows [][]uint8, queries *[4][]int8, from, end int)
TEXT ·subtractDotsVNNI(SB), NOSPLIT, $0-56
	MOVQ from+40(FP), AX
	MOVQ end+48(FP), DX
	LAST_VECTOR(64)
	MOVQ rows_base+8(FP), SI
	MOVQ queries+32(FP), AX
	LOAD_SLICES(AX, R12, R13, BX, DI)
	XORQ CX, CX

rows:
	LOAD_SLICES(SI, R8, R9, R10, R11)
	ZERO(Z0, Z1, Z2, Z3)
	ZERO(Z4, Z5, Z6, Z7)
	ZERO(Z8, Z9, Z10, Z11)
	ZERO(Z12, Z13, Z14, Z15)
	MOVQ from+40(FP), AX
	CMPQ AX, DX
	JGE  last

nodes:
	DOTS_OF_QUERIES(LOAD_WHOLE)
	NEXT_NODES(64)

last:
	DOTS_OF_QUERIES(LOAD_LAST)

	INTERLEAVE(Z0, Z1, Z2, Z3)
	INTERLEAVE(Z4, Z5, Z6, Z7)
	INTERLEAVE(Z8, Z9, Z10, Z11)
	INTERLEAVE(Z12, Z13, Z14, Z15)
	FOLD(Z0, Z4)
	FOLD(Z8, Z12)
	FOLD(Z0, Z8)
	VPADDD Z0, Z0, Z0
	SUBTRACT(0)
	SUBTRACT(1)
	SUBTRACT(2)
	SUBTRACT(3)
	ADDQ   $96, SI
	ADDQ   $4, CX
	CMPQ   CX, rows_len+16(FP)
	JLT    rows
	VZEROUPPER
	RET
