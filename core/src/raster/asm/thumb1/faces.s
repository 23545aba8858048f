@ What `dots.s` and `small.s` share. Above the kernel's own `JOB` bytes, the stack holds four times
@ the face's slots, where the depths are, and then a copy of the `FacesJob`.
.set PITCH, 16 + 8 * LANES

@ Leaves the first face in r7.
.macro open
.set SLOTS, JOB
.set VALUES, JOB + 16
.set KIND, JOB + 20
.set NEXT, JOB + 24
.set LAST, JOB + 28
.set RUNS, JOB + 32
.set FACE, JOB + 40
.set END, JOB + 44
.set VERTICES, JOB + 48
.set ORIGIN, JOB + 56
.set STRIDE, JOB + 60
.set TABLES, JOB + 64
    enter
    push    {r0, r1}
    adds    r0, #24
    ldm     r0!, {r3-r7}
    push    {r3-r7}
    subs    r0, #44
    movs    r1, #128
    lsls    r1, #1
    adds    r1, r3
    mov     r12, r4
    ldm     r0!, {r2-r7}
    push    {r2-r7}
    mov     r2, r12
    ldrb    r3, [r6, #3]
    push    {r1-r3}
    sub     sp, #JOB + 12
    movs    r7, r6
.endm

@ Returns r0, with r1 as the next run's place and r7 as the first face that is not drawn.
.macro close
    add     sp, #TABLES + 4
    pop     {r2, r3}
    str     r1, [r2]
    str     r7, [r2, #16]
    leave
.endm

@ From the face in r7 to four times its slots, in r0 to r2 and on the stack. It overwrites r3.
.macro slots
    ldrb    r0, [r7]
    ldrb    r1, [r7, #1]
    ldrb    r2, [r7, #2]
    lsls    r0, #2
    lsls    r1, #2
    lsls    r2, #2
    add     r3, sp, #SLOTS
    stm     r3!, {r0-r2}
.endm

@ The basis of depth, or of lane `number` from one, to r0 to r2. It overwrites r5 and r6. The stack
@ is `deeper` than usual.
.macro basis number, deeper
    add     r5, sp, #SLOTS + \deeper
  .if \number == 0
    ldm     r5, {r0-r2, r5}
  .else
    ldm     r5!, {r0-r2}
    ldr     r5, [r5, #4]
    .if \number > 1
    adds    r5, #4 * (\number - 1)
    .endif
    .if LANES > 1
    movs    r6, #LANES
    muls    r0, r6, r0
    muls    r1, r6, r1
    muls    r2, r6, r2
    .endif
  .endif
    ldr     r0, [r5, r0]
    ldr     r1, [r5, r1]
    ldr     r2, [r5, r2]
    subs    r1, r0
    subs    r2, r0
.endm
