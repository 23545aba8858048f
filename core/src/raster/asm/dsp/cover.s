@ `patch::scalar_cover` for four samples. r0 the corners, r1 and r2 the box, and r3 the masks, of which
@ there are at least eight. It leaves level edges to its caller, and gives whether there is one.
@
@ r8 to r10 the corners   r11 the rows   r3 the masks

@ Takes out the samples that a table has for each one's column. r0 x at the row's first sample,
@ r1 to r4 its steps, r5 the mask's place and r6 the end, r7 the table.
.macro sample number, step
    usat    r12, #4, r0, asr #20
    ldr     r12, [r7, r12, lsl #2]
    bic     lr, lr, r12, lsl #\number
    add     r0, \step
.endm

.macro cut upper, lower, table
    add     r5, \upper, #9 << 16
    usat    r5, #8, r5, asr #20
    add     r6, \lower, #21 << 16
    asrs    r6, #20
    cmp     r6, r11
    it      gt
    movgt   r6, r11
    cmp     r5, r6
    bge     8f
    lsls    r0, #20
    sdiv    r4, r0, r1
    lsls    r0, r5, #4
    sub     r0, r0, \upper, asr #16
    subs    r0, #6
    smull   r0, r1, r4, r0
    lsls    r1, #28
    orr     r0, r1, r0, lsr #4
    add     r0, r0, \upper, lsl #16
    add     r0, #18 << 16
    subs    r0, #64
    asrs    r2, r4, #2
    sub     r1, r2, #8 << 16
    add     r2, #12 << 16
    sub     r4, r4, r1, lsl #1
    subs    r4, r2
    add     r5, r3, r5, lsl #2
    add     r6, r3, r6, lsl #2
    adr     r7, \table
3:  ldr     lr, [r5]
    sample  0, r1
    sample  1, r2
    sample  3, r1
    sample  2, r4
    str     lr, [r5], #4
    cmp     r5, r6
    bne     3b
.endm

.macro edge from, to
    ssub16  r0, \to, \from
    asrs    r1, r0, #16
    bmi     2f
    bne     1f
    str     r3, [sp]
    b       8f
1:  cut     \from, \to, 91f
    b       8f
2:  cut     \to, \from, 92f
8:
.endm

    push    {r4-r11, lr}
    movs    r4, #0
    push    {r4}
    ldm     r0, {r8-r10}
    subs    r2, r1
    lsls    r1, #4
    ssub16  r8, r8, r1
    ssub16  r9, r9, r1
    ssub16  r10, r10, r1
    lsr     r11, r2, #16
    lsls    r2, #2
    subs    r4, #1
    lsls    r4, r2
    mvns    r4, r4
  .irp place, 0, 8, 16, 24
    strd    r4, r4, [r3, #\place]
  .endr
    subs    r0, r11, #8
    bls     6f
    add     r1, r3, #32
5:  str     r4, [r1], #4
    subs    r0, #1
    bne     5b
6:  edge    r8, r9
    edge    r9, r10
    edge    r10, r8
    pop     {r0, r4-r11, pc}

    .balign 4
  .irp table, 91, 92
\table:
    .set COLUMN, 0
    .rept 16
    .word   (((0x11111111 << (4 * COLUMN)) & 0x11111111) ^ (0x11111111 * (\table - 91)))
    .set COLUMN, COLUMN + 1
    .endr
  .endr
.purgem sample
.purgem cut
.purgem edge
