@ `small::emit`. r0 the `FacesJob`.
@
@ Along the rows: r6 the index at which this half ends   r7 the next run   r8 and r9 the edges
@ r12 the index   lr the stride. With up to one lane, r4 and r5 are the planes' steps across and r10
@ and r11 their values. With more, the planes stay on the stack, and r10 and r11 are the edges' slopes.
.set SLOPES, 0
.if LANES < 2
.set DOWN, 8
.set ACROSS, 16
.set ROW, 24
.set APART, 4
.set FACTORS, 32
.else
.set ACROSS, 0
.set DOWN, 4
.set ROW, 8
.set APART, 12
.set FACTORS, 48
.endif
.set CORNERS, FACTORS + 16          @ the upper, the right and the left
.set FIRST, CORNERS + 12            @ the first corner, and later the rows from it to the top
.set TOP, FIRST + 4
.set BEND, TOP + 4
.set BOTTOM, BEND + 4               @ a row, and later its index
.set JOB, BOTTOM + 8

.macro w_of to, slot
    ldr     \to, [r3, \slot]
.endm

@ `Short::new` from r0 to r1 at row r2, for the left side (0) or the right (1).
.macro edge side, at, slope
    bl      7f
    mov     \at, r0
  .if LANES < 2
    str     r1, [sp, #SLOPES + 4 * \side]
  .else
    mov     \slope, r1
  .endif
.endm

@ The rows of one half.
.macro rows cut
81: mov     r0, r8
    mov     r1, r9
    lsrs    r0, #20
    lsrs    r1, #20
  .if \cut
    ldr     r2, [sp, #FACE]
    ldrh    r3, [r2, #4]
    cmp     r0, r3
    bhs     82f
    movs    r0, r3
82: ldrh    r3, [r2, #8]
    cmp     r1, r3
    bls     83f
    movs    r1, r3
83:
  .endif
  .if LANES < 2
    cmp     r0, r1
    bhs     84f
    movs    r2, r4
    muls    r2, r0, r2
    add     r2, r10
    .if LANES
    movs    r3, r5
    muls    r3, r0, r3
    add     r3, r11
    .endif
    add     r0, r12
    add     r1, r12
    .if LANES
    stm     r7!, {r0-r5}
    .else
    stm     r7!, {r0-r2, r4}
    .endif
84: mov     r3, sp
    ldm     r3, {r0-r3}
    add     r8, r0
    add     r9, r1
    add     r10, r2
    .if LANES
    add     r11, r3
    .endif
  .else
    mov     r5, sp
    .set NUMBER, 0
    .rept LANES + 1
    ldm     r5!, {r2-r4}
    str     r2, [r7, #12 + 4 * (LANES + NUMBER)]
    muls    r2, r0, r2
    adds    r2, r4
    str     r2, [r7, #8 + 4 * NUMBER]
    adds    r4, r3
    str     r4, [sp, #ROW + APART * NUMBER]
    .set NUMBER, NUMBER + 1
    .endr
    cmp     r0, r1
    bhs     84f
    add     r0, r12
    add     r1, r12
    stm     r7!, {r0, r1}
    adds    r7, #PITCH - 8
84: add     r8, r10
    add     r9, r11
  .endif
    add     r12, lr
    cmp     r12, r6
    bne     81b
.endm

    open
    ldr     r0, [sp, #LAST]         @ it leaves room for 32 runs
    ldr     r1, =32 * PITCH
    adds    r0, r1
    str     r0, [sp, #LAST]
    b       11f
    .ltorg

8:  ldr     r0, [sp, #RUNS]
    ldr     r1, [sp, #NEXT]
    ldr     r2, [sp, #RUNS + 4]
    blx     r2
    str     r0, [sp, #NEXT]
    b       11f

91: ldr     r7, [sp, #FACE]
    movs    r0, #1
    b       92f
9:  movs    r0, #0
92: ldr     r1, [sp, #NEXT]
    close

1:  str     r7, [sp, #NEXT]
    ldr     r7, [sp, #FACE]
    adds    r7, #12
    ldr     r0, [sp, #END]
    cmp     r7, r0
    beq     9b
    ldrb    r0, [r7, #3]
    ldr     r1, [sp, #KIND]
    eors    r0, r1
    lsls    r0, #29
    bne     9b
    str     r7, [sp, #FACE]
11: ldrh    r0, [r7, #6]
    ldrh    r1, [r7, #10]
    str     r0, [sp, #TOP]
    str     r1, [sp, #BOTTOM]
    subs    r1, r0
    cmp     r1, #32
    bhi     91b
    movs    r2, #PITCH
    muls    r1, r2, r1
    ldr     r2, [sp, #NEXT]
    adds    r1, r2
    ldr     r2, [sp, #LAST]
    cmp     r1, r2
    bhi     8b

    slots
    ldr     r7, [sp, #VERTICES]
    ldr     r3, =512
    adds    r3, r7
    order   w_of, r4, r5, r6        @ r8 and r9 the two sides of `is_flat`, but for the extent
    subs    r5, r4
    lsrs    r5, #9
    adds    r5, #1
    lsrs    r4, #5
    mov     r8, r5
    mov     r9, r4
    ldr     r0, [r7, r0]
    ldr     r1, [r7, r1]
    ldr     r2, [r7, r2]
    str     r0, [sp, #FIRST]
    uxth    r3, r0                  @ `Shape::new`: r4 and r5 across, and r6 and r7 down
    uxth    r4, r1
    uxth    r5, r2
    subs    r4, r3, r4              @ the second corner's are negated
    subs    r5, r3
    lsrs    r3, r0, #16
    lsrs    r6, r1, #16
    lsrs    r7, r2, #16
    subs    r6, r3, r6
    subs    r7, r3

    cmp     r0, r1                  @ `halves` turns the corners round
    bhi     21f
    cmp     r0, r2
    bls     23f
    b       22f
93: b       91b
21: cmp     r1, r2
    bhi     22f
    movs    r3, r0
    movs    r0, r1
    movs    r1, r2
    movs    r2, r3
    b       23f
22: movs    r3, r2
    movs    r2, r1
    movs    r1, r0
    movs    r0, r3
23: add     r3, sp, #CORNERS
    stm     r3!, {r0-r2}
    lsrs    r0, #16
    lsrs    r1, #16
    lsrs    r2, #16
    cmp     r1, r2
    bls     24f
    str     r2, [sp, #BEND]
    subs    r0, r1, r0
    b       25f
24: str     r1, [sp, #BEND]
    subs    r0, r2, r0

25: negs    r1, r4                  @ r0 the extent
    movs    r2, r5
    cmp     r1, r2
    ble     26f
    movs    r2, r1
    movs    r1, r5
26: asrs    r3, r1, #31
    ands    r1, r3
    asrs    r3, r2, #31
    bics    r2, r3
    subs    r2, r1
    cmp     r0, r2
    bhs     27f
    movs    r0, r2
27: lsrs    r1, r0, #9
    bne     93b
    mov     r1, r8
    muls    r1, r0, r1
    cmp     r1, r9
    bhi     93b

    lsls    r4, #6                  @ `Slopes::new`, with 64 times the area in r1
    lsls    r6, #6
    movs    r1, r5
    muls    r1, r6, r1
    movs    r2, r7
    muls    r2, r4, r2
    subs    r1, r2
    lsls    r0, #8
    cmp     r1, r0
    blt     93b
    lsls    r5, #6
    lsls    r7, #6
    add     r3, sp, #FACTORS
    stm     r3!, {r4-r7}
    lsls    r1, #7
    movs    r0, #13
    lsrs    r2, r1, #24
    bne     28f
    lsls    r1, #7
    movs    r0, #20
    lsrs    r2, r1, #24
28: ldr     r4, [sp, #TABLES]
    ldr     r3, =SHIFTS
    adds    r3, r4
    ldrb    r3, [r3, r2]
    lsrs    r1, r3
    ldr     r2, =CHORDS
    adds    r4, r2
    invert  r1, r4
    subs    r0, r3
    bpl     29f
    negs    r0, r0
    lsrs    r2, r0
    movs    r0, #0
29: mov     r8, r2                  @ r8 the inverse, and r9 the shift
    mov     r9, r0
    ldr     r0, [sp, #FIRST]
    lsls    r1, r0, #28             @ r10 and r11 to the centre
    lsrs    r1, #17
    negs    r1, r1
    mov     r10, r1
    lsrs    r1, r0, #16
    lsls    r1, #28
    lsrs    r1, #17
    negs    r1, r1
    mov     r11, r1
    uxth    r1, r0                  @ r12 the first corner's column
    lsrs    r1, #4
    mov     r12, r1
    lsrs    r0, #20
    ldr     r1, [sp, #TOP]
    subs    r1, r0
    str     r1, [sp, #FIRST]

  .set NUMBER, 0
  .rept LANES + 1
    basis   NUMBER, 0
    bl      6f
    str     r5, [sp, #ACROSS + APART * NUMBER]
    str     r1, [sp, #DOWN + APART * NUMBER]
    str     r0, [sp, #ROW + APART * NUMBER]
    .set NUMBER, NUMBER + 1
  .endr

    ldr     r7, [sp, #TOP]
    ldr     r0, [sp, #CORNERS]
    ldr     r1, [sp, #CORNERS + 8]
    lsls    r2, r7, #4
    edge    0, r8, r10
    ldr     r0, [sp, #CORNERS]
    ldr     r1, [sp, #CORNERS + 4]
    lsls    r2, r7, #4
    edge    1, r9, r11
    ldr     r6, [sp, #BEND]         @ its row, within the box
    ldr     r2, [sp, #BOTTOM]
    adds    r6, #15
    lsrs    r6, #4
    cmp     r6, r2
    bls     31f
    movs    r6, r2
31: cmp     r6, r7
    bhs     32f
    movs    r6, r7
32: str     r6, [sp, #BEND]
    ldr     r0, [sp, #ORIGIN]
    ldr     r1, [sp, #STRIDE]
  .irp row, r2, r6, r7
    muls    \row, r1, \row
    adds    \row, r0
  .endr
    str     r2, [sp, #BOTTOM]
    mov     r12, r7
    ldr     r7, [sp, #NEXT]
  .if LANES < 2
    add     r5, sp, #ACROSS
    ldm     r5!, {r0-r3}
    movs    r4, r0
    movs    r5, r1
    mov     r10, r2
    mov     r11, r3
  .endif
    cmp     r12, r6
    beq     4f

3:  ldr     r0, [sp, #STRIDE]
    mov     lr, r0
    ldr     r0, [sp, #FACE]
    ldrb    r0, [r0, #3]
    lsrs    r0, #4
    bcs     5f
    rows    0
4:  ldr     r0, [sp, #BOTTOM]
    cmp     r12, r0
    bne     41f
    b       1b
41: ldr     r2, [sp, #BEND]
    lsls    r2, #4
    ldr     r0, [sp, #CORNERS + 4]
    ldr     r1, [sp, #CORNERS + 8]
    cmp     r0, r1
    bhs     42f
    edge    1, r9, r11
    ldr     r6, [sp, #BOTTOM]
    b       3b
42: movs    r0, r1
    ldr     r1, [sp, #CORNERS + 4]
    edge    0, r8, r10
    ldr     r6, [sp, #BOTTOM]
    b       3b
5:  rows    1
    b       4b
    .ltorg

@ `Slopes::plane` of the basis in r0 to r2: r0 the value, r5 the step across and r1 the step down.
6:  uxth    r3, r1
    asrs    r1, #16
    uxth    r4, r2
    asrs    r2, #16
    ldr     r5, [sp, #FACTORS + 12]
    movs    r6, r5
    muls    r5, r1, r5
    muls    r6, r3, r6
    asrs    r6, #16
    adds    r5, r6
    ldr     r6, [sp, #FACTORS + 8]
    movs    r7, r6
    muls    r6, r2, r6
    muls    r7, r4, r7
    asrs    r7, #16
    adds    r5, r6
    adds    r5, r7
    ldr     r6, [sp, #FACTORS + 4]
    ldr     r7, [sp, #FACTORS]
    muls    r1, r6, r1
    muls    r3, r6, r3
    muls    r2, r7, r2
    muls    r4, r7, r4
    asrs    r3, #16
    asrs    r4, #16
    adds    r1, r2
    adds    r1, r3
    adds    r1, r4
    mov     r6, r8
    scale   r5, r6, r2
    negs    r6, r6
    scale   r1, r6, r2
    mov     r6, r10
    uxth    r3, r5
    asrs    r2, r5, #16
    muls    r2, r6, r2
    muls    r3, r6, r3
    asrs    r3, #16
    adds    r2, r3
    mov     r6, r11
    uxth    r3, r1
    asrs    r4, r1, #16
    muls    r4, r6, r4
    muls    r3, r6, r3
    asrs    r3, #16
    adds    r2, r3
    adds    r2, r4
    lsls    r2, #1
    mov     r3, r12
    muls    r3, r5, r3
    subs    r2, r3
    ldr     r3, [sp, #FIRST]
    muls    r3, r1, r3
    adds    r2, r3
    mov     r6, r9
    lsls    r2, r6
    lsls    r5, r6
    lsls    r1, r6
    adds    r0, r2
    bx      lr

@ `Short::new` from r0 to r1 at the sub-pixel row r2: r0 its place and r1 its slope. It overwrites r3
@ and r6, and is meaningless for an edge that ends above the row.
7:  lsrs    r3, r0, #16
    subs    r2, r3
    lsrs    r6, r1, #16
    subs    r6, r3
    lsls    r6, #2
    subs    r3, r1, r0
    lsls    r3, #22
    asrs    r3, #16
    ldr     r1, [sp, #TABLES]
    ldr     r1, [r1, r6]
    scale   r1, r3, r6
    muls    r2, r1, r2
    asrs    r2, #4
    lsls    r0, #16
    adds    r0, r2
    ldr     r2, =(1 << 20) - 64
    adds    r0, r2
    bx      lr
    forget  open, close, slots, basis, w_of, edge, rows
