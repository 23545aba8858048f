@ `scalar_sift`. r0 the `SiftJob`, r1 vertices.
@
@ r0 to r2 point to a triangle's `at`s   r6 and r9 the next face   r7 the wanted bits after it
@ r8 the triangle   r10 vertices   r11 minus the window's low corner   r12 its high one
@ lr the borrows of a `Pair`
@
@ A face is written as it is found, and stays if r9 moves on. A corner that needs clipping lies below
@ every window and left of every other corner, so only two paths have to look for one.
.set MARKS, 4
.set KINDS, 8
.set LATER, 12                      @ in the job
.set VISIBLE, 24
.set TILE, 32
.set WINDOW, 40

.macro x_of to, corner
    ldrh    \to, [\corner]
.endm
.macro y_of to, corner
    ldrh    \to, [\corner, #2]
.endm

@ One axis of `Rect::of_centres`, to the face. It leaves the size in r5, or passes over an empty box.
.macro centres load, offset
    order   \load, r3, r4, r5
    adds    r3, #15
    adds    r4, #15
    lsrs    r3, #4
    lsrs    r4, #4
    subs    r5, r4, r3
    beq     2b
    strh    r3, [r6, #4 + \offset]
    strh    r4, [r6, #8 + \offset]
.endm

@ Sets `value` to the job's halfword at `offset`, unless it is on the `side` of that.
.macro limit value, side, offset
    ldrh    r5, [r2, #\offset]
    cmp     \value, r5
    b\side  104f
    movs    \value, r5
104:
.endm

@ The reverse: sets the job's halfword to `value`.
.macro extend value, side, offset
    ldrh    r5, [r2, #\offset]
    cmp     \value, r5
    b\side  105f
    strh    \value, [r2, #\offset]
105:
.endm

@ Cuts the box in r0, r1, r3 and r4 to one of the job's, or goes to `71f` if nothing is left.
.macro intersect rect
    limit   r3, hs, \rect + 2
    limit   r4, ls, \rect + 6
    cmp     r3, r4
    bhs     71f
    limit   r0, hs, \rect
    limit   r1, ls, \rect + 4
    cmp     r0, r1
    bhs     71f
.endm

@ The triangle's number, from the job in r2. Eleven 32nds serve as a third.
.macro number to, spare
    mov     \to, r8
    ldr     \spare, [r2]
    subs    \to, \spare
    movs    \spare, #11
    muls    \to, \spare, \to
    lsrs    \to, #5
.endm

    enter
    mov     r10, r1
    movs    r2, #3
    lsls    r2, #8
    adds    r1, r2
    ldr     r2, [r0, #48]
    ldr     r3, [r0, #52]
    push    {r0-r3}
    ldr     r2, [r0, #WINDOW]
    negs    r2, r2
    mov     r11, r2
    ldr     r2, [r0, #WINDOW + 4]
    mov     r12, r2
    ldr     r2, =0x80008000
    mov     lr, r2
    ldm     r0!, {r2-r4}
    subs    r2, #3
    movs    r7, r3
    mov     r9, r4
    b       21f

@ It is not drawn, unless it needs clipping.
1:  ldr     r3, [r0]
    ldr     r4, [r1]
    ldr     r5, [r2]
    orrs    r3, r4
    orrs    r3, r5
    bpl     2f
11: lsls    r7, #1
    adds    r7, #1
    ldr     r2, [sp]
    number  r0, r1
    lsls    r7, r0
12: pop     {r0-r3}
    mov     r1, r9
    str     r7, [r0, #4]
    str     r1, [r0, #8]
    leave
13: bne     21f
    b       12b

14: beq     1b                      @ it runs clockwise
    movs    r3, r0
    movs    r0, r1
    movs    r1, r3
    ldr     r3, [sp, #KINDS + 4]
    b       3f

2:  mov     r2, r8
21: adds    r2, #3
    lsrs    r7, #1
    bcc     13b
    mov     r8, r2
    ldrb    r0, [r2]
    ldrb    r1, [r2, #1]
    ldrb    r2, [r2, #2]
  .irp corner, r0, r1, r2
    lsls    \corner, #26
    lsrs    \corner, #24
    add     \corner, r10
  .endr
    x_of    r3, r0
    x_of    r4, r1
    x_of    r5, r2
    subs    r4, r3
    subs    r5, r3
    y_of    r3, r0
    y_of    r6, r2
    subs    r6, r3
    muls    r4, r6, r4
    y_of    r6, r1
    subs    r6, r3
    muls    r5, r6, r5
    cmp     r4, r5
    bge     14b
    ldr     r3, [sp, #KINDS]
3:  cmp     r3, #0x80
    beq     1b
    mov     r6, r9
    strb    r3, [r6, #3]
    centres y_of, 2
    cmp     r5, #4
    bls     31f
    centres x_of, 0
    b       6f
31: centres x_of, 0
    cmp     r5, #4
    bhi     6f
    ldr     r5, =512                @ `is_tiny`
    ldr     r3, [r0, r5]
    ldr     r4, [r1, r5]
    ldr     r5, [r2, r5]
    lsrs    r6, r5, #4
    subs    r6, r5, r6
    subs    r3, r6
    subs    r4, r6
    mov     r6, r9
    orrs    r3, r4
    lsrs    r5, #2
    cmp     r3, r5
    bhs     6f
4:  ldr     r3, [r6, #4]
    ldr     r4, [r6, #8]
    add     r3, r11
    mov     r5, r12
    subs    r5, r4
    orrs    r3, r5
    mov     r5, lr
    tst     r3, r5
    bne     7f
5:  mov     r3, r10
  .irp corner, r0, r1, r2
    subs    \corner, r3
    lsrs    \corner, #2
  .endr
    strb    r1, [r6]
    strb    r0, [r6, #1]
    strb    r2, [r6, #2]
    ldr     r3, [sp, #MARKS]
    movs    r4, #0xff
    strb    r4, [r3, r0]
    strb    r4, [r3, r1]
    strb    r4, [r3, r2]
    adds    r6, #12
    mov     r9, r6
    b       2b

6:  ldrb    r3, [r6, #3]            @ large
    adds    r3, #1
    strb    r3, [r6, #3]
    b       4b

61: b       11b

@ `Sieve::divide`. The box runs across from r0 to r1 and down from r3 to r4, and r2 is the job.
7:  lsrs    r4, #16
    lsrs    r3, r4, #11
    bne     61b
    push    {r0-r2}
    ldr     r2, [sp, #12]
    ldrh    r0, [r6, #4]
    ldrh    r3, [r6, #6]
    ldrh    r1, [r6, #8]
    intersect VISIBLE
    ldrh    r5, [r2, #TILE + 6]     @ `Rect::outlasts`
    cmp     r4, r5
    bhi     72f
    ldrh    r5, [r2, #TILE + 2]
    cmp     r4, r5
    bls     71f
    ldrh    r5, [r2, #TILE + 4]
    cmp     r1, r5
    bls     73f
72: extend  r0, hs, LATER + 4
    extend  r3, hs, LATER + 6
    extend  r1, ls, LATER + 8
    extend  r4, ls, LATER + 10
    number  r6, r5
    movs    r5, #1
    lsls    r5, r6
    ldr     r6, [r2, #LATER]
    orrs    r6, r5
    str     r6, [r2, #LATER]
    mov     r6, r9
73: intersect WINDOW
    strh    r0, [r6, #4]
    strh    r3, [r6, #6]
    strh    r1, [r6, #8]
    strh    r4, [r6, #10]
    ldrb    r3, [r6, #3]            @ cut, if it is large
    lsls    r4, r3, #31
    lsrs    r4, #28
    orrs    r3, r4
    strb    r3, [r6, #3]
    pop     {r0-r2}
    b       5b
71: add     sp, #12
    b       2b
    forget  x_of, y_of, centres, limit, extend, intersect, number
