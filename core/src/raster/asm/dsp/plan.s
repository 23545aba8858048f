@ `Patch::plan` for four samples. r0 the face, r1 vertices, r2 values and r3 the `Patch`. It gives whether
@ the face is small, and then has filled in the corners, the planes and the tilt.
@
@ r8 to r10 point at each corner's words   lr the patch
.set DEPTH, 12
.set TILT, 24
.set VALUES, 28

@ `Slopes::plane` of the words at `from` into the patch at `to`, and so many bytes apart.
.macro plane from, to, apart
    ldr     r12, [r8, #\from]
    ldr     r0, [r9, #\from]
    ldr     r1, [r10, #\from]
    sub     r0, r12
    sub     r1, r12
    add     r12, r0, #1 << 28
    cmp     r12, #1 << 29
    itt     lo
    addlo   r12, r1, #1 << 28
    cmplo   r12, #1 << 29
    bhs     9f
    slopes
  .if \apart == 4
    strd    r12, r0, [lr, #\to + 4]
  .else
    str     r12, [lr, #\to + \apart]
    str     r0, [lr, #\to + 2 * \apart]
  .endif
    ldr     r0, [r8, #\from]
    add     r0, r1
    str     r0, [lr, #\to]
.endm

    push    {r1, r2, r4-r11, lr}
    mov     lr, r3
    ldrd    r0, r2, [r0]
    and     r8, r0, #63
    ubfx    r9, r0, #8, #6
    ubfx    r10, r0, #16, #6
    add     r8, r1, r8, lsl #2
    add     r9, r1, r9, lsl #2
    add     r10, r1, r10, lsl #2
    ldr     r4, [r8]
    ldr     r5, [r9]
    ldr     r6, [r10]
    stm     lr, {r4-r6}

    extent  9f

    ldr     r12, [r8, #512]         @ the corners' `w`
    ldr     r1, [r9, #512]
    ldr     r3, [r10, #512]
    cmp     r12, r3
    bls     1f
    mov     r3, r12
    ldr     r12, [r10, #512]
1:  is_flat 9f

    ssub16  r5, r4, r5              @ `Slopes::new`
    ssub16  r6, r6, r4
    smusdx  r1, r6, r5
    cmp     r1, r7, lsl #2
    blt     9f
    clz     r11, r1
    lsl     r1, r11
    lsrs    r1, #16
    mvn     r7, #3 << 30
    udiv    r7, r7, r1
    subs    r11, #16
    bmi     8f
2:  sub     r7, r7, r7, lsl #16     @ r7 the inverse, and minus that above
    lsls    r5, #6
    bic     r5, #63 << 16
    lsls    r6, #6
    bic     r6, #63 << 16
    lsrs    r3, r2, #16             @ r2 and r3 to the box's first pixel
    sub     r3, r3, r4, lsr #20
    uxth    r2, r2
    ubfx    r0, r4, #4, #12
    subs    r2, r0, r2
    and     r4, #0x000f000f         @ r4 to the centre
    lsls    r4, #11
    movs    r0, #0
    ssub16  r4, r0, r4
    plane   256, DEPTH, 4

  .if LANES
    ldrd    r0, r1, [sp]
    .if LANES == 1
    subs    r1, r0
    .endif
    .irp corner, r8, r9, r10
      .if LANES > 1
    sub     \corner, r0
    add     \corner, \corner, \corner, lsl #LANES - 2
      .endif
    add     \corner, r1
    .endr
  .endif
  .set LANE, 0
  .rept LANES
    plane   (4*LANE), (VALUES+4*LANE), (4*LANES)
    .set LANE, LANE + 1
  .endr

    ldrd    r0, r1, [lr, #DEPTH + 4]  @ `Tilt::new`
    ldrd    r2, r3, 7f
    mov     r5, #1 << 13
    smlawb  r4, r0, r2, r5
    smlawt  r4, r1, r2, r4
    smlawb  r0, r0, r3, r5
    smlawt  r0, r1, r3, r0
    lsls    r0, #2
    pkhtb   r0, r0, r4, asr #14
    str     r0, [lr, #TILT]
    cbz     r0, 3f
    ldr     r1, [lr, #DEPTH]
    subs    r1, r5
    str     r1, [lr, #DEPTH]
3:  movs    r0, #1
    pop     {r1, r2, r4-r11, pc}

8:  rsb     r11, r11, #0
    asr     r7, r11
    mov     r11, #0
    b       2b
9:  movs    r0, #0
    pop     {r1, r2, r4-r11, pc}
    .balign 4
7:  .short  -2 << 12, -6 << 12, 6 << 12, -2 << 12
.purgem extent
.purgem is_flat
.purgem slopes
.purgem plane
