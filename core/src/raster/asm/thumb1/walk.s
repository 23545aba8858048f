@ `edges::walk`, but with no fractions in the spans. r0 the corners, r1 the top row, r2 the spans,
@ r3 their end, and on the stack the `Tables`.
@
@ An edge steps a column and a remainder, which takes two short divisions to set up. The stack starts
@ with both edges, the left one first in each pair of words.
.set COLUMN, 0
.set SHORTFALL, 8                   @ the remainder, less the edge's height
.set GAIN, 16
.set STEP, 24
.set HEIGHT, 32                     @ negated
.set LOWER, 40                      @ then the middle corner, the spans' end, and the short edge
.set MIDDLE, 44
.set END, 48
.set SHORT, 52
.set BEND, 56                       @ the second half's first row
.set FRAME, 60

@ Divides `value` by r4, whose sixteen bits are it shifted by r6 and have the inverse r2. The quotient,
@ within 2^11, goes to r3 in a span's form, and `value` is left as the remainder less r4.
.macro divide value
    movs    r3, \value
    lsls    r3, r6
    asrs    r3, #11
    muls    r3, r2, r3
    asrs    r3, #19
    movs    r5, r3
    muls    r5, r4, r5
    subs    \value, r5
    bpl     103f
101:subs    r3, #1
    adds    \value, r4
    bmi     101b
    b       103f
102:adds    r3, #1
103:subs    \value, r4
    bpl     102b
    lsls    r3, #20
.endm

@ Moves an edge to the next row. r6 is one column.
.macro descend column, shortfall, gain, step, height
    add     \column, \step
    adds    \shortfall, \gain
    bmi     104f
    add     \shortfall, \height
    adds    \column, r6
104:
.endm

@ Until a half's rows: r9 the upper corner   r10 the row   r11 the next span   r12 the half's end
    enter
    sub     sp, #FRAME
    mov     r10, r1
    mov     r11, r2
    mov     r12, r3
    ldm     r0, {r0-r2}
    b       11f
1:  movs    r4, r0                  @ `halves` turns the corners round
    movs    r0, r1
    movs    r1, r2
    movs    r2, r4
11: cmp     r0, r1
    bhi     1b
    cmp     r0, r2
    bhi     1b
    mov     r6, sp                  @ r6 the short edge, and r7 the long one
    adds    r7, r6, #4
    cmp     r1, r2
    bhs     12f
    movs    r4, r1
    movs    r1, r2
    movs    r2, r4
    movs    r6, r7
    mov     r7, sp
12: add     r4, sp, #LOWER
    stm     r4!, {r1-r3, r6}
    mov     r9, r0
    bl      5f
    ldr     r1, [sp, #MIDDLE]
    lsrs    r0, r1, #16
    adds    r0, #15
    lsrs    r0, #4
    str     r0, [sp, #BEND]
    mov     r2, r10
    subs    r0, r2
    ble     2f
    lsls    r0, #3
    add     r0, r11
    cmp     r0, r12
    bhs     13f
    mov     r12, r0
13: mov     r0, r9
    b       3f

21: mov     r11, r7
    mov     r12, r6
    mov     r7, sp
    stm     r7!, {r0-r3}
    ldr     r0, [sp, #BEND]
    mov     r10, r0
2:  ldr     r0, [sp, #MIDDLE]
    ldr     r1, [sp, #LOWER]
3:  ldr     r7, [sp, #SHORT]
    bl      5f
    add     r0, sp, #STEP
    ldm     r0, {r0-r3}
    mov     r7, r11
    mov     r8, r0
    mov     r9, r1
    mov     r10, r2
    mov     r11, r3
    mov     r0, sp
    ldm     r0, {r0-r5}
    movs    r6, #1
    lsls    r6, #20
4:  stm     r7!, {r0, r1}
    descend r0, r2, r4, r8, r10
    descend r1, r3, r5, r9, r11
    cmp     r7, r12
    bne     4b
    ldr     r6, [sp, #END]
    cmp     r7, r6
    bne     21b
    add     sp, #FRAME
    leave

@ Sets up the edge at r7, from r0 to r1, for the row in r10.
5:  lsrs    r3, r0, #16
    mov     r2, r10
    lsls    r2, #4
    subs    r2, r3
    lsrs    r4, r1, #16
    subs    r4, r3                  @ r4 its height
    bne     51f
    movs    r4, #1
51: uxth    r0, r0
    uxth    r1, r1
    subs    r1, r0                  @ r1 its width
    adds    r0, #16                 @ r0 over the height is the column, rounded up
    muls    r0, r4, r0
    muls    r2, r1, r2
    adds    r0, r2
    subs    r0, #1
    lsrs    r0, #4
    movs    r6, #16
    lsls    r5, r4, #16
    lsrs    r2, r5, #24
    bne     52f
    movs    r6, #24
    lsls    r5, #8
    lsrs    r2, r5, #24
52: ldr     r3, [sp, #FRAME + 36]
    mov     r8, r3
    ldr     r3, =SHIFTS
    add     r3, r8
    ldrb    r3, [r3, r2]
    lsrs    r5, r3
    subs    r6, r3
    ldr     r3, =CHORDS
    add     r3, r8
    invert  r5, r3
    divide  r0
    str     r3, [r7, #COLUMN]
    str     r0, [r7, #SHORTFALL]
    cmp     r4, #16                 @ with less it has one row, and needs no step
    blo     53f
    divide  r1
    adds    r1, r4
    negs    r4, r4
    str     r3, [r7, #STEP]
    str     r1, [r7, #GAIN]
    str     r4, [r7, #HEIGHT]
53: bx      lr
    forget  divide, descend
