@ `scalar_sift`, four triangles at a time. r0 the `SiftJob`; r1 vertices.
@
@ r2 their `w`   r3 the number of the first triangle   r4 the mask of those that are left   r8 the first
@ r9 the wanted bits from it   r10 the next face   r11 the bits for later   r12 the table
@ q0 the faces' words   q7 where their bytes are. The stack holds four boxes of what is for later.
.set LATER, 12
.set WINDOW, 24
.set VISIBLE, 32
.set TILE, 40
.set KINDS, 48
    push    {r4-r11, lr}
    vpush   {d8-d15}
    ldm     r0, {r8-r11}
    clz     r3, r9
    ldrd    r4, r5, [r0, #LATER + 4]
    vdup.32 q0, r4
    vdup.32 q1, r5
    push    {r3}
    vpush   {d0-d3}
    movs    r3, #0
    str     r3, [r0, #4]
    add     r2, r1, #512
    adr     r12, 9f
    vldrw.u32 q7, [r12, #128]

1:  and     r4, r9, #15
    add     r4, r12, r4, lsl #3
    ldrh    r4, [r4, #6]
    rsb     r5, r4, r4, lsl #3
    vmsr    p0, r5
    vpst
    vldrbt.u8 q0, [r8, q7]
    vmov.i8 q1, #63
    vand    q0, q0, q1
    vmovlb.u8 q3, q0
    vmovlb.u16 q1, q3
    vldrw.u32 q4, [r1, q1, uxtw #2]
    vmovlt.u8 q2, q0
    vldrw.u32 q1, [r1, q2, uxtw #2]
    vshr.u32 q3, q3, #16
    vldrw.u32 q2, [r1, q3, uxtw #2]
    vorr    q3, q4, q1
    vorr    q3, q3, q2
    vcmp.s32 lt, q3, zr
    vmrs    r5, p0
    ands    r5, r4
    bne     7f
    vsub.i16 q3, q1, q4
    vsub.i16 q5, q2, q4
    vrev32.16 q5, q5
    vmullb.s16 q6, q3, q5
    vmullt.s16 q3, q3, q5
    vsub.i32 q3, q6, q3             @ the area
    ldrd    r5, r6, [r0, #KINDS]
    vdup.32 q5, r6
    vpttt.s32 lt, q3, zr
    vdupt.32 q5, r5
    vrev16t.8 q6, q0
    vmovnbt.i32 q0, q6
    vpt.i32 ne, q3, zr
    vcmpt.s32 ge, q5, zr
    vmrs    r5, p0
    ands    r4, r5
    beq     3f

    vmin.u16 q3, q4, q1             @ the boxes, from q3 to q4
    vmax.u16 q4, q4, q1
    vmin.u16 q3, q3, q2
    vmax.u16 q4, q4, q2
    movs    r5, #15
    vadd.i16 q3, q3, r5
    vadd.i16 q4, q4, r5
    vshr.u16 q3, q3, #4
    vshr.u16 q4, q4, #4
    vsub.i16 q1, q4, q3
    vcmp.i16 ne, q1, zr
    vmrs    r5, p0
    and     r5, r5, r5, lsr #2
    ands    r4, r5
    beq     3f
    movs    r5, #4                  @ `is_tiny`
    vqsub.u16 q1, q1, r5
    vpt.i32 ne, q1, zr
    vorrt.i32 q5, #1 << 24
    vmovlt.u8 q1, q0
    vmovlb.u8 q2, q0
    vorr    q0, q0, q5
    vldrw.u32 q5, [r2, q1, uxtw #2]
    vshr.u32 q1, q2, #16
    vldrw.u32 q6, [r2, q1, uxtw #2]
    vmovlb.u16 q2, q2
    vldrw.u32 q1, [r2, q2, uxtw #2]
    vshr.u32 q2, q6, #4
    vsub.i32 q2, q6, q2
    vsub.i32 q1, q1, q2
    vsub.i32 q5, q5, q2
    vorr    q1, q1, q5
    vshr.u32 q6, q6, #2
    vpt.u32 cs, q1, q6
    vorrt.i32 q0, #1 << 24

    ldrd    r5, r6, [r0, #WINDOW]   @ their parts in the window, from q1 to q2
    vdup.32 q1, r5
    vdup.32 q2, r6
    vmax.u16 q1, q1, q3
    vmin.u16 q2, q2, q4
    vpt.i32 eq, q1, q3
    vcmpt.i32 eq, q2, q4
    vmrs    r5, p0
    bics    r5, r4, r5
    bne     6f
2:  squeeze r5, r4
    add     r5, r12, r5, lsl #3
    vldrb.u32 q5, [r5]
    vadd.i32 q5, q5, r10
    ldrb    r5, [r5, #4]
    add     r10, r5
    predicate r4, r5
    vpsttt
    vstrwt.32 q0, [q5]
    vstrwt.32 q1, [q5, #4]
    vstrwt.32 q2, [q5, #8]
    bic     r5, #0x88888888
    vmsr    p0, r5
    add     r5, r1, #768
    vmov.i8 q1, #0xff
    vpst
    vstrbt.8 q1, [r5, q0]
3:  adds    r3, #4
    add     r8, #12
    lsr     r9, #4
    lsls    r4, r9, #31
    bne     1b
31: cmp     r9, #0
    beq     8f
    rbit    r4, r9
    clz     r4, r4
    lsr     r9, r4
    add     r3, r4
    add     r4, r4, r4, lsl #1
    add     r8, r4
    b       1b

@ `Sieve::divide`, for the mask in r5. The parts that are visible run from q3 to q4.
6:  predicate r5, r6
    vshl.i32 q5, q0, #7
    vpstt
    vcmpt.s32 lt, q5, zr
    vorrt.i32 q0, #8 << 24          @ cut, if it is large
    ldrd    r6, r7, [r0, #VISIBLE]
    vdup.32 q5, r6
    vdup.32 q6, r7
    vmax.u16 q3, q3, q5
    vmin.u16 q4, q4, q6
    vcmp.u16 hi, q4, q3
    vmrs    r6, p0
    ands    r5, r6
    and     r5, r5, r6, lsr #2
    ldrd    r6, r7, [r0, #TILE]     @ `Rect::outlasts`
    vdup.32 q6, r7
    vcmp.u16 hi, q4, q6
    vmrs    r7, p0
    lsrs    r6, #16
    vcmp.u16 hi, q4, r6
    vmrs    r6, p0
    and     r6, r7, r6, lsr #2
    orr     r6, r6, r7, lsr #2
    ands    r5, r6
    beq     61f
    predicate r5, r6
    vldm    sp, {d10-d13}
    vpstt
    vmint.u16 q5, q5, q3
    vmaxt.u16 q6, q6, q4
    vstm    sp, {d10-d13}
    squeeze r5, r5
    lsls    r5, r3
    orr     r11, r5
61: vcmp.u16 hi, q2, q1
    vmrs    r5, p0
    and     r5, r5, r5, lsr #2
    ands    r4, r5
    bne     2b
    b       3b

@ The first lane of r5 needs clipping. It and all after it are left as wanted.
7:  rbit    r5, r5
    clz     r5, r5
    lsrs    r5, #2
    lsr     r4, r9, r5
    lsls    r4, r5
    eor     r9, r4
    lsls    r4, r3
    str     r4, [r0, #4]
    b       31b

8:  vpop    {d0-d3}
    pop     {r3}
    lsls    r3, r11, r3
    strd    r10, r3, [r0, #8]
    beq     81f
    movs    r4, #0
    movs    r5, #0
    mvns    r6, r4
    mvns    r7, r4
    vmovlb.u16 q2, q0
    vmovlb.u16 q3, q1
    vminv.u32 r6, q0
    vminv.u32 r7, q2
    vmaxv.u32 r4, q1
    vmaxv.u32 r5, q3
    pkhbt   r6, r7, r6
    pkhbt   r4, r5, r4
    strd    r6, r4, [r0, #LATER + 4]
81: vpop    {d8-d15}
    pop     {r4-r11, pc}

    .p2align 2
9:  places  12
    .byte   0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0
    forget_masks
