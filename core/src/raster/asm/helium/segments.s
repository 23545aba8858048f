@ `segments::emit`, four rows at a time: the first segment of each, then the second, and so on.
@ r0 the `SegmentsJob`. Gives the next run's place.
@
@ r1 the next run   r2 the predicate of the rows that go on   r3 the seeds
@ r8, r9 the shares' steps across   r10, r11 the falls   lr the nearest
.set PITCH, 16 + 8 * LANES
.set OUTLET, 0                      @ the job
.set ACROSS, 16
.set ROWS, 40
.set DOWNS, 56
.set SPANS, 72
.set DRIFT, 92
.set DEPTH_STEP, 100
.set EACH, 108
.set SHARES, 0                      @ the stack, in vectors: both shares, the index and depth at column zero
.set INDEX, 32
.set NODE, 64                       @ the segment's first column, the most columns, the span's last,
.set SKIPPED, NODE + 80             @ where it stops, the lesser of those two, and the columns before the tile
.set BEFORE, SKIPPED + 16           @ each lane's difference at the node
.set FRAME, BEFORE + 16 * LANES + 4

@ `Quick::nearness` at the columns in `x`, into q3. The shares are left in q1 and q2.
.macro locate x
    vldm    sp, {d2-d5}
    vmla.i32 q1, \x, r8
    vmla.i32 q2, \x, r9
    vshr.s32 q1, q1, #16
    vshr.s32 q2, q2, #16
    vmul.i32 q3, q1, r10
    vmla.i32 q3, q2, r11
    vadd.i32 q3, q3, lr
.endm

@ `Quick::new`, with the inverse shifted into q3. It uses q4 to q6.
.macro sample x
    locate  \x
    vclz.i32 q4, q3
    vshl.u32 q3, q3, q4
    invert  q3, r3, q5, q6
    vshl.u32 q3, q3, q4
    vshl.i32 q3, q3, #3
.endm

@ What `Quick::value` scales, for the weighed differences in r4 and r5.
.macro difference to
    vmul.i32 \to, q1, r4
    vmla.i32 \to, q2, r5
    vmulh.s32 \to, \to, q3
.endm

    push    {r4-r11, lr}
    vpush   {d8-d15}
    sub     sp, #FRAME
    add     r1, r0, #ROWS
    ldm     r1, {r4-r11}
    movs    r2, #0
    vidup.u32 q4, r2, #1
    vdup.32 q0, r4
    vdup.32 q1, r5
    vdup.32 q2, r6
    vdup.32 q3, r7
    vmla.i32 q0, q4, r8
    vmla.i32 q1, q4, r9
    vmla.i32 q2, q4, r10
    vmla.i32 q3, q4, r11
    vldrw.u32 q4, [r0, #DOWNS]
    vshl.i32 q4, q4, #2
    vstrw.32 q4, [r0, #DOWNS]
    add     r1, r0, #ACROSS
    ldm     r1, {r3, r8-r11, lr}
    ldr     r1, [r0, #OUTLET]

1:  vstm    sp, {d0-d7}
    add     r2, r0, #SPANS
    ldm     r2, {r4-r7, r12}        @ the next span, how many are left, the columns and the length
    vidup.u32 q7, r4, #8
    vctp.32 r5
    vpstt
    vldrwt.u32 q0, [q7]
    vldrwt.u32 q3, [q7, #4]
    subs    r5, #4
    stm     r2, {r4, r5}
    vshr.u32 q0, q0, #20
    vshr.u32 q3, q3, #20
    movs    r4, #1
    vsub.i32 q2, q3, r4
    vmax.s32 q2, q2, q0
    vdup.32 q7, r6
    vdup.32 q4, r7
    vmax.s32 q7, q7, q0             @ where they start
    vmin.s32 q3, q3, q4
    vcmp.s32 lt, q7, q3
    vmrs    r2, p0
    cmp     r2, #0
    beq     4f
    vmin.s32 q4, q2, q3
    vdup.32 q1, r12
    vpst
    vcmpt.s32 gt, q7, q0
    vmrs    r7, p0                  @ r7 those that start before the tile
    add     r12, sp, #NODE
    vstm    r12, {d0-d9}
    ldr     r6, [r0, #DRIFT]
    orrs    r4, r6, r7
    bne     6f
11: sample  q0
  .set LANE, 0
  .rept LANES
    ldrd    r4, r5, [r0, #EACH + 20 * LANE]
    difference q4
    vstrw.32 q4, [sp, #BEFORE + 16 * LANE]
    .set LANE, LANE + 1
  .endr

2:  ldr     r4, [r0, #OUTLET + 4]
    cmp     r1, r4
    bhi     8f
    mov     r4, #SQUEEZER
    muls    r4, r2, r4
    lsrs    r4, #28
    adr     r5, 9f
    add     r5, r5, r4, lsl #3
    vldrb.u32 q7, [r5]
    vadd.i32 q7, q7, r1             @ q7 the runs
    ldrb    r4, [r5, #4]
    add     r1, r4
    add     r12, sp, #INDEX
    vldm    r12, {d0-d13}           @ index, depth, node, length, last, stop and limit
    vadd.i32 q3, q3, q2
    vmin.s32 q3, q3, q4
    vstrw.32 q3, [sp, #NODE]
    vpt.s32 lt, q3, q6
    vmovt   q5, q3
    vmrs    r4, p0
    ands    r2, r4
    vadd.i32 q5, q5, q0
    vadd.i32 q0, q0, q2
    vstrw.32 q0, [q7]
    vstrw.32 q5, [q7, #4]
    ldr     r4, [r0, #DEPTH_STEP]
    vmla.i32 q1, q2, r4
    vstrw.32 q1, [q7, #8]
    vdup.32 q1, r4
    vstrw.32 q1, [q7, #12 + 4 * LANES]
    vsub.i32 q0, q3, q2             @ q0 their columns
    sample  q3
    add     r12, r0, #EACH - 4
    ldr     r4, [r12], #4
    vldrw.u32 q6, [r4, q0, uxtw #2]
  .set LANE, 0
  .rept LANES
    ldrd    r4, r5, [r12], #8
    difference q4
    ldm     r12!, {r4-r6}
    vldrw.u32 q5, [sp, #BEFORE + 16 * LANE]
    vstrw.32 q4, [sp, #BEFORE + 16 * LANE]
    vsub.i32 q4, q4, q5
    vmul.i32 q4, q4, r4
    vadd.i32 q4, q4, q0
    vmulh.s32 q4, q4, q6
    vstrw.32 q4, [q7, #16 + 4 * (LANES + LANE)]
    vmul.i32 q5, q5, r5
    vadd.i32 q5, q5, r6
    vstrw.32 q5, [q7, #12 + 4 * LANE]
    .set LANE, LANE + 1
  .endr
    cbnz    r7, 5f
3:  cmp     r2, #0
    bne     2b

4:  ldr     r4, [r0, #SPANS + 4]
    cmp     r4, #0
    ble     41f
    vldm    sp, {d0-d7}
    add     r4, r0, #DOWNS
    ldm     r4, {r4-r7}
    vadd.i32 q0, q0, r4
    vadd.i32 q1, q1, r5
    vadd.i32 q2, q2, r6
    vadd.i32 q3, q3, r7
    b       1b
41: mov     r0, r1
    add     sp, #FRAME
    vpop    {d8-d15}
    pop     {r4-r11, pc}

@ Moves the starts of the last runs on to the tile.
5:  vldrw.u32 q0, [sp, #SKIPPED]
    vldrw.u32 q1, [q7]
    vadd.i32 q1, q1, q0
    vstrw.32 q1, [q7]
  .set LANE, 0
  .rept LANES + 1
    vldrw.u32 q1, [q7, #8 + 4 * LANE]
    vldrw.u32 q2, [q7, #12 + 4 * (LANES + LANE)]
    vmul.i32 q2, q2, q0
    vadd.i32 q1, q1, q2
    vstrw.32 q1, [q7, #8 + 4 * LANE]
    .set LANE, LANE + 1
  .endr
    movs    r7, #0
    b       3b

@ `Survey::search`: the most columns whose square times the drift in r6 is within the nearness.
6:  cbz     r6, 7f
    ldr     r4, [r0, #DRIFT + 4]
    vmov    q3, q0
    cbnz    r4, 61f
    vmov    q3, q2
61: locate  q3
    vshr.u32 q3, q3, #10
    vmov.i32 q1, #0
    movs    r4, #32
62: vadd.i32 q2, q1, r4
    vmul.i32 q4, q2, q2
    vmul.i32 q4, q4, r6
    vpt.u32 cs, q3, q4
    vmovt   q1, q2
    lsrs    r4, #1
    bne     62b
    vmov.i32 q2, #1
    vmax.u32 q1, q1, q2
    vstrw.32 q1, [sp, #NODE + 16]
    vldrw.u32 q2, [sp, #NODE + 32]

@ Passes over the segments that end before the tile.
7:  vmsr    p0, r7
71: vadd.i32 q3, q0, q1
    vpsttt
    vcmpt.s32 le, q3, q7
    vcmpt.s32 lt, q3, q2
    vmovt   q0, q3
    vmrs    r4, p0
    cmp     r4, #0
    bne     71b
    vstrw.32 q0, [sp, #NODE]
    vsub.i32 q7, q7, q0
    vstrw.32 q7, [sp, #SKIPPED]
    b       11b

8:  push    {r0, r2, r3, lr}
    ldrd    r0, r2, [r0, #OUTLET + 8]
    blx     r2
    mov     r1, r0
    pop     {r0, r2, r3, lr}
    b       2b

    .p2align 2
9:  places  PITCH
.purgem locate
.purgem sample
.purgem difference
    forget_masks
