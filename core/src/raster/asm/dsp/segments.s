@ `segments::emit`. r0 the `SegmentsJob`, of which the stack gets a copy. Gives the next run's place.
@
@ r6 the segment's first column   r7 the next run   r8 to r10 the lanes' values there
.set ROW, 24 + 12 * LANES           @ the index and depth, depth's step, the length, the table
.set OUTLET, ROW + 20
.set DOWNS, OUTLET + 16
.set SPANS, DOWNS + 16
.set COLUMNS, SPANS + 8
.set DRIFT, COLUMNS + 8
.set SPAN, DRIFT + 8                @ the span's last column, where it stops, the lesser of those,
.set FRAME, ((SPAN + 16 + 7) & ~7) + 4  @ and how many columns of the segment lie in another tile

@ `Perspective::locate` at column `x`: r0 the shares and r1 the nearness. It leaves lr at the lanes.
.macro locate x
    mov     lr, sp
    ldm     lr!, {r0-r5}
    mla     r0, r2, \x, r0
    mla     r1, r3, \x, r1
    pkhtb   r0, r1, r0, asr #16
    smlad   r1, r0, r4, r5
.endm

@ `Perspective::sample` at r6, with the inverse shifted into r1.
.macro sample
    locate  r6
    clz     r2, r1
    lsls    r1, r2
    lsrs    r1, #16
    orr     r1, #1 << 15
    mvn     r3, #3 << 30
    udiv    r1, r3, r1
    adds    r2, #3
    lsls    r1, r2
.endm

@ `Sample::value` of the next lane.
.macro value to
    ldm     lr!, {r2-r4}
    smuad   r2, r0, r2
    smmul   r2, r2, r1
    mla     \to, r2, r3, r4
.endm

@ Stores the next lane's step: r11 is the columns, and r12 one over them.
.macro step from
    value   r2
    sub     r3, r2, \from
    mov     \from, r2
    add     r3, r11, r3, lsl #1
    smmul   r3, r3, r12
    str     r3, [r7], #4
.endm

.macro every action
  .if LANES > 0
    \action r8
  .endif
  .if LANES > 1
    \action r9
  .endif
  .if LANES > 2
    \action r10
  .endif
.endm

    push    {r4-r11, lr}
    sub     sp, #FRAME
    mov     r1, sp
  .rept (SPAN + 39) / 40 - 1
    ldm     r0!, {r2-r11}
    stm     r1!, {r2-r11}
  .endr
    subs    r0, #40 * ((SPAN + 39) / 40) - SPAN
    subs    r1, #40 * ((SPAN + 39) / 40) - SPAN
    ldm     r0, {r2-r11}
    stm     r1, {r2-r11}
    ldr     r7, [sp, #OUTLET]
    ldr     r0, [sp, #SPANS]

1:  ldm     r0!, {r1, r2}
    str     r0, [sp, #SPANS]
    lsrs    r6, r1, #20
    lsr     r9, r2, #20
    ldrd    r11, r12, [sp, #COLUMNS]
    sub     r8, r9, #1
    mov     r10, r8
    cmp     r9, r12
    bgt     5f
11: cmp     r6, r9
    bge     4f
    subs    r11, r6
    bgt     51f
    mov     r11, #0
12: add     r0, sp, #SPAN
    stm     r0, {r8-r11}
    ldr     r12, [sp, #DRIFT]
    cmp     r12, #0
    bne     6f
13: cmp     r11, #0
    bne     7f
14: sample
    every   value

2:  ldr     r0, [sp, #OUTLET + 4]
    cmp     r7, r0
    bhi     8f
    add     lr, sp, #ROW
    ldm     lr, {r0, r2-r4, r12}
    add     r4, r6                  @ r4 the next node, and r1 the run's end
    ldrd    r1, r5, [sp, #SPAN + 4]
    cmp     r4, r5
    blt     22f
    ldr     r5, [sp, #SPAN]
    cmp     r4, r5
    it      gt
    movgt   r4, r5
21: mla     r2, r3, r6, r2
    add     r1, r0
    add     r0, r6
  .if LANES < 2
    stm     r7!, {r0-r2, r8}
  .elseif LANES == 2
    stm     r7!, {r0-r2, r8, r9}
  .else
    stm     r7!, {r0-r2, r8-r10}
  .endif
    str     r3, [r7], #4
    sub     r11, r4, r6
    ldr     r12, [r12, r11, lsl #2]
    mov     r6, r4
    sample
    every   step
    ldrd    r0, r1, [sp, #SPAN + 8]
    cbnz    r1, 31f
3:  cmp     r6, r0
    blt     2b

4:  add     r0, sp, #DOWNS
    ldm     r0, {r2-r6, r8}
    ldrd    r0, r1, [sp]
    add     r0, r2
    add     r1, r3
    strd    r0, r1, [sp]
    ldrd    r0, r1, [sp, #ROW]
    add     r0, r4
    add     r1, r5
    strd    r0, r1, [sp, #ROW]
    mov     r0, r6
    cmp     r6, r8
    bne     1b
    mov     r0, r7
    add     sp, #FRAME
    pop     {r4-r11, pc}

22: mov     r1, r4
    b       21b

@ The last run starts r1 columns before the tile.
31: sub     r5, r7, #16 + 8 * LANES
    ldr     r2, [r5]
    add     r2, r1
    str     r2, [r5]
  .set LANE, 0
  .rept LANES + 1
    ldr     r2, [r5, #8 + 4 * LANE]
    ldr     r3, [r5, #12 + 4 * (LANES + LANE)]
    mla     r2, r3, r1, r2
    str     r2, [r5, #8 + 4 * LANE]
    .set LANE, LANE + 1
  .endr
    movs    r1, #0
    str     r1, [sp, #SPAN + 12]
    b       3b

@ The span goes on past the tile.
5:  mov     r9, r12
    mov     r10, r12
    b       11b
@ It starts r11 columns before it.
51: add     r0, r6, r11
    cmp     r0, r9
    blt     12b
    b       4b

@ `Survey::fit`: the most columns whose square times the drift in r12 is within the nearness.
6:  ldr     r0, [sp, #DRIFT + 4]
    cmp     r0, #0
    it      ne
    movne   r8, r6
    locate  r8
    lsrs    r1, #10
    udiv    r1, r1, r12
    usat    r1, #12, r1
    ldr     r0, [sp, #ROW + 12]
61: adds    r0, #1
    mul     r2, r0, r0
    cmp     r2, r1
    bls     61b
62: subs    r0, #1
    mul     r2, r0, r0
    cmp     r2, r1
    bhi     62b
    cmp     r0, #0
    it      eq
    moveq   r0, #1
    str     r0, [sp, #ROW + 12]
    b       13b

@ Passes over the segments that end before the tile.
7:  ldr     r0, [sp, #ROW + 12]
    ldr     r1, [sp, #SPAN]
71: adds    r2, r6, r0
    cmp     r2, r1
    bge     72f
    cmp     r11, r0
    blt     72f
    mov     r6, r2
    sub     r11, r0
    b       71b
72: str     r11, [sp, #SPAN + 12]
    b       14b

8:  ldrd    r0, r2, [sp, #OUTLET + 8]
    mov     r1, r7
    blx     r2
    mov     r7, r0
    b       2b
.purgem locate
.purgem sample
.purgem value
.purgem step
.purgem every
