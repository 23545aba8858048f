@ `large::scalar_rim` for four samples and a mild triangle. r0 the `RimJob`, of which the stack gets a copy.
@
@ r8 the column   r9 the row   r10 the next run   r11 the row's slices   r12 where this stretch ends
@ lr the cover
.set SHARES, 28                     @ their steps. The planes come before
.set NEARNESS, 44
.set EACH, 52
.set SIGNS, 56
.set NEXT, 60
.set LAST, 64
.set RUNS, 68
.set SPANS, 76                      @ the whole pixels' and the touched ones', and the number of rows

@ Draws the columns from r8 up to r12.
.macro stretch
    cmp     r8, r12
    bge     5f
3:  ldm     r11, {r0-r3}
    orr     r4, r8, r8, lsl #16
    ldr     r5, [sp, #SIGNS]
    add     r4, r5, r4, lsl #4
  .irp slice, r0, r1, r2, r3
    subs    \slice, r4, \slice
    and     \slice, #0x80008000
  .endr
    orr     r2, r2, r0, lsr #3
    orr     r2, r2, r1, lsr #2
    orr     r2, r2, r3, lsr #1
    eor     r2, r2, r2, lsl #16
    lsrs    r1, r2, #28
    beq     4f
    bfi     lr, r1, #4, #4
    ldm     sp, {r0, r2-r7}
    mla     r0, r9, r3, r0
    add     r0, r8
    mla     r2, r8, r4, r2
    mla     r2, r9, r5, r2
    stm     r10!, {r0-r2}
    ldrsh   r0, [lr, #12]
    ldrsh   r1, [lr, #14]
    add     r0, r0, r8, lsl #4
    add     r1, r1, r9, lsl #4
    add     r2, sp, #SHARES
    ldm     r2, {r2-r5}
    mla     r6, r2, r0, r6
    mla     r7, r3, r0, r7
    mla     r6, r4, r1, r6
    mla     r7, r5, r1, r7
    pkhtb   r7, r7, r6, asr #16     @ `Quick::new`
    ldrd    r0, r1, [sp, #NEARNESS]
    smlad   r0, r7, r0, r1
    clz     r1, r0
    lsls    r0, r1
    lsrs    r0, #16
    mvn     r6, #3 << 30
    udiv    r6, r6, r0
    adds    r1, #3
    lsls    r6, r1
    ldr     r5, [sp, #EACH]
  .set LANE, 1
  .rept LANES
    ldm     r5!, {r0-r4}
    smuad   r1, r7, r1
    smmul   r1, r1, r6
    mla     r0, r1, r3, r0
    .if LANE < LANES
    str     r0, [r10], #4
    .else
    str     r0, [r10], #8 + 4 * LANES
    .endif
    .set LANE, LANE + 1
  .endr
    ldr     r0, [sp, #LAST]
    cmp     r10, r0
    bls     4f
    ldrd    r0, r2, [sp, #RUNS]
    mov     r1, r10
    mov     r4, r12
    mov     r5, lr
    blx     r2
    mov     r10, r0
    mov     r12, r4
    mov     lr, r5
4:  add     r8, #1
    cmp     r8, r12
    blt     3b
5:
.endm

    push    {r3-r11, lr}
    add     r1, r0, #48
    ldm     r1, {r1-r12}
    push    {r1-r12}
    mov     lr, r11
    ldm     r0, {r0-r11}
    push    {r0-r11}
    mov     r11, r12
    ldr     r10, [sp, #NEXT]
    mov     r9, #0
1:  ldrd    r0, r1, [sp, #SPANS]
    ldr     r0, [r0, r9, lsl #3]
    add     r1, r1, r9, lsl #3
    ldrd    r8, r12, [r1]
    cmp     r12, r0, lsr #20
    it      gt
    lsrgt   r12, r0, #20
    stretch
    ldrd    r0, r1, [sp, #SPANS]
    lsl     r2, r9, #3
    adds    r2, #4
    ldr     r0, [r0, r2]
    ldr     r12, [r1, r2]
    cmp     r8, r0, lsr #20
    it      lt
    lsrlt   r8, r0, #20
    stretch
    add     r11, #16
    add     r9, #1
    ldr     r0, [sp, #SPANS + 8]
    cmp     r9, r0
    bne     1b
    mov     r0, r10
    add     sp, #100
    pop     {r4-r11, pc}
.purgem stretch
