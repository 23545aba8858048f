@ `dots::emit`. r0 the `FacesJob`.
@
@ r0 to r2 the edge functions   r3 the rows and columns that are left   r8 to r10 the steps across
@ r11 the face   r12 the width   lr the next run
@
@ A corner is the one number x + 2^16 y. Times another's x - 2^16 y, it has their cross product in its
@ upper half. So edge functions live there, over a lower half that stays within 2^14 of 2^15.
.set JOB, 0

@ From a corner to x - 2^16 y.
.macro mirror to, corner
    sxth    \to, \corner
    lsls    \to, #1
    subs    \to, \corner
.endm

@ From an edge, backwards, to its step and to r7's half. A right edge loses a whole, and so its ties.
.macro lean edge, step
    lsls    r5, \edge, #4
    mov     \step, r5
    adds    \edge, #128
    asrs    \edge, #31
    eors    \edge, r7
.endm

    open
    ldr     r0, [sp, #NEXT]
    mov     lr, r0
    b       11f

9:  movs    r0, #0
    mov     r1, lr
    close

1:  mov     r7, r11
    adds    r7, #12
    ldr     r0, [sp, #END]
    cmp     r7, r0
    beq     9b
    ldrb    r0, [r7, #3]
    ldr     r1, [sp, #KIND]
    cmp     r0, r1
    bne     9b
11: mov     r11, r7
    slots
    ldr     r3, [sp, #VERTICES]
    ldr     r4, [r3, r0]
    ldr     r5, [r3, r1]
    ldr     r6, [r3, r2]
    ldr     r0, [r7, #4]
    lsls    r0, #4
    subs    r4, r0
    subs    r5, r0
    subs    r6, r0
    mirror  r0, r5
    muls    r0, r6, r0
    mirror  r2, r4
    movs    r1, r6
    muls    r1, r2, r1
    muls    r2, r5, r2
    subs    r3, r5, r6
    subs    r6, r4
    subs    r4, r5
    ldr     r7, =1 << 15
    lean    r3, r8
    lean    r6, r9
    lean    r4, r10
    adds    r0, r3
    subs    r1, r6, r1
    adds    r2, r4
    mov     r7, r11
    ldr     r4, [r7, #4]
    ldr     r3, [r7, #8]
    subs    r3, r4
    uxth    r4, r3
    mov     r12, r4

3:  movs    r4, r0
    orrs    r4, r1
    orrs    r4, r2
    bpl     5f
4:  subs    r3, #1
    lsls    r4, r3, #16
    beq     41f
    add     r0, r8
    add     r1, r9
    add     r2, r10
    movs    r4, r0
    orrs    r4, r1
    orrs    r4, r2
    bmi     4b

5:  push    {r0-r3}
    ldr     r4, [sp, #16 + LAST]
    cmp     lr, r4
    bhi     8f
51: mov     r4, r11
    ldr     r4, [r4, #8]
    subs    r4, r3
    lsrs    r3, r4, #16
    uxth    r4, r4
    add     r7, sp, #16 + ORIGIN
    ldm     r7!, {r5, r6}
    muls    r3, r6, r3
    adds    r4, r3
    adds    r4, r5
    adds    r5, r4, #1
    mov     r7, lr
    stm     r7!, {r4, r5}
    lsrs    r0, #16                 @ r0 the area
    lsrs    r3, r1, #16
    lsrs    r4, r2, #16
    adds    r0, r3
    adds    r0, r4
    adds    r0, #2
    ldr     r5, [sp, #16 + TABLES]
    lsrs    r1, r0, #9
    bne     7f
    lsls    r0, #2
    ldr     r1, [r5, r0]
    b       6f

@ A step down is minus 2^16 steps across.
41: ldr     r5, =1 << 16
    subs    r3, r5
    beq     1b
    add     r3, r12
    add     r5, r12
    subs    r5, #1
    mov     r4, r8
    muls    r4, r5, r4
    subs    r0, r4
    mov     r4, r9
    muls    r4, r5, r4
    subs    r1, r4
    mov     r4, r10
    muls    r4, r5, r4
    subs    r2, r4
    b       3b

8:  ldr     r0, [sp, #16 + RUNS]
    ldr     r2, [sp, #16 + RUNS + 4]
    mov     r1, lr
    mov     r4, r12
    blx     r2
    mov     lr, r0
    mov     r12, r4
    mov     r3, sp
    ldm     r3, {r0-r3}
    b       51b

@ `one_over` beyond its table: a chord of the table, a step of Newton's, and one less if too great.
7:  lsls    r1, r0, #19
    lsrs    r1, #23
    lsls    r1, #2
    adds    r1, r5
    ldm     r1, {r1, r2}
    subs    r2, r1, r2
    movs    r5, #15
    ands    r5, r0
    muls    r2, r5, r2
    lsrs    r2, #4
    subs    r1, r2
    lsrs    r1, #4
    lsls    r2, r0, #2
    muls    r2, r1, r2
    asrs    r2, #2
    lsrs    r5, r1, #9
    adds    r5, #1
    muls    r5, r2, r5
    asrs    r5, #21
    subs    r1, r5
    muls    r0, r1, r0
    subs    r0, #1
    lsrs    r0, #30
    subs    r1, r0

6:  muls    r3, r1, r3              @ r3 and r4 the weights
    muls    r4, r1, r4
    lsrs    r3, #16
    lsrs    r4, #16
  .set NUMBER, 0
  .rept LANES + 1
    basis   NUMBER, 16
    scale   r1, r3, r5
    scale   r2, r4, r5
    adds    r1, r2
    lsls    r1, #2
    adds    r0, r1
    stm     r7!, {r0}
    .set NUMBER, NUMBER + 1
  .endr
    adds    r7, #4 + 4 * LANES
    mov     lr, r7
    pop     {r0-r3}
    b       4b
    forget  open, close, slots, basis, mirror, lean
