#include "go_asm.h"
#include "textflag.h"

// func addRowsAVX(r *Row, factors []float32, rows []Row, floor float32)
TEXT ·addRowsAVX(SB), NOSPLIT, $0-60
	MOVQ    r+0(FP), DI
	MOVQ    factors_base+8(FP), SI
	MOVQ    factors_len+16(FP), CX
	MOVQ    rows_base+32(FP), DX
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3
	TESTQ   CX, CX
	JZ      raise

row:
	VBROADCASTSS (SI), Y4
	VMULPS       (DX), Y4, Y5
	VMULPS       32(DX), Y4, Y6
	VMULPS       64(DX), Y4, Y7
	VMULPS       96(DX), Y4, Y8
	VADDPS       Y5, Y0, Y0
	VADDPS       Y6, Y1, Y1
	VADDPS       Y7, Y2, Y2
	VADDPS       Y8, Y3, Y3
	ADDQ         $4, SI
	ADDQ         $128, DX
	DECQ         CX
	JNZ          row

raise:
	VBROADCASTSS floor+56(FP), Y4
	VMAXPS       Y4, Y0, Y0
	VMAXPS       Y4, Y1, Y1
	VMAXPS       Y4, Y2, Y2
	VMAXPS       Y4, Y3, Y3
	VMOVUPS      Y0, (DI)
	VMOVUPS      Y1, 32(DI)
	VMOVUPS      Y2, 64(DI)
	VMOVUPS      Y3, 96(DI)
	VZEROUPPER
	RET

// func sweepAVX(tour []int32, posts []post)
TEXT ·sweepAVX(SB), NOSPLIT, $0-48
	MOVQ         tour_base+0(FP), SI
	MOVQ         tour_len+8(FP), R8
	LEAQ         (SI)(R8*4), R8
	MOVQ         posts_base+24(FP), DI
	MOVL         $const_far, AX
	VMOVD        AX, X7
	VPBROADCASTD X7, X7
	JMP          more

visit:
	MOVL    (SI), BX
	MOVL    4(SI), CX
	ADDQ    $8, SI
	IMUL3Q  $post__size, BX, BX
	VMOVDQA X7, X0
	TESTQ   CX, CX
	JZ      settle

road:
	MOVL    (SI), AX
	IMUL3Q  $post__size, AX, AX
	VPMAXSD post_leave(DI)(AX*1), X0, X0
	ADDQ    $4, SI
	DECQ    CX
	JNZ     road

settle:
	VMOVDQU      post_own(DI)(BX*1), X1
	VPBROADCASTD post_toll(DI)(BX*1), X2
	VPCMPGTD     X7, X1, X3
	VPSUBD       X2, X0, X2
	VPBLENDVB    X3, X7, X0, X0
	VPBLENDVB    X3, X1, X2, X2
	VMOVDQU      X0, post_arrive(DI)(BX*1)
	VMOVDQU      X2, post_leave(DI)(BX*1)

more:
	CMPQ SI, R8
	JB   visit
	RET
