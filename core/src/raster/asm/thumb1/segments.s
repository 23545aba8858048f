@ `segments::emit`. r0 the `SegmentsJob`, of which the stack gets a copy. Gives the next run's place.
@
@ r6 the segment's first column   r8 to r10 the lanes there, less the first corner's   r11 the next run
@ r12 the steppers   r10, if no lane needs it, the last place for a run
.set ROW, 36 + 12 * LANES           @ the index, the length, depth and its step
.set LENGTH, ROW + 4
.set BEFORE, ROW + 16               @ a segment that ends before this column is not the row's last
.set OUTLET, BEFORE + 4 + 4 * LANES @ after the first corner's values
.set STEPPERS, OUTLET + 16
.set DOWNS, STEPPERS + 4
.set SPANS, DOWNS + 16
.set COLUMNS, SPANS + 8
.set DRIFT, COLUMNS + 8
.set SPAN, DRIFT + 8                @ the span's last column, and where it stops
.set UNTIL, SPAN + 8                @ `BEFORE`, or zero while a run's start is still to be cut
.set SKIPPED, UNTIL + 4
.set FRAME, ((SKIPPED + 4 + 7) & ~7) + 4

@ At column r6: r0 and r1 the shares, and r4 the nearness. It leaves r3 at the shifts, r5 at the
@ chords, and r7 at the lanes.
.macro locate
    mov     r7, sp
    ldm     r7!, {r0-r5}
    muls    r2, r6, r2
    muls    r3, r6, r3
    adds    r0, r2
    adds    r1, r3
    asrs    r0, #16
    asrs    r1, #16
    muls    r4, r0, r4
    muls    r5, r1, r5
    adds    r4, r5
    ldm     r7!, {r2, r3, r5}
    adds    r4, r2
.endm

@ `Quick::value`, with the inverse in r2 and the shift in r3. If `changes` are wanted, the last lane's
@ is left in r4 and the others' are pushed. The last of an odd number of lanes is often the light on a
@ flat face, and worth a test for that.
.macro value number, to, changes
  .if \number < LANES - 1
    ldm     r7!, {r4, r5}
  .else
    ldm     r7, {r4, r5, r7}
  .endif
    muls    r4, r0, r4
    muls    r5, r1, r5
    adds    r4, r5
  .if \number == LANES - 1 && LANES % 2
    beq     106f
  .endif
    scale   r4, r2, r5
    asrs    r4, r3
  .if \number < LANES - 1
    ldm     r7!, {r5}
    muls    r4, r5, r4
  .else
    muls    r4, r7, r4
  .endif
106:
  .if \changes
    mov     r5, \to
    mov     \to, r4
    subs    r4, r5
    .if \number < LANES - 1
    push    {r4}
    .endif
  .else
    mov     \to, r4
  .endif
.endm

@ The lanes at column r6.
.macro sample changes
    locate
    lsrs    r2, r4, #24
    ldrb    r3, [r3, r2]
    lsrs    r4, r3
    subs    r3, #3
    invert  r4, r5
  .if LANES > 0
    value   0, r8, \changes
  .endif
  .if LANES > 1
    value   1, r9, \changes
  .endif
  .if LANES > 2
    value   2, r10, \changes
  .endif
    mov     r7, r11
.endm

@ Stores a lane's step. r2 is the columns, and r5 and r3 are the factor and the shift that divide.
.macro step number, change, spare
    lsls    \change, #1
  .if \number == LANES - 1 && LANES % 2
    beq     107f
  .endif
    adds    \change, r2
    scale   \change, r5, \spare
    asrs    \change, r3
107:str     \change, [r7, #16 + 4 * (LANES + \number)]
.endm

    enter
    sub     sp, #FRAME
    mov     r1, sp
  .rept SPAN / 24
    ldm     r0!, {r2-r7}
    stm     r1!, {r2-r7}
  .endr
  .rept SPAN % 24 / 4
    ldm     r0!, {r2}
    stm     r1!, {r2}
  .endr
    ldr     r0, [sp, #OUTLET]
    mov     r11, r0
  .if LANES < 3
    ldr     r0, [sp, #OUTLET + 4]
    mov     r10, r0
  .endif
    ldr     r0, [sp, #STEPPERS]
    mov     r12, r0
    ldr     r6, [sp, #SPANS]
    b       1f

9:  mov     r0, r11
    add     sp, #FRAME
    leave

@ `Survey::fit`: the most columns, r0, whose square times the drift is within the nearness.
6:  mov     lr, r6
    cmp     r7, #0
    bne     61f
    movs    r6, r0
61: locate
    lsrs    r4, #10
    ldr     r2, [sp, #DRIFT]
    ldr     r0, [sp, #LENGTH]
62: movs    r1, r2
    muls    r1, r0, r1
    movs    r3, r1
    muls    r3, r0, r3
    subs    r3, r4, r3
    blo     64f
    lsls    r1, #1                  @ what one more would add
    adds    r1, r2
    cmp     r3, r1
    bhs     65f
63: mov     r6, lr
    ldr     r3, [sp, #COLUMNS]
    b       12f
64: subs    r0, #1
    beq     63b
    b       66f
65: adds    r0, #1
    cmp     r0, #64
    beq     63b
66: str     r0, [sp, #LENGTH]
    b       62b

@ Passes over the segments that end before the tile, which starts r2 columns on.
7:  adds    r0, r6, r2
    ldr     r1, [sp, #SPAN + 4]
    cmp     r0, r1
    bge     4f
    ldr     r0, [sp, #LENGTH]
    ldr     r1, [sp, #SPAN]
    subs    r1, r0
    b       72f
71: adds    r6, r0
    subs    r2, r0
72: cmp     r2, r0
    blt     73f
    cmp     r6, r1
    blt     71b
73: str     r2, [sp, #SKIPPED]
    cmp     r2, #0
    beq     13f
    movs    r0, #0
    str     r0, [sp, #UNTIL]
    b       13f

8:  ldr     r0, [sp, #OUTLET + 8]
    ldr     r2, [sp, #OUTLET + 12]
    movs    r1, r7
    blx     r2
    movs    r7, r0
    mov     r11, r0
    ldr     r0, [sp, #STEPPERS]
    mov     r12, r0
    b       2f

@ The span goes on past the tile.
5:  movs    r1, r4
    b       11f

4:  add     r7, sp, #DOWNS
    ldm     r7, {r2-r7}
    cmp     r6, r7
    beq     9b
    pop     {r0, r1}
    adds    r0, r2
    adds    r1, r3
    push    {r0, r1}
    ldr     r0, [sp, #ROW]
    adds    r0, r4
    str     r0, [sp, #ROW]
    ldr     r0, [sp, #ROW + 8]
    adds    r0, r5
    str     r0, [sp, #ROW + 8]
1:  ldm     r6!, {r0, r1}
    str     r6, [sp, #SPANS]
    lsrs    r6, r0, #20
    lsrs    r1, #20
    subs    r0, r1, #1
    add     r2, sp, #COLUMNS
    ldm     r2!, {r3-r5, r7}        @ with the drift, and whether nearness rises
    cmp     r1, r4
    bgt     5b
    movs    r4, r0
11: cmp     r6, r1
    bge     4b
    str     r4, [sp, #BEFORE]
    stm     r2!, {r0, r1, r4}
    cmp     r5, #0
    bne     6b
12: subs    r2, r3, r6
    bgt     7b
13: sample  0

2:
  .if LANES < 3
    cmp     r7, r10
  .else
    ldr     r0, [sp, #OUTLET + 4]
    cmp     r7, r0
  .endif
    bhi     8b
    add     r5, sp, #ROW
    ldm     r5!, {r0-r4}
    mov     lr, r1                  @ lr the columns to the next node, and r1 the run's end
    adds    r1, r6
    cmp     r1, r4
    blt     22f
    ldr     r4, [sp, #SPAN]         @ the row's last
    subs    r4, r6
    ldr     r1, [sp, #SPAN + 4]
    cmp     r4, lr
    bge     22f
    mov     lr, r4
22: str     r3, [r7, #12 + 4 * LANES]
    muls    r3, r6, r3
    adds    r2, r3
    adds    r1, r0
    adds    r0, r6
  .if LANES < 2
    ldr     r3, [r5]
    add     r3, r8
    stm     r7!, {r0-r3}
  .else
    .if LANES == 2
    ldm     r5!, {r3, r4}
    add     r3, r8
    add     r4, r9
    stm     r7!, {r0-r4}
    .else
    ldm     r5, {r3-r5}
    add     r3, r8
    add     r4, r9
    add     r5, r10
    stm     r7!, {r0-r5}
    .endif
  .endif
    add     r6, lr
    sample  1
  .if LANES
    mov     r2, lr
    lsls    r3, r2, #3
    add     r3, r12
    ldm     r3, {r3, r5}
  .endif
  .if LANES == 1
    step    0, r4, r1
  .elseif LANES == 2
    step    1, r4, r1
    pop     {r0}
    step    0, r0, r1
  .elseif LANES == 3
    step    2, r4, r1
    pop     {r0, r1}
    step    1, r0, r4
    step    0, r1, r4
  .endif
    adds    r7, #16 + 8 * LANES
    mov     r11, r7
    ldr     r0, [sp, #UNTIL]
    cmp     r6, r0
  .if LANES < 3
    blt     2b
  .else
    bge     3f
    b       2b
  .endif
3:  cmp     r0, #0
    beq     31f
    b       4b

@ The last run starts r1 columns before the tile.
31: ldr     r1, [sp, #SKIPPED]
    movs    r5, r7
    subs    r5, #16 + 8 * LANES
    ldr     r2, [r5]
    adds    r2, r1
    str     r2, [r5]
  .set NUMBER, 0
  .rept LANES + 1
    ldr     r2, [r5, #8 + 4 * NUMBER]
    ldr     r3, [r5, #12 + 4 * (LANES + NUMBER)]
    muls    r3, r1, r3
    adds    r2, r3
    str     r2, [r5, #8 + 4 * NUMBER]
    .set NUMBER, NUMBER + 1
  .endr
    ldr     r0, [sp, #BEFORE]
    str     r0, [sp, #UNTIL]
    cmp     r6, r0
    bge     32f
    b       2b
32: b       4b
    forget  locate, value, sample, step
