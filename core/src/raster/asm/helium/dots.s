@ `dots::emit`, four faces at a time. It finds a bit for each pixel that a face covers, and from their
@ number where the face's runs go. Then it makes the last run of each face, the one before, and so on.
@ r0 the `FacesJob`.
@
@ r8 the next face   r9 the first one's kind   r10 the job   r11 the next run
.set PITCH, 16 + 8 * LANES
.set LAST, 4                        @ in the job
.set RUNS, 8
.set FACES, 16
.set VERTICES, 24
.set ORIGIN, 32
.set TABLES, 40
.set ONES, 2560                     @ in the tables
.set SLOTS, 0                       @ on the stack, in vectors
.set INDEX, 48                      @ that of each box, and two edge functions: there, across and back
.set INVERSE, INDEX + 64
.set BASES, INVERSE + 16
.set BOXES, BASES                   @ before those, the boxes' pixels
.set FRAME, BASES + 48 + 48 * LANES + 4

@ `Edge::new` from the corner `from`, in the box, with the way `back`. It overwrites `from` and q7.
.macro edge from, back
    vrev32.16 \from, \from
    vmullb.s16 q7, \back, \from
    vmullt.s16 \from, \back, \from
    vsub.i32 \from, q7, \from
    vshr.s32 q7, \back, #31
    vadd.i32 \from, \from, q7
.endm

@ Stores the basis of the words at r0, for the slots in q0 to q2.
.macro basis
    vldrw.u32 q3, [r0, q0, uxtw #2]
    vldrw.u32 q4, [r0, q1, uxtw #2]
    vldrw.u32 q5, [r0, q2, uxtw #2]
    vsub.i32 q4, q4, q3
    vsub.i32 q5, q5, q3
    vstm    r1!, {d6-d11}
.endm

    push    {r4-r11, lr}
    vpush   {d8-d15}
    sub     sp, #FRAME
    mov     r10, r0
    ldr     r8, [r0, #FACES]
    ldr     r11, [r0]
    ldrb    r9, [r8, #3]

1:  ldrd    r7, r2, [r10, #FACES + 4]
11: adr     r0, 91f                 @ r7 the end of the faces to take
    vldrb.u32 q0, [r0]
    vadd.i32 q0, q0, r8
    vdup.32 q1, r7
    vpttt.u32 hi, q1, q0
    vldrwt.u32 q1, [q0]
    vldrwt.u32 q3, [q0, #4]
    vldrwt.u32 q4, [q0, #8]
    vshr.u32 q0, q1, #24
    vpst
    vcmpt.i32 eq, q0, r9
    vmrs    r0, p0
    adds    r1, r0, #1
    bics    r12, r0, r1             @ r12 the predicate of those before any of another kind
    beq     9f
    vmov.i8 q0, #63
    vand    q1, q1, q0
    vmovlb.u8 q2, q1
    vmovlb.u16 q0, q2
    vshr.u32 q2, q2, #16
    vmovlt.u8 q1, q1
    vmovlb.u16 q1, q1
    vstm    sp, {d0-d5}

    vsub.i16 q4, q4, q3
    vshr.u32 q5, q4, #14
    vadd.i16 q4, q4, q5
    vmovlb.u16 q4, q4
    vmsr    p0, r12
    movs    r4, #4
    adr     r0, 92f
    vpstt
    vldrwt.u32 q6, [r0, q4, uxtw #2]
    vmaxvt.u32 r4, q5               @ r4 four times the most rows
    vstrw.32 q6, [sp, #BOXES]
    ldrd    r0, r6, [r10, #ORIGIN]  @ r6 the stride
    vshr.u32 q5, q3, #16
    vmovlb.u16 q6, q3
    vmla.i32 q6, q5, r6
    vadd.i32 q6, q6, r0
    vstrw.32 q6, [sp, #INDEX]

    vshl.i32 q3, q3, #4
    vldrw.u32 q4, [r2, q1, uxtw #2]
    vldrw.u32 q5, [r2, q2, uxtw #2]
    vldrw.u32 q6, [r2, q0, uxtw #2]
    vsub.i16 q0, q4, q3             @ the edges start at q0 to q2, and q4, q3 and q6 lead back
    vsub.i16 q1, q5, q3
    vsub.i16 q2, q6, q3
    vsub.i16 q4, q0, q1
    vsub.i16 q3, q1, q2
    vsub.i16 q6, q2, q0
    edge    q0, q4
    edge    q1, q3
    edge    q2, q6
    vadd.i32 q7, q0, q1
    vadd.i32 q7, q7, q2             @ the area, less two
    vmovnt.i32 q1, q2               @ from here, the second edge is in lower halves and the third in upper
    vmov    q2, q6
    vsri.32 q2, q3, #16
    vmovnt.i32 q3, q6
    vshl.i16 q2, q2, #4
    vshl.i16 q3, q3, #4
    vmov    r0, r1, d14
    vmov    r5, lr, d15
    mov     r3, #1 << 30
  .irp area, r0, r1, r5, lr
    add     \area, #2
    udiv    \area, r3, \area
  .endr
    strd    r0, r1, [sp, #INVERSE]
    strd    r5, lr, [sp, #INVERSE + 8]
    movs    r3, #4
    vmla.i16 q3, q2, r3
    add     r0, sp, #INDEX + 16
    vstm    r0, {d2-d7}
    vsub.i16 q3, q3, q2
    vshl.i16 q5, q4, #4
    vmovlt.s16 q4, q5
    vmovlb.s16 q5, q5
    movs    r3, #3
    vmla.i32 q5, q4, r3

@ Each pixel's signs enter both halves of q7 from the top. q4 and q2 lead across, and q5 and q3 back.
    lsrs    r0, r4, #2
    dls     lr, r0
2:
  .irp half, 0, 1
    vorr    q6, q0, q1
    vsri.16 q6, q7, #1
    vadd.i32 q0, q0, q4
    vadd.i16 q1, q1, q2
    vorr    q7, q0, q1
    vsri.16 q7, q6, #1
    .if \half
    vsub.i32 q0, q0, q5
    vsub.i16 q1, q1, q3
    .else
    vadd.i32 q0, q0, q4
    vadd.i16 q1, q1, q2
    .endif
  .endr
    le      lr, 2b
    vshl.i32 q6, q7, #16
    vorr    q7, q7, q6
    movs    r0, #32
    vbrsr.32 q7, q7, r0
    subs    r0, r4
    vshl.u32 q7, r0
    vldrw.u32 q6, [sp, #BOXES]
    vbic    q6, q6, q7              @ q6 the pixels to draw: four bits a row, from the top bit down

    ldr     r0, [r10, #TABLES]
    add     r0, #ONES
    vldrb.u8 q0, [r0, q6]
    mov     r1, #0x01010101
    vmul.i32 q0, q0, r1
    vshr.u32 q0, q0, #24
    movs    r5, #0
    vmaxv.u32 r5, q0                @ r5 the most runs of a face
    add     r0, sp, #BOXES
    vstrb.32 q0, [r0]
    ldr     r4, [r0]
    muls    r4, r1, r4
    str     r4, [r0]
    vldrb.u32 q7, [r0]              @ q7 the runs up to each one's end
    lsrs    r4, #24
    movs    r3, #PITCH
    vmul.i32 q7, q7, r3
    muls    r4, r3, r4
    ldr     r0, [r10, #LAST]
    add     r0, #16 * PITCH
    sub     r7, r0, r4
    cmp     r11, r7
    bhi     8f
3:  clz     r12, r12
    rsb     r12, r12, #32
    add     r12, r12, r12, lsl #1
    add     r8, r12
    cmp     r5, #0
    beq     1b
    vadd.i32 q7, q7, r11
    add     r11, r4

    vldm    sp, {d0-d5}
    add     r1, sp, #BASES
    ldrd    r0, r2, [r10, #VERTICES]
    add     r0, #256
    basis
  .if LANES > 1
    movs    r3, #LANES
    vmul.i32 q0, q0, r3
    vmul.i32 q1, q1, r3
    vmul.i32 q2, q2, r3
  .endif
  .set LANE, 0
  .rept LANES
    adds    r0, r2, #4 * LANE
    basis
    .set LANE, LANE + 1
  .endr

    subs    r6, #4
    movs    r3, #1
    dls     lr, r5
4:  vneg.s32 q4, q6
    vand    q4, q4, q6
    veor    q6, q6, q4
    vcmp.i32 ne, q4, zr
    vclz.i32 q4, q4                 @ the pixel's number, and its row
    vshr.u32 q5, q4, #2
    add     r0, sp, #INDEX
    vldm    r0!, {d0-d7}
    vadd.i32 q0, q0, q4
    vmla.i32 q0, q5, r6
    vsli.32 q4, q4, #16
    vsli.32 q5, q5, #16
    vmul.i16 q2, q2, q4
    vmul.i16 q3, q3, q5
    vadd.i16 q1, q1, q2
    vsub.i16 q1, q1, q3
    vadd.i32 q2, q0, r3
    vpstt
    vstrwt.32 q0, [q7, #-PITCH]!
    vstrwt.32 q2, [q7, #4]
    vshllb.s16 q4, q1, #16
    vshllt.s16 q5, q1, #16
    vldrw.u32 q0, [r0], #16
    vmulh.s32 q4, q4, q0
    vmulh.s32 q5, q5, q0
    vshl.i32 q4, q4, #16
    vshl.i32 q5, q5, #16
  .set LANE, 0
  .rept LANES + 1
    vldm    r0!, {d0-d5}
    vmulh.s32 q1, q1, q4
    vmulh.s32 q2, q2, q5
    vadd.i32 q1, q1, q2
    vshl.i32 q1, q1, #2
    vadd.i32 q0, q0, q1
    vpst
    vstrwt.32 q0, [q7, #8 + 4 * LANE]
    .set LANE, LANE + 1
  .endr
    le      lr, 4b
    b       1b

@ The runs must not start after r7. If they do not fit even now, it takes one face, which does.
8:  push    {r3, r12}
    ldrd    r0, r2, [r10, #RUNS]
    mov     r1, r11
    blx     r2
    mov     r11, r0
    pop     {r3, r12}
    cmp     r11, r7
    bls     3b
    add     r7, r8, #12
    ldr     r2, [r10, #VERTICES]
    b       11b

9:  str     r11, [r10]
    str     r8, [r10, #FACES]
    movs    r0, #0
    add     sp, #FRAME
    vpop    {d8-d15}
    pop     {r4-r11, pc}

    .p2align 2
91: .byte   0, 12, 24, 36
@ The pixels of a box, by its width and four times its height.
92: .word   0, 0, 0, 0, 0
  .irp height, 1, 2, 3, 4
    .irp row, 0x8, 0xc, 0xe, 0xf
    .word   ((\row * 0x1111) >> (16 - 4 * \height)) << (32 - 4 * \height)
    .endr
  .endr
.purgem edge
.purgem basis
