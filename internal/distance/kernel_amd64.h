// The macros that the kernels share. AX counts nodes.
// In a kernel that takes several rows, SI walks their slice headers, which are 24 bytes each.

// Rows usually lie one after another, so what is this many bytes ahead will soon be wanted.
#define AHEAD 6144

#define ZERO(A, B, C, D) \
	VXORPS A, A, A; \
	VXORPS B, B, B; \
	VXORPS C, C, C; \
	VXORPS D, D, D

// LOAD_SLICES loads where four slices start, from their headers.
#define LOAD_SLICES(HEADERS, A, B, C, D) \
	MOVQ 0(HEADERS), A; \
	MOVQ 24(HEADERS), B; \
	MOVQ 48(HEADERS), C; \
	MOVQ 72(HEADERS), D

// NEXT_NODES moves on by so many nodes, and loops if that is before DX.
#define NEXT_NODES(count) \
	ADDQ $count, AX; \
	CMPQ AX, DX; \
	JLT  nodes

// NEXT_ROWS adds the four totals in X0 to the sums at DI, and loops if CX counts more rows.
#define NEXT_ROWS \
	VPMOVSXDQ X0, Y0; \
	VPADDQ    (DI), Y0, Y0; \
	VMOVDQU   Y0, (DI); \
	ADDQ      $32, DI; \
	ADDQ      $96, SI; \
	SUBQ      $4, CX; \
	JGT       rows
