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

// func addScaled8(dst []int32, src []int8, scale int32)
TEXT ·addScaled8(SB), NOSPLIT, $0-52
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVL scale+48(FP), AX
	ADD_SCALED(VPMOVSXBD, 1)
	RET

// func addScaled16(dst []int32, src []int16, scale int32)
TEXT ·addScaled16(SB), NOSPLIT, $0-52
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVL scale+48(FP), AX
	ADD_SCALED(VPMOVSXWD, 2)
	RET

// func addScaled32(dst []int32, src []int32, scale int32)
TEXT ·addScaled32(SB), NOSPLIT, $0-52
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

// func atLeast(block *[Block]int32, bar int32) uint64
TEXT ·atLeast(SB), NOSPLIT, $0-24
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

// func subtractDistances(dst []int32, words []uint32, word uint32)
TEXT ·subtractDistances(SB), NOSPLIT, $0-52
	MOVQ           dst_base+0(FP), DI
	MOVQ           dst_len+8(FP), CX
	MOVQ           words_base+24(FP), SI
	MOVL           word+48(FP), AX
	SPLAT(X0, Y0)
	MOVL           $0x0f0f0f0f, AX
	SPLAT(X1, Y1)
	MOVL           $0xfefefefe, AX    // -2 in every byte
	SPLAT(X2, Y2)
	MOVL           $0x00010001, AX
	SPLAT(X3, Y3)
	VBROADCASTI128 nibbleBits<>(SB), Y4
	SHRQ           $3, CX
	JZ             done

loop:
	VPXOR      (SI), Y0, Y5
	VPSRLD     $4, Y5, Y6
	VPAND      Y1, Y5, Y5
	VPAND      Y1, Y6, Y6
	VPSHUFB    Y5, Y4, Y5
	VPSHUFB    Y6, Y4, Y6
	VPADDB     Y6, Y5, Y5   // differing bits in each byte
	VPMADDUBSW Y2, Y5, Y5   // times -2, summed over two bytes
	VPMADDWD   Y3, Y5, Y5   // and over four
	VPADDD     (DI), Y5, Y5
	VMOVDQU    Y5, (DI)
	ADDQ       $32, SI
	ADDQ       $32, DI
	DECQ       CX
	JNZ        loop

done:
	VZEROUPPER
	RET

// Packing interleaves the halves of its registers; this order of lanes undoes it.
DATA packOrder<>+0(SB)/8, $0x0703060205010400
GLOBL packOrder<>(SB), RODATA|NOPTR, $8

// func narrow8(dst []int8, src []int32) bool
TEXT ·narrow8(SB), NOSPLIT, $0-49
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
