@ What `dots.s` and `small.s` share. Above the kernel's own `JOB` bytes, the stack holds a copy of the
@ `FacesJob`, and the first face's word.
.set PITCH, 16 + 8 * LANES

.macro enter
.set LAST, JOB + 4
.set RUNS, JOB + 8
.set FACES, JOB + 16
.set VERTICES, JOB + 24
.set VALUES, JOB + 28
.set ORIGIN, JOB + 32
.set KIND, JOB + 40
    push    {r0, r4-r11, lr}
    ldm     r0, {r1-r10}
    ldr     r11, [r5]
    push    {r1-r12}
    sub     sp, #JOB
    mov     r11, r1                 @ the next run, throughout
.endm

@ Leaves with r0 as the answer, and r1 as the first face that is not drawn.
.macro leave
    add     sp, #JOB + 48
    pop     {r2}
    str     r11, [r2]
    str     r1, [r2, #16]
    pop     {r4-r11, pc}
.endm

.macro flush
    ldrd    r0, r2, [sp, #RUNS]
    mov     r1, r11
    blx     r2
    mov     r11, r0
.endm

@ Loads one lane of the slots r8 to r10, which `spread` has made ready, from lr.
.macro corners first, second, third
  .if LANES == 2
    ldr     \first, [lr, r8, lsl #3]
    ldr     \second, [lr, r9, lsl #3]
    ldr     \third, [lr, r10, lsl #3]
  .else
    ldr     \first, [lr, r8, lsl #2]
    ldr     \second, [lr, r9, lsl #2]
    ldr     \third, [lr, r10, lsl #2]
  .endif
.endm

.macro spread
  .if LANES == 3
    add     r8, r8, r8, lsl #1
    add     r9, r9, r9, lsl #1
    add     r10, r10, r10, lsl #1
  .endif
.endm

.macro forget
.purgem enter
.purgem leave
.purgem flush
.purgem corners
.purgem spread
.purgem forget
.endm
