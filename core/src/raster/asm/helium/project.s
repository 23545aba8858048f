@ `Plain::project`, four points at a time. It projects all four if any is needed.
@
@ r0 the next slots' `at`   r1 their points   r2 how many are left   r3 the `Plain`   r12 their marks
    push    {r4-r11, lr}
    vpush   {d8-d15}
    add     r12, r0, #768
    movs    r4, #0
    vidup.u32 q7, r4, #2 << WIDE
    movs    r4, #3
    vmul.i32 q7, q7, r4             @ the points' offsets

@ Applies the next row to q0 to q2. For a narrow point, doubling a product by half of a coordinate
@ rounds as `smulwb` does.
.macro product to, from, factor
  .if WIDE
    vdup.32 \to, \factor
    vmulh.s32 \to, \to, \from
  .else
    vqdmulh.s32 \to, \from, \factor
  .endif
.endm
.macro transform to
    ldm     lr!, {r4-r7}
    product \to, q0, r4
    product q6, q1, r5
    vadd.i32 \to, \to, q6
    product q6, q2, r6
    vadd.i32 \to, \to, q6
    vadd.i32 \to, \to, r7
.endm

1:  ldr     r4, [r12], #4
    cmp     r4, #0
    beq     3f
    adds    r4, r1, #2 << WIDE
    adds    r5, r1, #4 << WIDE
    vctp.32 r2
    vpsttt
  .if WIDE
    vldrwt.u32 q0, [r1, q7]
    vldrwt.u32 q1, [r4, q7]
    vldrwt.u32 q2, [r5, q7]
  .else
    vldrht.s32 q0, [r1, q7]
    vldrht.s32 q1, [r4, q7]
    vldrht.s32 q2, [r5, q7]
    vshl.i32 q0, q0, #15
    vshl.i32 q1, q1, #15
    vshl.i32 q2, q2, #15
  .endif
    mov     lr, r3
    transform q3                    @ z
    transform q4                    @ x
    transform q5                    @ y
    ldm     lr, {r4-r11, lr}        @ the rest of the `Plain`
    add     r0, #512
    vstrw.32 q3, [r0], #-256
    cbz     r5, 2f
    vshr.s32 q0, q3, #8
    vsub.i32 q0, q3, q0             @ the guard band
    vadd.i32 q1, q4, q0
    vadd.i32 q2, q5, q0
    vshl.i32 q0, q0, #1
    vpttt.s32 ge, q3, r11
    vcmpt.s32 le, q3, lr
    vcmpt.u32 cs, q0, q1
    vcmpt.u32 cs, q0, q2
2:  vshl.i32 q3, q3, #1
    vclz.i32 q0, q3
    vshl.u32 q3, q3, q0
    vshl.u32 q4, q4, q0
    vshl.u32 q5, q5, q0
    vsub.i32 q0, q0, r9             @ minus depth's shift
    vshl.i32 q3, q3, #1             @ `Reciprocal::of_normal`
    vshr.u32 q6, q3, #24
    vldrw.u32 q1, [r4, q6, uxtw #2]
    adds    r4, #4
    vldrw.u32 q2, [r4, q6, uxtw #2]
    vsub.i32 q2, q1, q2
    vshr.s32 q2, q2, #6
    vshl.i32 q3, q3, #8
    vshr.u32 q3, q3, #18
    vmul.i32 q2, q2, q3
    vshr.s32 q2, q2, #8
    vsub.i32 q1, q1, q2
    lsl     r8, #15
    vqdmulh.s32 q2, q1, r8
    vshl.i32 q2, q2, #2
    vshl.u32 q2, q2, q0
    vadd.i32 q2, q2, r10
    vstrw.32 q2, [r0], #-256
    vbic.i32 q1, #0xff
    vbic.i32 q1, #0xff00
    vmulh.s32 q4, q4, q1
    vmulh.s32 q5, q5, q1
    vadd.i32 q4, q4, r6
    vadd.i32 q5, q5, r7
    vshl.i32 q5, q5, #1
    vshrnb.i32 q5, q4, #15
    cbz     r5, 4f
    vmov.i32 q0, #0x80000000
    vpsel   q5, q5, q0
4:  vstrw.32 q5, [r0]
3:  adds    r0, #16
    adds    r1, #24 << WIDE
    subs    r2, #4
    bgt     1b
    vpop    {d8-d15}
    pop     {r4-r11, pc}
.purgem transform
.purgem product
