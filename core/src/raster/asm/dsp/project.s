@ `Plain::project` for each needed point. r0 vertices, r1 points, r2 their number, r3 the `Plain`.
@
@ r0 the next slot's `at`   r1 its point   r2 the end of the marks   r12 its mark   lr the `Plain`
    push    {r4-r11, lr}
    add     r12, r0, #768
    add     r2, r12
    mov     lr, r3

@ Applies the next row to the point in r9 to r11, or in r9 and r10 if it is narrow.
.macro transform to
    ldm     lr!, {r3-r6}
  .if WIDE
    smmla   r6, r3, r9, r6
    smmla   r6, r4, r10, r6
    smmla   \to, r5, r11, r6
  .else
    smlawb  r6, r3, r9, r6
    smlawt  r6, r4, r9, r6
    smlawb  \to, r5, r10, r6
  .endif
.endm

1:  ldrb    r3, [r12], #1
    cmp     r3, #0
    beq     4f
  .if WIDE
    ldm     r1, {r9-r11}
  .else
    ldr     r9, [r1]
    ldrh    r10, [r1, #4]
  .endif
    transform r7                    @ z
    transform r8                    @ x
    transform r9                    @ y
    ldm     lr!, {r3-r6, r10, r11}  @ the table, `tests`, the middle, depth's scale and shift
    cbz     r4, 2f
    ldr     r4, [lr, #4]
    cmp     r7, r4
    blt     5f
    ldr     r4, [lr, #8]
    cmp     r7, r4
    bgt     5f
    sub     r10, r7, r7, asr #8     @ the guard band
    add     r4, r8, r10
    cmp     r4, r10, lsl #1
    bhi     5f
    add     r4, r9, r10
    cmp     r4, r10, lsl #1
    bhi     5f
    ldr     r10, [lr, #-8]
2:  str     r7, [r0, #512]
    lsls    r7, #1
    clz     r4, r7
    lsls    r7, r4
    lsl     r8, r4
    lsl     r9, r4
    sub     r11, r4
    ubfx    r4, r7, #23, #8         @ `Reciprocal::of_normal`
    add     r3, r3, r4, lsl #2
    ldrd    r3, r4, [r3]
    subs    r4, r3, r4
    asrs    r4, #6
    ubfx    r7, r7, #9, #14
    muls    r4, r7, r4
    sub     r3, r3, r4, asr #8
    smlawt  r5, r8, r3, r5
    smlawt  r6, r9, r3, r6
    lsls    r6, #1
    pkhtb   r5, r6, r5, asr #15
    smulwb  r3, r3, r10
    lsls    r3, #2
    lsr     r3, r11
    ldr     r4, [lr], #-72          @ depth's offset, and back to the first row
    add     r3, r4
    str     r3, [r0, #256]
3:  str     r5, [r0], #4
    adds    r1, #6 << WIDE
    cmp     r12, r2
    bne     1b
    pop     {r4-r11, pc}
4:  adds    r0, #4
    adds    r1, #6 << WIDE
    cmp     r12, r2
    bne     1b
    pop     {r4-r11, pc}
5:  sub     lr, #72
    mov     r5, #1 << 31
    b       3b
.purgem transform
