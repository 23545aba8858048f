@ `dots::emit`. r0 the `FacesJob`. The stack starts with the inverse, the bases of depth and each lane,
@ and the ways back to the next row.
.set BACK, 16 + 12 * LANES
.set JOB, (BACK + 8 + 7) & ~7
    enter
1:  ldrd    r1, r0, [sp, #FACES]
    cmp     r1, r0
    beq     9f
    ldr     r0, [sp, #LAST]
    cmp     r11, r0
    bhi     8f
    ldm     r1!, {r2-r4}            @ its word, and its box
    ldr     r0, [sp, #KIND]
    eors    r0, r2
    lsrs    r0, #24
    bne     91f
    str     r1, [sp, #FACES]
    and     r8, r2, #63
    ubfx    r9, r2, #8, #6
    ubfx    r10, r2, #16, #6
    ldr     lr, [sp, #VERTICES]
    ldr     r5, [lr, r8, lsl #2]
    ldr     r6, [lr, r9, lsl #2]
    ldr     r7, [lr, r10, lsl #2]
    add     lr, #256
    ldr     r0, [lr, r8, lsl #2]
    ldr     r1, [lr, r9, lsl #2]
    ldr     r2, [lr, r10, lsl #2]
    subs    r1, r0
    subs    r2, r0
    add     r12, sp, #4
    stm     r12!, {r0-r2}
  .if LANES
    ldr     lr, [sp, #VALUES]
    spread
  .endif
  .set LANE, 0
  .rept LANES
    .if LANE
    add     lr, #4
    .endif
    corners r0, r1, r2
    subs    r1, r0
    subs    r2, r0
    stm     r12!, {r0-r2}
    .set LANE, LANE + 1
  .endr

    ssub16  r8, r6, r7              @ `Edge::new`: each edge, backwards
    ssub16  r9, r7, r5
    ssub16  r10, r5, r6
    lsls    r0, r3, #4
    ssub16  r1, r6, r0
    smusdx  r1, r8, r1
    add     r6, r1, r8, asr #31     @ r6 the first edge function
    ssub16  r1, r7, r0
    smusdx  r1, r9, r1
    add     r1, r1, r9, asr #31
    ssub16  r2, r5, r0
    smusdx  r2, r10, r2
    add     r2, r2, r10, asr #31
    add     r7, r1, r2, lsl #16     @ r7 the other two
    add     r1, r2
    add     r1, r6
    adds    r1, #2
    mov     r0, #1 << 30
    udiv    r0, r0, r1
    str     r0, [sp]
    sxth    r0, r9
    add     r0, r0, r10, lsl #16
    lsrs    r1, r10, #16
    asr     r9, #16
    add     r9, r9, r1, lsl #16     @ r9 their step across
    sxth    r1, r8
    asr     r8, #16                 @ r8 the first one's
    subs    r4, r3
    uxth    r10, r4                 @ r10 the width
    mla     r0, r9, r10, r0         @ the ways back to the next row
    mla     r1, r8, r10, r1
    ldrd    r2, r5, [sp, #ORIGIN]
    uxtah   r2, r2, r3
    lsrs    r3, #16
    mla     lr, r3, r5, r2          @ lr the index
    add     r12, lr, r10            @ r12 the row's end
    strd    r0, r1, [sp, #BACK]

2:  orr     r2, r6, r7
    tst     r2, #0x80008000
    bne     3f
    ldm     sp, {r0-r3}
    smulwb  r5, r0, r7
    smulwt  r10, r0, r7
    smulwb  r3, r3, r10
    smlawb  r3, r2, r5, r3
    add     r2, r1, r3, lsl #2
    mov     r0, lr
    adds    r1, r0, #1
  .if LANES == 0
    stm     r11, {r0-r2}
  .else
    stm     r11!, {r0-r2}
  .endif
  .set LANE, 0
  .rept LANES
    add     r0, sp, #16 + 12 * LANE
    ldm     r0, {r0-r2}
    smulwb  r2, r2, r10
    smlawb  r2, r1, r5, r2
    add     r0, r0, r2, lsl #2
    .set LANE, LANE + 1
    .if LANE == LANES
    str     r0, [r11], #8 + 4 * LANES
    .else
    str     r0, [r11], #4
    .endif
  .endr
  .if LANES == 0
    add     r11, #PITCH
  .endif
3:  add     lr, #1
    add     r6, r6, r8, lsl #4
    add     r7, r7, r9, lsl #4
    cmp     lr, r12
    bne     2b
    sub     r4, #1 << 16
    lsrs    r0, r4, #16
    beq     1b
    ldrd    r0, r1, [sp, #BACK]
    ldr     r2, [sp, #ORIGIN + 4]
    add     r12, r2
    uxth    r2, r4
    sub     lr, r12, r2
    sub     r7, r7, r0, lsl #4
    sub     r6, r6, r1, lsl #4
    b       2b

8:  flush
    b       1b
91: subs    r1, #12
9:  movs    r0, #0
    leave
    forget
