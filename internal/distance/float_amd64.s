//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

// SI is the row, DI the levels and BX the partial sums. AX counts nodes, 16 a round.

// EACH_QUARTER runs a macro on each four of 16 nodes, with the register of their partial sums.
#define EACH_QUARTER(DO) \
	DO(0, Y0); \
	DO(1, Y1); \
	DO(2, Y2); \
	DO(3, Y3)

#define LOAD_SUM(quarter, SUM)  VMOVUPD (quarter*32)(BX), SUM
#define STORE_SUM(quarter, SUM) VMOVUPD SUM, (quarter*32)(BX)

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
	MOVQ partial+0(FP), BX
	MOVQ levels_base+8(FP), DI
	MOVQ row_base+32(FP), SI
	MOVQ row_len+40(FP), DX
	EACH_QUARTER(LOAD_SUM)
	XORQ AX, AX

nodes:
	EACH_QUARTER(SQUARE)
	NEXT_NODES(16)
	EACH_QUARTER(STORE_SUM)
	VZEROUPPER
	RET

#define ADD_SCALED(quarter, unused) \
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
	EACH_QUARTER(ADD_SCALED)
	NEXT_NODES(16)
	VZEROUPPER
	RET
