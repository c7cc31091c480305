//go:build !purego

#include "textflag.h"

// In every loop DI is dst, SI is the source and CX counts the rounds left.

// SPLAT fills the eight lanes of Y with the low 32 bits of AX. X is Y's low half.
#define SPLAT(X, Y) \
	VMOVD        AX, X; \
	VPBROADCASTD X, Y

// ADD_EIGHT adds Y0 times the lane-th eight weights to the lane-th eight of dst.
#define ADD_EIGHT(WIDEN, size, lane, Y) \
	WIDEN   (lane*8*size)(SI), Y; \
	VPMULLD Y0, Y, Y; \
	VPADDD  (lane*32)(DI), Y, Y; \
	VMOVDQU Y, (lane*32)(DI)

// ADD_SCALED is the loop for weights of size bytes, which WIDEN loads as int32.
#define ADD_SCALED(WIDEN, size) \
	SPLAT(X0, Y0); \
	SHRQ $5, CX; \
	JZ   done; \
loop: \
	ADD_EIGHT(WIDEN, size, 0, Y1); \
	ADD_EIGHT(WIDEN, size, 1, Y2); \
	ADD_EIGHT(WIDEN, size, 2, Y3); \
	ADD_EIGHT(WIDEN, size, 3, Y4); \
	ADDQ $(32*size), SI; \
	ADDQ $128, DI; \
	DECQ CX; \
	JNZ  loop; \
done: \
	VZEROUPPER

// func addScaled8AVX2(dst []int32, src []int8, scale int32)
TEXT ·addScaled8AVX2(SB), NOSPLIT, $0-52
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVL scale+48(FP), AX
	ADD_SCALED(VPMOVSXBD, 1)
	RET

// func addScaled16AVX2(dst []int32, src []int16, scale int32)
TEXT ·addScaled16AVX2(SB), NOSPLIT, $0-52
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVL scale+48(FP), AX
	ADD_SCALED(VPMOVSXWD, 2)
	RET

// func addScaled32AVX2(dst []int32, src []int32, scale int32)
TEXT ·addScaled32AVX2(SB), NOSPLIT, $0-52
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVL scale+48(FP), AX
	ADD_SCALED(VMOVDQU, 4)
	RET

// BELOW_EIGHT sets the lane-th byte of DX to the mask of values below Y0.
#define BELOW_EIGHT(lane) \
	VPCMPGTD  (lane*32)(SI), Y0, Y1; \
	VMOVMSKPS Y1, AX; \
	SHLQ      $(lane*8), AX; \
	ORQ       AX, DX

// func atLeastAVX2(block *[Block]int32, bar int32) uint64
TEXT ·atLeastAVX2(SB), NOSPLIT, $0-24
	MOVQ block+0(FP), SI
	MOVL bar+8(FP), AX
	SPLAT(X0, Y0)
	XORQ DX, DX
	BELOW_EIGHT(0)
	BELOW_EIGHT(1)
	BELOW_EIGHT(2)
	BELOW_EIGHT(3)
	BELOW_EIGHT(4)
	BELOW_EIGHT(5)
	BELOW_EIGHT(6)
	BELOW_EIGHT(7)
	NOTQ DX
	MOVQ DX, ret+16(FP)
	VZEROUPPER
	RET

// The number of set bits in each of the 16 nibbles.
DATA nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16

// COUNT_EIGHT adds to SUM the bits in which the lane-th eight rows differ from Y4, under the mask Y5.
#define COUNT_EIGHT(lane, SUM) \
	VPXOR      (lane*32)(SI), Y4, Y6; \
	VPAND      Y5, Y6, Y6; \
	VPSRLD     $4, Y6, Y7; \
	VPAND      Y1, Y6, Y6; \
	VPAND      Y1, Y7, Y7; \
	VPSHUFB    Y6, Y0, Y6; \
	VPSHUFB    Y7, Y0, Y7; \
	VPADDB     Y7, Y6, Y6; \
	VPMADDUBSW Y2, Y6, Y6; \
	VPMADDWD   Y3, Y6, Y6; \
	VPADDD     Y6, SUM, SUM

// func dotsAVX2(dst []int32, halves []uint32, query, mask []uint64, counted int32)
TEXT ·dotsAVX2(SB), NOSPLIT, $0-100
	MOVQ           dst_base+0(FP), DI
	MOVQ           dst_len+8(FP), CX
	MOVQ           halves_base+24(FP), SI
	MOVQ           query_base+48(FP), R8
	MOVQ           query_len+56(FP), R10
	MOVQ           mask_base+72(FP), R9
	VBROADCASTI128 nibbleBits<>(SB), Y0
	MOVL           $0x0f0f0f0f, AX
	SPLAT(X1, Y1)
	MOVL           $0xfefefefe, AX     // a differing bit counts -2
	SPLAT(X2, Y2)
	MOVL           $0x00010001, AX
	SPLAT(X3, Y3)
	MOVL           counted+96(FP), AX
	SHLQ           $1, R10             // halves in a row
	SHRQ           $6, CX
	JZ             done

tile:
	SPLAT(X8, Y8)
	VMOVDQA Y8, Y9
	VMOVDQA Y8, Y10
	VMOVDQA Y8, Y11
	VMOVDQA Y8, Y12
	VMOVDQA Y8, Y13
	VMOVDQA Y8, Y14
	VMOVDQA Y8, Y15
	XORQ    BX, BX
	JMP     test

half:
	VPBROADCASTD (R8)(BX*4), Y4
	VPBROADCASTD (R9)(BX*4), Y5
	COUNT_EIGHT(0, Y8)
	COUNT_EIGHT(1, Y9)
	COUNT_EIGHT(2, Y10)
	COUNT_EIGHT(3, Y11)
	COUNT_EIGHT(4, Y12)
	COUNT_EIGHT(5, Y13)
	COUNT_EIGHT(6, Y14)
	COUNT_EIGHT(7, Y15)
	ADDQ         $256, SI
	INCQ         BX

test:
	CMPQ    BX, R10
	JLT     half
	VMOVDQU Y8, (DI)
	VMOVDQU Y9, 32(DI)
	VMOVDQU Y10, 64(DI)
	VMOVDQU Y11, 96(DI)
	VMOVDQU Y12, 128(DI)
	VMOVDQU Y13, 160(DI)
	VMOVDQU Y14, 192(DI)
	VMOVDQU Y15, 224(DI)
	ADDQ    $256, DI
	DECQ    CX
	JNZ     tile

done:
	VZEROUPPER
	RET

// Packing interleaves the halves of its registers; this order of lanes undoes it.
DATA packOrder<>+0(SB)/8, $0x0703060205010400
GLOBL packOrder<>(SB), RODATA|NOPTR, $8

// func narrow8AVX2(dst []int8, src []int32) bool
TEXT ·narrow8AVX2(SB), NOSPLIT, $0-49
	MOVQ      dst_base+0(FP), DI
	MOVQ      dst_len+8(FP), CX
	MOVQ      src_base+24(FP), SI
	VPMOVZXBD packOrder<>(SB), Y0
	MOVL      $0x00800080, AX
	SPLAT(X1, Y1)
	VPXOR     Y2, Y2, Y2          // gathers value+128, whose high byte is 0 if the value fits
	SHRQ      $5, CX
	JZ        done

loop:
	VMOVDQU   (SI), Y3
	VMOVDQU   64(SI), Y4
	VPACKSSDW 32(SI), Y3, Y3
	VPACKSSDW 96(SI), Y4, Y4
	VPADDW    Y1, Y3, Y5
	VPADDW    Y1, Y4, Y6
	VPOR      Y5, Y2, Y2
	VPOR      Y6, Y2, Y2
	VPACKSSWB Y4, Y3, Y3
	VPERMD    Y3, Y0, Y3
	VMOVDQU   Y3, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	DECQ      CX
	JNZ       loop

done:
	VPSRLW $8, Y2, Y2
	VPTEST Y2, Y2
	SETEQ  ret+48(FP)
	VZEROUPPER
	RET

// func narrow16AVX2(dst []int16, src []int32) bool
TEXT ·narrow16AVX2(SB), NOSPLIT, $0-49
	MOVQ  dst_base+0(FP), DI
	MOVQ  dst_len+8(FP), CX
	MOVQ  src_base+24(FP), SI
	MOVL  $0x8000, AX
	SPLAT(X1, Y1)
	VPXOR Y2, Y2, Y2 // gathers value+32768, whose high half is 0 if the value fits
	SHRQ  $4, CX
	JZ    done

loop:
	VMOVDQU   (SI), Y3
	VPADDD    Y3, Y1, Y5
	VPADDD    32(SI), Y1, Y6
	VPOR      Y5, Y2, Y2
	VPOR      Y6, Y2, Y2
	VPACKSSDW 32(SI), Y3, Y3
	VPERMQ    $0xd8, Y3, Y3
	VMOVDQU   Y3, (DI)
	ADDQ      $64, SI
	ADDQ      $32, DI
	DECQ      CX
	JNZ       loop

done:
	VPSRLD $16, Y2, Y2
	VPTEST Y2, Y2
	SETEQ  ret+48(FP)
	VZEROUPPER
	RET

// Byte i has bit i set. Widened, it picks each lane's own bit out of a mask.
DATA laneBits<>+0(SB)/8, $0x8040201008040201
GLOBL laneBits<>(SB), RODATA|NOPTR, $8

// func addSignsAVX2(dst []int32, signs []uint64, scale int32)
TEXT ·addSignsAVX2(SB), NOSPLIT, $0-52
	MOVQ      dst_base+0(FP), DI
	MOVQ      signs_base+24(FP), SI
	MOVQ      signs_len+32(FP), CX
	MOVL      scale+48(FP), AX
	SPLAT(X0, Y0)
	VPADDD    Y0, Y0, Y1
	VPMOVZXBD laneBits<>(SB), Y2
	SHLQ      $3, CX
	JZ        done

loop:
	VPBROADCASTB (SI), Y3
	VPAND        Y2, Y3, Y3
	VPCMPEQD     Y2, Y3, Y3
	VPAND        Y1, Y3, Y3 // twice the scale, or 0
	VPSUBD       Y0, Y3, Y3
	VPADDD       (DI), Y3, Y3
	VMOVDQU      Y3, (DI)
	INCQ         SI
	ADDQ         $32, DI
	DECQ         CX
	JNZ          loop

done:
	VZEROUPPER
	RET

// Y0 to Y7 hold the 32 partial sums. TOTAL folds them into X0.
#define CLEAR_SUMS \
	VXORPD Y0, Y0, Y0; \
	VXORPD Y1, Y1, Y1; \
	VXORPD Y2, Y2, Y2; \
	VXORPD Y3, Y3, Y3; \
	VXORPD Y4, Y4, Y4; \
	VXORPD Y5, Y5, Y5; \
	VXORPD Y6, Y6, Y6; \
	VXORPD Y7, Y7, Y7

#define TOTAL \
	VADDPD       Y4, Y0, Y0; \
	VADDPD       Y5, Y1, Y1; \
	VADDPD       Y6, Y2, Y2; \
	VADDPD       Y7, Y3, Y3; \
	VADDPD       Y2, Y0, Y0; \
	VADDPD       Y3, Y1, Y1; \
	VADDPD       Y1, Y0, Y0; \
	VEXTRACTF128 $1, Y0, X1; \
	VADDPD       X1, X0, X0; \
	VHADDPD      X0, X0, X0

// DOT_EIGHT adds the lane-th eight products to A and B, or leaves the loop if there are no more.
#define DOT_EIGHT(lane, A, B) \
	SUBQ        $8, CX; \
	JLT         done; \
	VCVTPS2PD   (lane*32)(SI), Y8; \
	VCVTPS2PD   (lane*32+16)(SI), Y9; \
	VFMADD231PD (lane*64)(DX), Y8, A; \
	VFMADD231PD (lane*64+32)(DX), Y9, B

// func dotAVX2(a []float32, b []float64) float64
TEXT ·dotAVX2(SB), NOSPLIT, $0-56
	MOVQ a_base+0(FP), SI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), DX
	CLEAR_SUMS

loop:
	DOT_EIGHT(0, Y0, Y1)
	DOT_EIGHT(1, Y2, Y3)
	DOT_EIGHT(2, Y4, Y5)
	DOT_EIGHT(3, Y6, Y7)
	ADDQ $128, SI
	ADDQ $256, DX
	JMP  loop

done:
	TOTAL
	VMOVSD X0, ret+48(FP)
	VZEROUPPER
	RET

// SUM_EIGHT adds the chosen of the lane-th eight values to A and B, or leaves the loop if there are no more.
#define SUM_EIGHT(lane, A, B) \
	SUBQ         $8, CX; \
	JLT          done; \
	VPBROADCASTB lane(DX), Y9; \
	VPAND        Y10, Y9, Y8; \
	VPAND        Y11, Y9, Y9; \
	VPCMPEQQ     Y10, Y8, Y8; \
	VPCMPEQQ     Y11, Y9, Y9; \
	VANDPD       (lane*64)(SI), Y8, Y8; \
	VANDPD       (lane*64+32)(SI), Y9, Y9; \
	VADDPD       Y8, A, A; \
	VADDPD       Y9, B, B

// func maskedSumAVX2(values []float64, mask []uint64) float64
TEXT ·maskedSumAVX2(SB), NOSPLIT, $0-56
	MOVQ      values_base+0(FP), SI
	MOVQ      values_len+8(FP), CX
	MOVQ      mask_base+24(FP), DX
	VPMOVZXBQ laneBits<>+0(SB), Y10
	VPMOVZXBQ laneBits<>+4(SB), Y11
	CLEAR_SUMS

loop:
	SUM_EIGHT(0, Y0, Y1)
	SUM_EIGHT(1, Y2, Y3)
	SUM_EIGHT(2, Y4, Y5)
	SUM_EIGHT(3, Y6, Y7)
	ADDQ $256, SI
	ADDQ $4, DX
	JMP  loop

done:
	TOTAL
	VMOVSD X0, ret+48(FP)
	VZEROUPPER
	RET

// func addProductsAVX2(dst []float64, a []float32, b []float64, scale float64)
TEXT ·addProductsAVX2(SB), NOSPLIT, $0-80
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	MOVQ         b_base+48(FP), DX
	VBROADCASTSD scale+72(FP), Y0
	XORQ         BX, BX
	JMP          test

loop:
	VCVTPS2PD   (SI)(BX*4), Y1
	VMULPD      (DX)(BX*8), Y0, Y2
	VFMADD213PD (DI)(BX*8), Y2, Y1
	VMOVUPD     Y1, (DI)(BX*8)
	ADDQ        $4, BX

test:
	CMPQ BX, CX
	JLT  loop
	VZEROUPPER
	RET

// MUL_ADD_ROW adds one entry of a, times the row of b in Y8 to Y11, to a row of the tile.
#define MUL_ADD_ROW(entry, A, B, C, D) \
	VBROADCASTSD entry, Y12; \
	VFMADD231PD  Y8, Y12, A; \
	VFMADD231PD  Y9, Y12, B; \
	VFMADD231PD  Y10, Y12, C; \
	VFMADD231PD  Y11, Y12, D

// func mulAddAVX2(dst *tile, a []float64, rowStep, columnStep int, b []float64)
TEXT ·mulAddAVX2(SB), NOSPLIT, $0-72
	MOVQ dst+0(FP), DI
	MOVQ a_base+8(FP), R10
	MOVQ rowStep+32(FP), R8
	MOVQ columnStep+40(FP), R9
	SHLQ $3, R8
	MOVQ $4, BX // the registers hold two of the tile's eight rows

pair:
	MOVQ    R10, SI
	MOVQ    b_base+48(FP), DX
	MOVQ    b_len+56(FP), CX
	VMOVUPD (DI), Y0
	VMOVUPD 32(DI), Y1
	VMOVUPD 64(DI), Y2
	VMOVUPD 96(DI), Y3
	VMOVUPD 128(DI), Y4
	VMOVUPD 160(DI), Y5
	VMOVUPD 192(DI), Y6
	VMOVUPD 224(DI), Y7

loop:
	VMOVUPD (DX), Y8
	VMOVUPD 32(DX), Y9
	VMOVUPD 64(DX), Y10
	VMOVUPD 96(DX), Y11
	MUL_ADD_ROW((SI), Y0, Y1, Y2, Y3)
	MUL_ADD_ROW((SI)(R8*1), Y4, Y5, Y6, Y7)
	LEAQ    (SI)(R9*8), SI
	ADDQ    $128, DX
	SUBQ    $16, CX
	JGT     loop

	VMOVUPD Y0, (DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, 64(DI)
	VMOVUPD Y3, 96(DI)
	VMOVUPD Y4, 128(DI)
	VMOVUPD Y5, 160(DI)
	VMOVUPD Y6, 192(DI)
	VMOVUPD Y7, 224(DI)
	ADDQ    $256, DI
	LEAQ    (R10)(R8*2), R10
	DECQ    BX
	JNZ     pair
	VZEROUPPER
	RET

// The lowest three bits of the numbers from 0 to 7, as ±1.
DATA bitSigns<>+0(SB)/8, $0x01ff01ff01ff01ff
DATA bitSigns<>+8(SB)/8, $0x0101ffff0101ffff
DATA bitSigns<>+16(SB)/8, $0x01010101ffffffff
GLOBL bitSigns<>(SB), RODATA|NOPTR, $24

// SIGNED_WEIGHT adds a weight, times the SIGNS, to Y3.
#define SIGNED_WEIGHT(bit, SIGNS) \
	VPBROADCASTD (bit*4)(DX), Y0; \
	VPSIGND      SIGNS, Y0, Y0; \
	VPADDD       Y0, Y3, Y3

// LOOK_UP adds to the lane-th eight of dst the sums for the nibble that a shift by X5 brings lowest.
// Y3 has the sums for its lowest three bits, less the fourth weight, and Y4 has twice that weight.
#define LOOK_UP(lane) \
	VMOVDQU (lane*32)(R10), Y0; \
	VPSRLD  X5, Y0, Y0; \
	VPERMD  Y3, Y0, Y1; \
	VPSLLD  $28, Y0, Y0; \
	VPSRAD  $31, Y0, Y0; \
	VPAND   Y4, Y0, Y0; \
	VPADDD  Y1, Y0, Y0; \
	VPADDD  (lane*32)(R9), Y0, Y0; \
	VMOVDQU Y0, (lane*32)(R9)

// func addWeightedAVX2(dst []int32, halves []uint32, tileStep int, weights *[halfBits]int32)
TEXT ·addWeightedAVX2(SB), NOSPLIT, $0-64
	MOVQ      dst_base+0(FP), DI
	MOVQ      halves_base+24(FP), SI
	MOVQ      tileStep+48(FP), R8
	MOVQ      weights+56(FP), DX
	VPMOVSXBD bitSigns<>+0(SB), Y6
	VPMOVSXBD bitSigns<>+8(SB), Y7
	VPMOVSXBD bitSigns<>+16(SB), Y8
	XORQ      BX, BX // the nibble's first bit

nibble:
	MOVQ         dst_len+8(FP), CX
	SHRQ         $6, CX
	JZ           done
	VMOVQ        BX, X5
	VPBROADCASTD 12(DX), Y3
	VPADDD       Y3, Y3, Y4
	VPSUBD       Y4, Y3, Y3
	SIGNED_WEIGHT(0, Y6)
	SIGNED_WEIGHT(1, Y7)
	SIGNED_WEIGHT(2, Y8)
	MOVQ         DI, R9
	MOVQ         SI, R10

tile:
	LOOK_UP(0)
	LOOK_UP(1)
	LOOK_UP(2)
	LOOK_UP(3)
	LOOK_UP(4)
	LOOK_UP(5)
	LOOK_UP(6)
	LOOK_UP(7)
	ADDQ $256, R9
	LEAQ (R10)(R8*4), R10
	DECQ CX
	JNZ  tile
	ADDQ $16, DX
	ADDQ $4, BX
	CMPQ BX, $32
	JLT  nibble

done:
	VZEROUPPER
	RET

// func coarsenAVX2(dst []int16, src []float64, scale float64)
TEXT ·coarsenAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         src_base+24(FP), SI
	MOVQ         src_len+32(FP), CX
	VBROADCASTSD scale+48(FP), Y0
	SHRQ         $3, CX
	JZ           done

loop:
	VMULPD     (SI), Y0, Y1
	VMULPD     32(SI), Y0, Y2
	VCVTPD2DQY Y1, X1
	VCVTPD2DQY Y2, X2
	VPACKSSDW  X2, X1, X1
	VMOVDQU    X1, (DI)
	ADDQ       $64, SI
	ADDQ       $16, DI
	DECQ       CX
	JNZ        loop

done:
	VZEROUPPER
	RET

// COARSE_ROW adds to SUM the products, in pairs, of sixteen entries of a row with those of b in Y4.
#define COARSE_ROW(entries, SUM) \
	VPMOVSXBW entries, Y5; \
	VPMADDWD  Y4, Y5, Y5; \
	VPADDD    Y5, SUM, SUM

// func coarseDotsAVX2(dst *[CoarseRows]int32, rows []int8, b []int16)
TEXT ·coarseDotsAVX2(SB), NOSPLIT, $0-56
	MOVQ  dst+0(FP), DI
	MOVQ  rows_base+8(FP), SI
	MOVQ  b_base+32(FP), DX
	MOVQ  b_len+40(FP), R8
	LEAQ  (R8)(R8*2), R9 // three rows
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	MOVQ  R8, CX
	SHRQ  $4, CX
	JZ    done
	LEAQ  (SI)(R8*4), BX // the rows after these, which are likely to be next

loop:
	PREFETCHT0 (BX)
	VMOVDQU    (DX), Y4
	COARSE_ROW((SI), Y0)
	COARSE_ROW((SI)(R8*1), Y1)
	COARSE_ROW((SI)(R8*2), Y2)
	COARSE_ROW((SI)(R9*1), Y3)
	ADDQ       $16, SI
	ADDQ       $32, DX
	ADDQ       $64, BX
	DECQ       CX
	JNZ        loop

done:
	VPHADDD      Y1, Y0, Y0
	VPHADDD      Y3, Y2, Y2
	VPHADDD      Y2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VMOVDQU      X0, (DI)
	VZEROUPPER
	RET
