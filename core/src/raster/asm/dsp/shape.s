@ What `small.s` and `plan.s` ask of a triangle. A test goes to `large` if planes will not do.

@ Leaves in r7 the extent of the corners in r4 to r6. It uses r1 and r12.
.macro extent large
    usub16  r1, r4, r5
    sel     r12, r5, r4
    sel     r7, r4, r5
    usub16  r1, r12, r6
    sel     r12, r6, r12
    usub16  r1, r7, r6
    sel     r7, r7, r6
    sub     r7, r12
    ror     r12, r7, #16
    usub16  r1, r7, r12
    sel     r7, r7, r12
    lsrs    r7, #16
    cmp     r7, #512
    bhs     \large
.endm

@ `is_flat`, from the extent in r7 and the corners' `w` in r1, r12 and r3, with r12 no more than r3.
.macro is_flat large
    cmp     r12, r1
    it      hi
    movhi   r12, r1
    cmp     r1, r3
    it      lo
    movlo   r1, r3
    sub     r1, r12
    lsrs    r1, #9
    mla     r1, r1, r7, r7
    cmp     r1, r12, lsr #5
    bhi     \large
.endm

@ The sums of `Slopes::plane`, whose factors are in r2 to r7 and r11. From the second and third values less the
@ first, in r0 and r1, it leaves the step across in r12, the step down in r0, and the start less the first in r1.
.macro slopes
    smulwt  r12, r1, r5
    smlawt  r12, r0, r6, r12
    smulwb  r1, r1, r5
    smlawb  r0, r0, r6, r1
    smulwb  r12, r12, r7
    smulwt  r0, r0, r7
    smulwt  r1, r0, r4
    smlawb  r1, r12, r4, r1
    lsls    r1, #1
    mls     r1, r12, r2, r1
    mla     r1, r0, r3, r1
    lsl     r12, r11
    lsl     r0, r11
    lsl     r1, r11
.endm
