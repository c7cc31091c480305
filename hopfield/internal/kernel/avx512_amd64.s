//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// In every loop DI is dst, SI is the source and CX counts what is left.

// ADD_SIXTEEN adds Z0 times the lane-th sixteen weights to the lane-th sixteen of dst.
#define ADD_SIXTEEN(WIDEN, size, lane, Z) \
	WIDEN     (lane*16*size)(SI), Z; \
	VPMULLD   Z0, Z, Z; \
	VPADDD    (lane*64)(DI), Z, Z; \
	VMOVDQU32 Z, (lane*64)(DI)

// ADD_SCALED is the loop for weights of size bytes, which WIDEN loads as int32.
#define ADD_SCALED(WIDEN, size) \
	VPBROADCASTD AX, Z0; \
	SHRQ $6, CX; \
	JZ   done; \
loop: \
	ADD_SIXTEEN(WIDEN, size, 0, Z1); \
	ADD_SIXTEEN(WIDEN, size, 1, Z2); \
	ADD_SIXTEEN(WIDEN, size, 2, Z3); \
	ADD_SIXTEEN(WIDEN, size, 3, Z4); \
	ADDQ $(64*size), SI; \
	ADDQ $256, DI; \
	DECQ CX; \
	JNZ  loop; \
done: \
	VZEROUPPER

// func addScaled8AVX512(dst []int32, src []int8, scale int32)
TEXT ·addScaled8AVX512(SB), NOSPLIT, $0-52
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVL scale+48(FP), AX
	ADD_SCALED(VPMOVSXBD, 1)
	RET

// func addScaled16AVX512(dst []int32, src []int16, scale int32)
TEXT ·addScaled16AVX512(SB), NOSPLIT, $0-52
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVL scale+48(FP), AX
	ADD_SCALED(VPMOVSXWD, 2)
	RET

// func addScaled32AVX512(dst []int32, src []int32, scale int32)
TEXT ·addScaled32AVX512(SB), NOSPLIT, $0-52
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVL scale+48(FP), AX
	ADD_SCALED(VMOVDQU32, 4)
	RET

// SUM_SIXTEEN adds Z0 times the lane-th sixteen weights at AX to SUM.
#define SUM_SIXTEEN(WIDEN, size, lane, SUM) \
	WIDEN   (lane*16*size)(SI)(AX*size), Z5; \
	VPMULLD Z0, Z5, Z5; \
	VPADDD  Z5, SUM, SUM

// ADD_COLUMNS is the loop for R10 changes at R9, of which there are some, and columns R8 weights apart.
#define ADD_COLUMNS(WIDEN, size) \
	SHRQ $6, CX; \
	JZ   done; \
block: \
	VMOVDQU32 (DI), Z1; \
	VMOVDQU32 64(DI), Z2; \
	VMOVDQU32 128(DI), Z3; \
	VMOVDQU32 192(DI), Z4; \
	XORQ      BX, BX; \
change: \
	MOVL         Change_Node(R9)(BX*8), AX; \
	IMULQ        R8, AX; \
	VPBROADCASTD Change_Amount(R9)(BX*8), Z0; \
	SUM_SIXTEEN(WIDEN, size, 0, Z1); \
	SUM_SIXTEEN(WIDEN, size, 1, Z2); \
	SUM_SIXTEEN(WIDEN, size, 2, Z3); \
	SUM_SIXTEEN(WIDEN, size, 3, Z4); \
	INCQ         BX; \
	CMPQ         BX, R10; \
	JLT          change; \
	VMOVDQU32    Z1, (DI); \
	VMOVDQU32    Z2, 64(DI); \
	VMOVDQU32    Z3, 128(DI); \
	VMOVDQU32    Z4, 192(DI); \
	ADDQ         $(64*size), SI; \
	ADDQ         $256, DI; \
	DECQ         CX; \
	JNZ          block; \
done: \
	VZEROUPPER

// func addColumns8AVX512(dst []int32, weights []int8, stride int, changes []Change)
TEXT ·addColumns8AVX512(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ weights_base+24(FP), SI
	MOVQ stride+48(FP), R8
	MOVQ changes_base+56(FP), R9
	MOVQ changes_len+64(FP), R10
	ADD_COLUMNS(VPMOVSXBD, 1)
	RET

// func addColumns16AVX512(dst []int32, weights []int16, stride int, changes []Change)
TEXT ·addColumns16AVX512(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ weights_base+24(FP), SI
	MOVQ stride+48(FP), R8
	MOVQ changes_base+56(FP), R9
	MOVQ changes_len+64(FP), R10
	ADD_COLUMNS(VPMOVSXWD, 2)
	RET

// func addColumns32AVX512(dst []int32, weights []int32, stride int, changes []Change)
TEXT ·addColumns32AVX512(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ weights_base+24(FP), SI
	MOVQ stride+48(FP), R8
	MOVQ changes_base+56(FP), R9
	MOVQ changes_len+64(FP), R10
	ADD_COLUMNS(VMOVDQU32, 4)
	RET

// SIGN_SIXTEEN adds Z0 or Z1, as the signs say, to the lane-th sixteen of dst.
#define SIGN_SIXTEEN(lane, K, Z) \
	KMOVW     (lane*2)(SI), K; \
	VPBLENDMD Z0, Z1, K, Z; \
	VPADDD    (lane*64)(DI), Z, Z; \
	VMOVDQU32 Z, (lane*64)(DI)

// func addSignsAVX512(dst []int32, signs []uint64, scale int32)
TEXT ·addSignsAVX512(SB), NOSPLIT, $0-52
	MOVQ         dst_base+0(FP), DI
	MOVQ         signs_base+24(FP), SI
	MOVQ         signs_len+32(FP), CX
	MOVL         scale+48(FP), AX
	VPBROADCASTD AX, Z0
	NEGL         AX
	VPBROADCASTD AX, Z1
	TESTQ        CX, CX
	JZ           done

loop:
	SIGN_SIXTEEN(0, K1, Z2)
	SIGN_SIXTEEN(1, K2, Z3)
	SIGN_SIXTEEN(2, K3, Z4)
	SIGN_SIXTEEN(3, K4, Z5)
	ADDQ $8, SI
	ADDQ $256, DI
	DECQ CX
	JNZ  loop

done:
	VZEROUPPER
	RET

// func atLeastAVX512(block *[Block]int32, bar int32) uint64
TEXT ·atLeastAVX512(SB), NOSPLIT, $0-24
	MOVQ         block+0(FP), SI
	MOVL         bar+8(FP), AX
	VPBROADCASTD AX, Z0
	VPCMPD       $2, (SI), Z0, K1 // 2 means "is at most"
	VPCMPD       $2, 64(SI), Z0, K2
	VPCMPD       $2, 128(SI), Z0, K3
	VPCMPD       $2, 192(SI), Z0, K4
	KUNPCKWD     K1, K2, K1
	KUNPCKWD     K3, K4, K3
	KUNPCKDQ     K1, K3, K1
	KMOVQ        K1, AX
	MOVQ         AX, ret+16(FP)
	VZEROUPPER
	RET

// COUNT_SIXTEEN adds to SUM the bits in which the lane-th sixteen rows differ from Z4, under the mask Z5.
// The truth table 0x48 is (Z6 xor Z4) and Z5.
#define COUNT_SIXTEEN(lane, SUM) \
	VMOVDQU32  (lane*64)(SI), Z6; \
	VPTERNLOGD $0x48, Z4, Z5, Z6; \
	VPOPCNTD   Z6, Z6; \
	VPADDD     Z6, SUM, SUM

// STORE_DOTS writes Z7 less twice SUM to the lane-th sixteen of dst.
#define STORE_DOTS(lane, SUM) \
	VPADDD    SUM, SUM, SUM; \
	VPSUBD    SUM, Z7, SUM; \
	VMOVDQU32 SUM, (lane*64)(DI)

// func dotsAVX512(dst []int32, halves []uint32, query, mask []uint64, counted int32)
TEXT ·dotsAVX512(SB), NOSPLIT, $0-100
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         halves_base+24(FP), SI
	MOVQ         query_base+48(FP), R8
	MOVQ         query_len+56(FP), R10
	MOVQ         mask_base+72(FP), R9
	MOVL         counted+96(FP), AX
	VPBROADCASTD AX, Z7
	SHLQ         $1, R10 // halves in a row
	SHRQ         $6, CX
	JZ           done

tile:
	VPXORD Z0, Z0, Z0
	VPXORD Z1, Z1, Z1
	VPXORD Z2, Z2, Z2
	VPXORD Z3, Z3, Z3
	XORQ   BX, BX
	JMP    test

half:
	VPBROADCASTD (R8)(BX*4), Z4
	VPBROADCASTD (R9)(BX*4), Z5
	COUNT_SIXTEEN(0, Z0)
	COUNT_SIXTEEN(1, Z1)
	COUNT_SIXTEEN(2, Z2)
	COUNT_SIXTEEN(3, Z3)
	ADDQ         $256, SI
	INCQ         BX

test:
	CMPQ BX, R10
	JLT  half
	STORE_DOTS(0, Z0)
	STORE_DOTS(1, Z1)
	STORE_DOTS(2, Z2)
	STORE_DOTS(3, Z3)
	ADDQ $256, DI
	DECQ CX
	JNZ  tile

done:
	VZEROUPPER
	RET

// SIGNED_WEIGHT adds a weight to the lanes of SUMS that are set in K, twice, and takes it from all.
#define SIGNED_WEIGHT(bit, K, SUMS) \
	VPBROADCASTD ((bit)*4)(DX), Z1; \
	VPSUBD       Z1, SUMS, SUMS; \
	VPADDD       Z1, Z1, Z1; \
	VPADDD       Z1, SUMS, K, SUMS

// NIBBLE_SUMS sets lane v of SUMS to the dot product of a nibble's weights and the bits of v.
#define NIBBLE_SUMS(nibble, SUMS) \
	VPXORD SUMS, SUMS, SUMS; \
	SIGNED_WEIGHT(4*nibble, K1, SUMS); \
	SIGNED_WEIGHT(4*nibble+1, K2, SUMS); \
	SIGNED_WEIGHT(4*nibble+2, K3, SUMS); \
	SIGNED_WEIGHT(4*nibble+3, K4, SUMS)

// LOOK_UP adds to Z0 the sums for one nibble of the sixteen rows in Z1.
#define LOOK_UP(nibble, SUMS) \
	VPSRLD $(4*nibble), Z1, Z2; \
	VPERMD SUMS, Z2, Z2; \
	VPADDD Z2, Z0, Z0

#define SET_MASK(bits, K) \
	MOVL  $bits, AX; \
	KMOVW AX, K

// func addWeightedAVX512(dst []int32, halves []uint32, tileStep int, weights *[halfBits]int32)
TEXT ·addWeightedAVX512(SB), NOSPLIT, $0-64
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ halves_base+24(FP), SI
	MOVQ tileStep+48(FP), R8
	MOVQ weights+56(FP), DX
	SHRQ $6, CX
	JZ   done
	SET_MASK(0xaaaa, K1)
	SET_MASK(0xcccc, K2)
	SET_MASK(0xf0f0, K3)
	SET_MASK(0xff00, K4)
	NIBBLE_SUMS(0, Z8)
	NIBBLE_SUMS(1, Z9)
	NIBBLE_SUMS(2, Z10)
	NIBBLE_SUMS(3, Z11)
	NIBBLE_SUMS(4, Z12)
	NIBBLE_SUMS(5, Z13)
	NIBBLE_SUMS(6, Z14)
	NIBBLE_SUMS(7, Z15)

tile:
	XORQ BX, BX

sixteen:
	VMOVDQU32 (DI), Z0
	VMOVDQU32 (SI)(BX*4), Z1
	LOOK_UP(0, Z8)
	LOOK_UP(1, Z9)
	LOOK_UP(2, Z10)
	LOOK_UP(3, Z11)
	LOOK_UP(4, Z12)
	LOOK_UP(5, Z13)
	LOOK_UP(6, Z14)
	LOOK_UP(7, Z15)
	VMOVDQU32 Z0, (DI)
	ADDQ      $64, DI
	ADDQ      $16, BX
	CMPQ      BX, $const_Block
	JLT       sixteen
	LEAQ      (SI)(R8*4), SI
	DECQ      CX
	JNZ       tile

done:
	VZEROUPPER
	RET

// Z0 to Z3 hold the 32 partial sums. TOTAL folds them into X0.
#define CLEAR_SUMS \
	VXORPD Z0, Z0, Z0; \
	VXORPD Z1, Z1, Z1; \
	VXORPD Z2, Z2, Z2; \
	VXORPD Z3, Z3, Z3

#define TOTAL \
	VADDPD        Z2, Z0, Z0; \
	VADDPD        Z3, Z1, Z1; \
	VADDPD        Z1, Z0, Z0; \
	VEXTRACTF64X4 $1, Z0, Y1; \
	VADDPD        Y1, Y0, Y0; \
	VEXTRACTF128  $1, Y0, X1; \
	VADDPD        X1, X0, X0; \
	VHADDPD       X0, X0, X0

// DOT_EIGHT adds the lane-th eight products to SUM, or leaves the loop if there are no more.
#define DOT_EIGHT(lane, SUM) \
	SUBQ        $8, CX; \
	JLT         done; \
	VCVTPS2PD   (lane*32)(SI), Z4; \
	VFMADD231PD (lane*64)(DX), Z4, SUM

// func dotAVX512(a []float32, b []float64) float64
TEXT ·dotAVX512(SB), NOSPLIT, $0-56
	MOVQ a_base+0(FP), SI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), DX
	CLEAR_SUMS

loop:
	DOT_EIGHT(0, Z0)
	DOT_EIGHT(1, Z1)
	DOT_EIGHT(2, Z2)
	DOT_EIGHT(3, Z3)
	ADDQ $128, SI
	ADDQ $256, DX
	JMP  loop

done:
	TOTAL
	VMOVSD X0, ret+48(FP)
	VZEROUPPER
	RET

// SUM_EIGHT adds the chosen of the lane-th eight values to SUM, or leaves the loop if there are no more.
#define SUM_EIGHT(lane, SUM) \
	SUBQ   $8, CX; \
	JLT    done; \
	KMOVB  lane(DX), K1; \
	VADDPD (lane*64)(SI), SUM, K1, SUM

// func maskedSumAVX512(values []float64, mask []uint64) float64
TEXT ·maskedSumAVX512(SB), NOSPLIT, $0-56
	MOVQ values_base+0(FP), SI
	MOVQ values_len+8(FP), CX
	MOVQ mask_base+24(FP), DX
	CLEAR_SUMS

loop:
	SUM_EIGHT(0, Z0)
	SUM_EIGHT(1, Z1)
	SUM_EIGHT(2, Z2)
	SUM_EIGHT(3, Z3)
	ADDQ $256, SI
	ADDQ $4, DX
	JMP  loop

done:
	TOTAL
	VMOVSD X0, ret+48(FP)
	VZEROUPPER
	RET

// func addProductsAVX512(dst []float64, a []float32, b []float64, scale float64)
TEXT ·addProductsAVX512(SB), NOSPLIT, $0-80
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	MOVQ         b_base+48(FP), DX
	VBROADCASTSD scale+72(FP), Z0
	XORQ         BX, BX
	JMP          test

loop:
	VCVTPS2PD   (SI)(BX*4), Z1
	VMULPD      (DX)(BX*8), Z0, Z2
	VFMADD213PD (DI)(BX*8), Z2, Z1
	VMOVUPD     Z1, (DI)(BX*8)
	ADDQ        $8, BX

test:
	CMPQ BX, CX
	JLT  loop
	VZEROUPPER
	RET

// Each row of the tile stays in two registers, A and B.
#define LOAD_ROW(row, A, B) \
	VMOVUPD (row*128)(DI), A; \
	VMOVUPD (row*128+64)(DI), B

#define STORE_ROW(row, A, B) \
	VMOVUPD A, (row*128)(DI); \
	VMOVUPD B, (row*128+64)(DI)

// MUL_ADD_ROW adds one entry of a, times the row of b in Z16 and Z17, to a row of the tile.
#define MUL_ADD_ROW(entry, A, B) \
	VBROADCASTSD entry, Z18; \
	VFMADD231PD  Z16, Z18, A; \
	VFMADD231PD  Z17, Z18, B

// func mulAddAVX512(dst *tile, a []float64, rowStep, columnStep int, b []float64)
TEXT ·mulAddAVX512(SB), NOSPLIT, $0-72
	MOVQ dst+0(FP), DI
	MOVQ a_base+8(FP), SI
	MOVQ rowStep+32(FP), R8
	MOVQ columnStep+40(FP), R9
	MOVQ b_base+48(FP), DX
	MOVQ b_len+56(FP), CX
	SHLQ $3, R8
	LEAQ (R8)(R8*2), R10 // three rows of a
	LEAQ (SI)(R8*4), BX  // its fifth row
	LOAD_ROW(0, Z0, Z1)
	LOAD_ROW(1, Z2, Z3)
	LOAD_ROW(2, Z4, Z5)
	LOAD_ROW(3, Z6, Z7)
	LOAD_ROW(4, Z8, Z9)
	LOAD_ROW(5, Z10, Z11)
	LOAD_ROW(6, Z12, Z13)
	LOAD_ROW(7, Z14, Z15)

loop:
	VMOVUPD (DX), Z16
	VMOVUPD 64(DX), Z17
	MUL_ADD_ROW((SI), Z0, Z1)
	MUL_ADD_ROW((SI)(R8*1), Z2, Z3)
	MUL_ADD_ROW((SI)(R8*2), Z4, Z5)
	MUL_ADD_ROW((SI)(R10*1), Z6, Z7)
	MUL_ADD_ROW((BX), Z8, Z9)
	MUL_ADD_ROW((BX)(R8*1), Z10, Z11)
	MUL_ADD_ROW((BX)(R8*2), Z12, Z13)
	MUL_ADD_ROW((BX)(R10*1), Z14, Z15)
	LEAQ    (SI)(R9*8), SI
	LEAQ    (BX)(R9*8), BX
	ADDQ    $128, DX
	SUBQ    $16, CX
	JGT     loop

	STORE_ROW(0, Z0, Z1)
	STORE_ROW(1, Z2, Z3)
	STORE_ROW(2, Z4, Z5)
	STORE_ROW(3, Z6, Z7)
	STORE_ROW(4, Z8, Z9)
	STORE_ROW(5, Z10, Z11)
	STORE_ROW(6, Z12, Z13)
	STORE_ROW(7, Z14, Z15)
	VZEROUPPER
	RET

DATA oneToEight<>+0(SB)/8, $0x0807060504030201
GLOBL oneToEight<>(SB), RODATA|NOPTR, $8

// SPLAT fills the eight lanes of Z with a 64-bit value.
#define SPLAT(value, Z) \
	MOVQ         value, AX; \
	VPBROADCASTQ AX, Z

// func drawBelowAVX512(dst []int32, seed uint64, first int, n int32)
TEXT ·drawBelowAVX512(SB), NOSPLIT, $0-44
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVL         n+40(FP), AX
	VPBROADCASTQ AX, Z4
	SPLAT($const_splitMixStep, Z1)
	SPLAT($const_splitMixFirst, Z2)
	SPLAT($const_splitMixSecond, Z3)
	MOVQ         first+32(FP), AX
	VPBROADCASTQ AX, Z5
	VPMOVZXBQ    oneToEight<>(SB), Z0
	VPADDQ       Z5, Z0, Z0
	VPMULLQ      Z1, Z0, Z0
	MOVQ         seed+24(FP), AX
	VPBROADCASTQ AX, Z5
	VPADDQ       Z5, Z0, Z0 // eight states
	VPSLLQ       $3, Z1, Z1 // and the step to the next eight
	SHRQ         $3, CX
	JZ           done

loop:
	VPSRLQ   $30, Z0, Z5
	VPXORQ   Z0, Z5, Z5
	VPMULLQ  Z2, Z5, Z5
	VPSRLQ   $27, Z5, Z6
	VPXORQ   Z6, Z5, Z5
	VPMULLQ  Z3, Z5, Z5
	VPSRLQ   $31, Z5, Z6
	VPXORQ   Z6, Z5, Z5  // the outputs
	VPSRLQ   $32, Z5, Z6 // The top of output times n comes from its two halves.
	VPMULUDQ Z4, Z6, Z6
	VPMULUDQ Z4, Z5, Z5
	VPSRLQ   $32, Z5, Z5
	VPADDQ   Z6, Z5, Z5
	VPSRLQ   $32, Z5, Z5
	VPMOVQD  Z5, (DI)
	VPADDQ   Z1, Z0, Z0
	ADDQ     $32, DI
	DECQ     CX
	JNZ      loop

done:
	VZEROUPPER
	RET
