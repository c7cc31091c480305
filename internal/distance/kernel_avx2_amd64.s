//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

// TOTALS leaves in X, the low half of A, the totals of the 32-bit lanes of A, B, C and D.
#define TOTALS(A, B, C, D, X) \
	VPHADDD      B, A, A; \
	VPHADDD      D, C, C; \
	VPHADDD      C, A, A; \
	VEXTRACTI128 $1, A, X15; \
	VPADDD       X15, X, X

// SQUARES adds to SUM the squared differences of 16 nodes of a row from the levels in Y4, where Y5 knows them.
#define SQUARES(ROW, SUM) \
	VPMOVZXBW (ROW)(AX*1), Y6; \
	VPAND     Y5, Y6, Y6; \
	VPSUBW    Y4, Y6, Y6; \
	VPMADDWD  Y6, Y6, Y6; \
	VPADDD    Y6, SUM, SUM

// func addSquaresAVX2(sums []int64, rows [][]uint8, levels, known []int16, from int)
TEXT ·addSquaresAVX2(SB), NOSPLIT, $0-104
	MOVQ sums_base+0(FP), DI
	MOVQ rows_base+24(FP), SI
	MOVQ rows_len+32(FP), CX
	MOVQ levels_base+48(FP), R12
	MOVQ levels_len+56(FP), DX
	MOVQ known_base+72(FP), R13

rows:
	LOAD_SLICES(SI, R8, R9, R10, R11)
	ZERO(Y0, Y1, Y2, Y3)
	MOVQ  from+96(FP), AX

nodes:
	PREFETCHT0 AHEAD(R8)(AX*4)
	VMOVDQU (R12)(AX*2), Y4
	VMOVDQU (R13)(AX*2), Y5
	SQUARES(R8, Y0)
	SQUARES(R9, Y1)
	SQUARES(R10, Y2)
	SQUARES(R11, Y3)
	NEXT_NODES(16)

	TOTALS(Y0, Y1, Y2, Y3, X0)
	NEXT_ROWS
	VZEROUPPER
	RET

// DOTS adds to A and B the products of 16 nodes of a query with the two rows in Y8 and Y9.
#define DOTS(QUERY, A, B) \
	VPMOVSXBW (QUERY)(AX*1), Y10; \
	VPMADDWD  Y10, Y8, Y11; \
	VPMADDWD  Y10, Y9, Y12; \
	VPADDD    Y11, A, A; \
	VPADDD    Y12, B, B

// SUBTRACT_TWO takes the two 64-bit values in X from the sums of a query, at row CX.
#define SUBTRACT_TWO(query, X) \
	MOVQ    (query*24)(DI), AX; \
	VMOVDQU (AX)(CX*8), X14; \
	VPSUBQ  X, X14, X14; \
	VMOVDQU X14, (AX)(CX*8)

// SUBTRACT_FOUR takes twice the four totals in X from the sums of a query and the next. Y is X's whole register.
#define SUBTRACT_FOUR(query, next, X, Y) \
	VPADDD       X, X, X; \
	VPMOVSXDQ    X, Y; \
	VEXTRACTI128 $1, Y, X15; \
	SUBTRACT_TWO(query, X); \
	SUBTRACT_TWO(next, X15)

// func subtractDotsAVX2(sums *[4][]int64, rows [][]uint8, queries *[4][]int8, from, end int)
TEXT ·subtractDotsAVX2(SB), NOSPLIT, $0-56
	MOVQ sums+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ queries+32(FP), AX
	LOAD_SLICES(AX, R10, R11, R12, R13)
	MOVQ end+48(FP), DX
	XORQ CX, CX

rows:
	MOVQ  0(SI), R8
	MOVQ  24(SI), R9
	ZERO(Y0, Y1, Y2, Y3)
	ZERO(Y4, Y5, Y6, Y7)
	MOVQ  from+40(FP), AX

nodes:
	VPMOVZXBW (R8)(AX*1), Y8
	VPMOVZXBW (R9)(AX*1), Y9
	DOTS(R10, Y0, Y1)
	DOTS(R11, Y2, Y3)
	DOTS(R12, Y4, Y5)
	DOTS(R13, Y6, Y7)
	NEXT_NODES(16)

	TOTALS(Y0, Y1, Y2, Y3, X0)
	TOTALS(Y4, Y5, Y6, Y7, X4)
	SUBTRACT_FOUR(0, 1, X0, Y0)
	SUBTRACT_FOUR(2, 3, X4, Y4)
	ADDQ $48, SI
	ADDQ $2, CX
	CMPQ CX, rows_len+16(FP)
	JLT  rows
	VZEROUPPER
	RET

// func skipAboveAVX2(values []int64, from int, limit int64) int
TEXT ·skipAboveAVX2(SB), NOSPLIT, $0-48
	MOVQ         values_base+0(FP), SI
	MOVQ         values_len+8(FP), DX
	MOVQ         from+24(FP), AX
	MOVQ         limit+32(FP), BX
	INCQ         BX
	VMOVQ        BX, X0
	VPBROADCASTQ X0, Y0
	SUBQ         $16, DX

sixteen:
	CMPQ      AX, DX
	JGT       done
	VPCMPGTQ  0(SI)(AX*8), Y0, Y1
	VPCMPGTQ  32(SI)(AX*8), Y0, Y2
	VPCMPGTQ  64(SI)(AX*8), Y0, Y3
	VPCMPGTQ  96(SI)(AX*8), Y0, Y4
	VPOR      Y1, Y2, Y5
	VPOR      Y3, Y4, Y6
	VPOR      Y5, Y6, Y5
	VMOVMSKPD Y5, BX
	TESTL     BX, BX
	JNZ       found
	ADDQ      $16, AX
	JMP       sixteen

found:
	// Gather the 16 comparisons into one word, whose lowest set bit is the answer.
	VMOVMSKPD Y1, BX
	VMOVMSKPD Y2, CX
	VMOVMSKPD Y3, R8
	VMOVMSKPD Y4, R9
	SHLL      $4, CX
	SHLL      $8, R8
	SHLL      $12, R9
	ORL       CX, BX
	ORL       R9, R8
	ORL       R8, BX
	BSFL      BX, BX
	ADDQ      BX, AX

done:
	MOVQ AX, ret+40(FP)
	VZEROUPPER
	RET
