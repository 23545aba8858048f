@ `level::emit_depth`, four rows at a time. r0 the `DepthJob`. Gives the next run's place.
@
@ r1 the next run   r4 the next span   r5 how many are left   r6 depth's step across
@ r8, r10 the steps down of the index and depth   q4, q5 those at column zero   q6 the step in each lane
@ q7 the first column   r11 the one after the last
.set PITCH, 16
    push    {r0, r4-r11, lr}
    vpush   {d8-d15}
    add     r1, r0, #16
    ldm     r1, {r2-r6, r8, r10-r12}
    vdup.32 q7, r12
    vdup.32 q4, r2
    vdup.32 q5, r3
    vdup.32 q6, r6
    movs    r2, #0
    vidup.u32 q0, r2, #1
    vmla.i32 q4, q0, r8
    vmla.i32 q5, q0, r10
    lsl     r8, #2
    lsl     r10, #2
    ldrd    r1, r7, [r0]
    adr     r9, 9f

1:  cmp     r1, r7
    bhi     8f
    vidup.u32 q2, r4, #8
    vctp.32 r5
    vpstt
    vldrwt.u32 q0, [q2]
    vldrwt.u32 q1, [q2, #4]
    vshr.u32 q0, q0, #20
    vshr.u32 q1, q1, #20
    vdup.32 q2, r11
    vmax.s32 q0, q0, q7
    vmin.s32 q1, q1, q2
    vcmp.s32 lt, q0, q1
    vmrs    r0, p0
    mov     r2, #SQUEEZER
    muls    r0, r2, r0
    lsrs    r0, #28
    add     r0, r9, r0, lsl #3
    vldrb.u32 q3, [r0]
    vadd.i32 q3, q3, r1
    ldrb    r0, [r0, #4]
    add     r1, r0
    vadd.i32 q2, q0, q4
    vstrw.32 q2, [q3]
    vadd.i32 q1, q1, q4
    vstrw.32 q1, [q3, #4]
    vmul.i32 q0, q0, r6
    vadd.i32 q0, q0, q5
    vstrw.32 q0, [q3, #8]
    vadd.i32 q4, q4, r8
    vstrw.32 q6, [q3, #12]
    vadd.i32 q5, q5, r10
    subs    r5, #4
    bgt     1b
    mov     r0, r1
    vpop    {d8-d15}
    pop     {r1, r4-r11, pc}

8:  ldr     r0, [sp, #64]
    ldrd    r0, r2, [r0, #8]
    blx     r2
    mov     r1, r0
    b       1b

    .p2align 2
9:  places  PITCH
    forget_masks
