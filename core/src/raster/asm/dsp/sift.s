@ `scalar_sift`. r0 the `SiftJob`, of which the stack gets a copy; r1 vertices. Samples lie
@ within `REACH` of their pixels' centres.
@
@ r8 the triangle   r9 the wanted bits after it   r10 the next face   r11 0x0fff0fff   lr vertices
@ r0 a face's word   r5, r6, r7 its slots
.set LATER, 0
.set WINDOW, 12
.set VISIBLE, 20
.set TILE, 28
.set KINDS, 36
    push    {r0, r4-r11, lr}
    mov     lr, r1
    ldm     r0!, {r8-r10}
    ldr     r1, [r0, #40]
    push    {r1}
    ldm     r0, {r0-r7, r11, r12}
    push    {r0-r7, r11, r12}
    mvn     r11, #0xf000f000
    sub     r8, #3
    b       2f

1:  beq     8f
    add     r8, #3
2:  lsrs    r9, #1
    bcc     1b
    ldrh    r0, [r8, #3]!
    ldrb    r7, [r8, #2]
    and     r5, r0, #63
    ubfx    r6, r0, #8, #6
    and     r7, #63
    ldr     r1, [lr, r5, lsl #2]
    ldr     r2, [lr, r6, lsl #2]
    ldr     r3, [lr, r7, lsl #2]
    orr     r4, r1, r2
    orrs    r4, r3
    bmi     7f
    ssub16  r4, r2, r1
    ssub16  r12, r3, r1
    smusdx  r4, r4, r12
    cmp     r4, #0
    bge     4f
    rev16   r0, r0
    ldr     r4, [sp, #KINDS]
    orrs    r0, r4
    bmi     2b
3:  usub16  r4, r1, r2              @ its box, from r1 to r2
    sel     r12, r1, r2
    sel     r1, r2, r1
    usub16  r4, r1, r3
    sel     r1, r3, r1
    usub16  r4, r12, r3
    sel     r2, r12, r3
    add     r1, #(15 - REACH) * 0x00010001
    add     r2, #(15 + REACH) * 0x00010001
    and     r1, r11, r1, lsr #4
    and     r2, r11, r2, lsr #4
    subs    r3, r2, r1
    sub     r3, #0x00010001
  .if REACH
    tst     r3, #0x80008000
    bne     2b
  .else
    bics    r3, #0x00030003
    bne     5f
    add     r12, lr, #512           @ `is_tiny`
    ldr     r3, [r12, r7, lsl #2]
    ldr     r4, [r12, r5, lsl #2]
    ldr     r12, [r12, r6, lsl #2]
    sub     r4, r3
    sub     r12, r3
    add     r4, r4, r3, lsr #4
    add     r12, r12, r3, lsr #4
    orr     r4, r12
    cmp     r4, r3, lsr #2
    bhs     51f
  .endif
31: ldrd    r3, r4, [sp, #WINDOW]
    subs    r3, r1, r3
    subs    r4, r2
    orrs    r3, r4
    tst     r3, #0x80008000
    bne     6f
32: orr     r0, r0, r7, lsl #16
    stm     r10!, {r0-r2}
    add     r3, lr, #768
    strb    r11, [r3, r5]
    strb    r11, [r3, r6]
    strb    r11, [r3, r7]
    b       2b

4:  beq     2b
    ldr     r4, [sp, #KINDS + 4]
    orrs    r0, r4
    bmi     2b
    b       3b

5:  tst     r3, #0x80008000
    bne     2b
51: orr     r0, #1 << 24            @ large
    b       31b

@ `Sieve::divide`. The part that is visible runs from r3 to r4.
6:  ldrd    r3, r4, [sp, #VISIBLE]
    usub16  r12, r1, r3
    sel     r3, r1, r3
    usub16  r12, r2, r4
    sel     r4, r4, r2
    sub     r12, r4, r3
    sub     r12, #0x00010001
    tst     r12, #0x80008000
    bne     2b
    ldrd    r1, r2, [sp, #TILE]
    ssub16  r12, r2, r4             @ `Rect::outlasts`
    lsls    r12, #1
    bcs     61f
    lsls    r12, #16
    bcc     62f
    lsr     r12, r1, #16
    cmp     r12, r4, lsr #16
    bhs     62f
61: ldrd    r1, r2, [sp, #LATER + 4]
    usub16  r12, r1, r3
    sel     r1, r3, r1
    usub16  r12, r2, r4
    sel     r2, r2, r4
    clz     r12, r9                 @ 32 for the last that is wanted
    strd    r1, r2, [sp, #LATER + 4]
    mov     r1, #1 << 31
    rsb     r12, r12, #32
    lsr     r1, r12
    ldr     r2, [sp, #LATER]
    orrs    r1, r2
    str     r1, [sp, #LATER]
62: ldrd    r1, r2, [sp, #WINDOW]
    usub16  r12, r3, r1
    sel     r1, r3, r1
    usub16  r12, r4, r2
    sel     r2, r2, r4
    subs    r3, r2, r1
    sub     r3, #0x00010001
    tst     r3, #0x80008000
    bne     2b
    and     r3, r0, #1 << 24
    orr     r0, r0, r3, lsl #3      @ cut, if it is large
    b       32b

7:  lsl     r9, #1
    orr     r9, #1
8:  pop     {r1-r3}
    add     sp, #32
    pop     {r0}
    stm     r0!, {r8-r10}
    stm     r0, {r1-r3}
    pop     {r4-r11, pc}
