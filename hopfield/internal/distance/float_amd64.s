//go:build !purego

#include "textflag.h"

// SI is the row, DI the levels, and AX counts nodes, 16 a round.

// WIDEN loads into Y4 the quarter-th four levels of the row.
#define WIDEN(quarter) \
	VPMOVZXBD (quarter*4)(SI)(AX*1), X4; \
	VCVTDQ2PD X4, Y4

#define SQUARE(quarter, SUM) \
	WIDEN(quarter); \
	VSUBPD (quarter*32)(DI)(AX*8), Y4, Y4; \
	VMULPD Y4, Y4, Y4; \
	VADDPD Y4, SUM, SUM

// func partialSquaresAVX2(partial *[16]float64, levels []float64, row []uint8)
TEXT ·partialSquaresAVX2(SB), NOSPLIT, $0-56
	MOVQ    partial+0(FP), BX
	MOVQ    levels_base+8(FP), DI
	MOVQ    row_base+32(FP), SI
	MOVQ    row_len+40(FP), DX
	VMOVUPD 0(BX), Y0
	VMOVUPD 32(BX), Y1
	VMOVUPD 64(BX), Y2
	VMOVUPD 96(BX), Y3
	XORQ    AX, AX

nodes:
	SQUARE(0, Y0)
	SQUARE(1, Y1)
	SQUARE(2, Y2)
	SQUARE(3, Y3)
	ADDQ $16, AX
	CMPQ AX, DX
	JLT  nodes

	VMOVUPD Y0, 0(BX)
	VMOVUPD Y1, 32(BX)
	VMOVUPD Y2, 64(BX)
	VMOVUPD Y3, 96(BX)
	VZEROUPPER
	RET

#define ADD_SCALED(quarter) \
	WIDEN(quarter); \
	VMULPD  Y0, Y4, Y4; \
	VADDPD  (quarter*32)(DI)(AX*8), Y4, Y4; \
	VMOVUPD Y4, (quarter*32)(DI)(AX*8)

// func addScaledAVX2(levels []float64, row []uint8, scale float64)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-56
	MOVQ         levels_base+0(FP), DI
	MOVQ         row_base+24(FP), SI
	MOVQ         row_len+32(FP), DX
	VBROADCASTSD scale+48(FP), Y0
	XORQ         AX, AX

nodes:
	ADD_SCALED(0)
	ADD_SCALED(1)
	ADD_SCALED(2)
	ADD_SCALED(3)
	ADDQ $16, AX
	CMPQ AX, DX
	JLT  nodes
	VZEROUPPER
	RET
