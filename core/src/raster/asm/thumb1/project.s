@ `Plain::project` for each needed point, last to first. r0 vertices, r1 points, r2 their number,
@ r3 the `Plain`, and on the stack `BYTE_ZEROS`.
@
@ The stack is laid out in the order of use, with each factor split into halves, and r7 runs along it.
@ r8 x   r9 y   r10 the slot   r11 z   r12 the `Plain`
.if WIDE
.set FRAME, 4 * (5 + 36 + 11)
.else
.set FRAME, 4 * (5 + 21 + 11)
.endif

@ Applies the next row to the narrow point in r0 to r2, into r3.
.macro transform
    ldm     r7!, {r3-r6}
    muls    r3, r0, r3
    muls    r4, r0, r4
    muls    r5, r1, r5
    muls    r6, r1, r6
    asrs    r4, #16
    asrs    r6, #16
    adds    r3, r4
    adds    r3, r5
    adds    r3, r6
    ldm     r7!, {r4-r6}
    muls    r4, r2, r4
    muls    r5, r2, r5
    asrs    r5, #16
    adds    r3, r4
    adds    r3, r5
    adds    r3, r6
.endm

@ Adds `mul_high` of the next factor and the halves in r0 and r1.
.macro accumulate sum
    ldm     r7!, {r2-r5}
    muls    r2, r0, r2
    muls    r3, r0, r3
    muls    r4, r1, r4
    muls    r5, r1, r5
    lsrs    r5, #16
    adds    r4, r5
    uxth    r5, r4
    adds    r3, r5
    asrs    r4, #16
    asrs    r3, #16
    adds    r2, r3
    adds    r2, r4
    add     \sum, r2
.endm

    enter
    mov     r12, r3
    mov     r10, r2
    ldr     r2, [r3, #60]           @ the middle's y, and where `at`, depth and `w` go
    movs    r7, #128
    lsls    r7, #1
    movs    r4, r0
    adds    r5, r4, r7
    adds    r6, r5, r7
    adds    r0, r6, r7              @ the marks
    push    {r2, r4-r6}
    ldr     r4, [r3, #64]           @ depth's scale, shift and offset, and the middle's x
    ldr     r5, [r3, #68]
    ldr     r6, [r3, #72]
    ldr     r2, [r3, #48]
    lsls    r7, #2
    subs    r2, r7
    ldr     r7, [r3, #56]
    push    {r4-r7}
    movs    r6, r2                  @ `tests`, the zeros, and the reciprocals counted from 256
    ldr     r5, [sp, #36 + 32]
    ldr     r4, [r3, #52]
    push    {r4-r6}
  .if WIDE
    movs    r2, #8
1:
    .irp row, 0, 32, 16
    adds    r6, r3, r2
    ldr     r6, [r6, #\row]
    asrs    r4, r6, #16
    uxth    r5, r6
    push    {r4, r5}
    push    {r4, r5}
    .endr
    subs    r2, #4
    bpl     1b
    movs    r4, r0
    movs    r0, r1
    ldr     r1, [r3, #28]
    ldr     r2, [r3, #44]
    ldr     r3, [r3, #12]
  .else
    .irp row, 0, 32, 16
    ldr     r2, [r3, #\row + 8]
    ldr     r7, [r3, #\row + 12]
    asrs    r5, r2, #16
    uxth    r6, r2
    push    {r5-r7}
    ldr     r5, [r3, #\row]
    ldr     r7, [r3, #\row + 4]
    asrs    r4, r5, #16
    uxth    r5, r5
    asrs    r6, r7, #16
    uxth    r7, r7
    push    {r4-r7}
    .endr
    movs    r4, r0
    movs    r0, r1
    adds    r1, #2
    adds    r2, r0, #4
    movs    r3, #6
  .endif
    push    {r0-r4}
    mov     r6, r10
    b       2f

9:  add     sp, #FRAME
    leave

2:  mov     r7, sp
    ldm     r7!, {r0-r4}
21: subs    r6, #1
    bmi     9b
    ldrb    r5, [r4, r6]
    cmp     r5, #0
    beq     21b
    mov     r10, r6
  .if WIDE
    mov     r8, r1
    mov     r9, r2
    mov     r11, r3
    movs    r1, #12
    muls    r6, r1, r6
    adds    r6, r0
    adds    r1, r6
    mov     lr, r1
22: ldm     r6!, {r1}
    asrs    r0, r1, #16
    uxth    r1, r1
    accumulate r8
    accumulate r9
    accumulate r11
    cmp     r6, lr
    bne     22b
    mov     r3, r11
  .else
    muls    r3, r6, r3
    ldrsh   r0, [r0, r3]
    ldrsh   r1, [r1, r3]
    ldrsh   r2, [r2, r3]
    transform
    mov     r8, r3
    transform
    mov     r9, r3
    transform
    mov     r11, r3
  .endif
    ldm     r7!, {r0, r1, r4}
    cmp     r0, #0
    bne     5f
3:  lsls    r3, #1
    lsrs    r0, r3, #24
    beq     7f
    ldrb    r2, [r1, r0]            @ r2 the zeros
    lsls    r3, r2
4:  lsrs    r0, r3, #23             @ `Reciprocal::of_normal`
    lsls    r0, #2
    adds    r0, r4
    ldm     r0, {r0, r1}
    subs    r1, r0, r1
    asrs    r1, #6
    lsls    r3, #9
    lsrs    r3, #18
    muls    r1, r3, r1
    asrs    r1, #8
    subs    r0, r1
    asrs    r1, r0, #16             @ r1 its upper half
    uxth    r0, r0
    ldm     r7!, {r3-r6}            @ r0 depth
    muls    r0, r3, r0
    muls    r3, r1, r3
    asrs    r0, #16
    adds    r0, r3
    lsls    r0, #2
    subs    r4, r2
    lsrs    r0, r4
    adds    r0, r5
    mov     r3, r8                  @ r3 `at`
    lsls    r3, r2
    scale   r3, r1, r4
    adds    r3, r6
    asrs    r3, #15
    mov     r4, r9
    lsls    r4, r2
    scale   r4, r1, r2
    ldm     r7, {r1, r2, r5, r7}
    adds    r4, r1
    lsrs    r4, #15
    lsls    r4, #16
    orrs    r3, r4
    mov     r6, r10
    lsls    r1, r6, #2
    mov     r4, r11
    str     r3, [r2, r1]
    str     r0, [r5, r1]
    str     r4, [r7, r1]
    b       2b

5:  mov     r0, r12                 @ `Plain::holds`
    ldr     r2, [r0, #76]
    cmp     r3, r2
    blt     6f
    ldr     r2, [r0, #80]
    cmp     r3, r2
    bgt     6f
    asrs    r0, r3, #8
    subs    r0, r3, r0
    lsls    r2, r0, #1
    mov     r5, r8
    adds    r5, r0
    cmp     r5, r2
    bhi     6f
    add     r0, r9
    cmp     r0, r2
    bls     3b
6:  mov     r6, r10
    lsls    r1, r6, #2
    ldr     r2, [sp, #FRAME - 12]
    movs    r3, #1
    lsls    r3, #31
    str     r3, [r2, r1]
    b       2b

@ It is very near, for the size of its mesh.
7:  movs    r2, #7
    lsls    r3, #7
    beq     6b
71: adds    r2, #1
    lsls    r3, #1
    bpl     71b
    b       4b
    forget  transform, accumulate
