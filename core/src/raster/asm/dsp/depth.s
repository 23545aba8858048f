@ `level::emit_depth`. r0 the `DepthJob`. Gives the next run's place.
@
@ r1 the next run   lr the last place for one   r4, r5 the index and depth at column zero
@ r6 the next span   r7 how many are left   r8 depth's step across   r9, r10 the steps down
@ r12 the first column   r11 the one after the last
    push    {r0, r4-r11, lr}
    ldm     r0!, {r1-r3, lr}
    mov     lr, r2
    ldm     r0, {r4-r12}
    cbz     r7, 3f
1:  ldm     r6!, {r0, r2}
    lsrs    r0, #20
    lsrs    r2, #20
    cmp     r0, r12
    it      lt
    movlt   r0, r12
    cmp     r2, r11
    it      gt
    movgt   r2, r11
    cmp     r0, r2
    bge     2f
    cmp     r1, lr
    bhi     8f
    mla     r3, r8, r0, r5
    add     r0, r4
    add     r2, r4
    stm     r1!, {r0, r2, r3, r8}
2:  add     r4, r9
    add     r5, r10
    subs    r7, #1
    bne     1b
3:  mov     r0, r1
    pop     {r1, r4-r11, pc}

8:  ldr     r0, [sp]
    push    {r12, lr}
    ldrd    r0, r2, [r0, #8]
    blx     r2
    pop     {r12, lr}
    mov     r1, r0
    subs    r6, #8
    b       1b
