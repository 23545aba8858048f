@ `small::emit`. r0 the `FacesJob`.
@
@ The stack holds what a row adds, then the planes of depth and each lane by part, and the triangle.
.set EDGES, 0                       @ both slopes, the stride, and the index at which this half ends
.set DOWN, 16
.set ACROSS, DOWN + 4 + 4 * LANES
.set ROW, ACROSS + 4 + 4 * LANES
.set FACE, ROW + 4 + 4 * LANES      @ its word, its box, and its corners
.set SECOND, FACE + 12              @ in the corners' place: the second half's last index and first row,
.set JOB, (SECOND + 16 + 7) & ~7    @ and the right and the left corner
.set STEPS, 12 + 4 * LANES          @ where they lie in a run

@ `Slopes::plane` of the values r12, r0 and r1; lr and r8 to r10 find the first again.
.macro plane number, shift
    sub     r0, r12
    sub     r1, r12
    slopes
    str     r12, [sp, #ACROSS + 4 * (\number)]
    str     r0, [sp, #DOWN + 4 * (\number)]
    ldr     r0, [lr, r8, lsl #\shift]
    add     r0, r1
    str     r0, [sp, #ROW + 4 * (\number)]
.endm

@ `Short::new` for the sub-pixel row in r3. It overwrites r0, and is meaningless for a level edge.
.macro edge at, slope, from, to
    ssub16  r0, \to, \from
    lsl     \slope, r0, #20
    asrs    r0, #16
    it      ne
    sdivne  \slope, \slope, r0
    sub     r0, r3, \from, lsr #16
    mul     r0, \slope, r0
    asrs    r0, #4
    add     r0, r0, \from, lsl #16
    add     r0, #1 << 20
    sub     \at, r0, #64
.endm

@ Loads or stores a word for depth and one for each lane, in r2 and on.
.macro each instruction, base
  .if LANES == 1
    \instruction \base, {r2, r3}
  .elseif LANES == 2
    \instruction \base, {r2-r4}
  .else
    \instruction \base, {r2-r5}
  .endif
.endm

@ Does `action` for depth and each lane, with the registers of its temporary and its row.
.macro every action
    \action r2, r6
  .if LANES > 0
    \action r3, r7
  .endif
  .if LANES > 1
    \action r4, r12
  .endif
  .if LANES > 2
    \action r5, lr
  .endif
.endm
.macro reach step, row
    mla     \step, \step, r0, \row
.endm
.macro descend step, row
    add     \row, \step
.endm

@ The rows of one half. r8 and r9 are the edges, r10 the index, and r11 the next run's steps.
.macro rows cut
71: lsr     r0, r8, #20
  .if \cut
    lsr     r1, r9, #20
    ldrh    r2, [sp, #FACE + 4]
    ldrh    r3, [sp, #FACE + 8]
    cmp     r0, r2
    it      lo
    movlo   r0, r2
    cmp     r1, r3
    it      hi
    movhi   r1, r3
    cmp     r0, r1
    bhs     72f
  .else
    cmp     r0, r9, lsr #20
    bhs     72f
  .endif
  .if LANES < 2
    ldrd    r2, r3, [sp, #ACROSS]
  .else
    add     r2, sp, #ACROSS
    each    ldm, r2
  .endif
  .if LANES
    each    stm, r11
  .else
    str     r2, [r11]
  .endif
    every   reach
    add     r0, r10
  .if \cut
    add     r1, r10
  .else
    add     r1, r10, r9, lsr #20
  .endif
  .if LANES == 0
    stmdb   r11, {r0-r2}
  .elseif LANES == 1
    stmdb   r11, {r0-r3}
  .elseif LANES == 2
    stmdb   r11, {r0-r4}
  .else
    stmdb   r11, {r0-r5}
  .endif
    add     r11, #PITCH
72:
  .if LANES < 2
    ldm     sp, {r0-r5}
    add     r6, r4
    .if LANES
    add     r7, r5
    .endif
  .else
    add     r2, sp, #DOWN
    each    ldm, r2
    every   descend
    ldm     sp, {r0-r3}
  .endif
    add     r8, r0
    add     r9, r1
    add     r10, r2
    cmp     r10, r3
    bne     71b
.endm

    enter
    str     r10, [sp, #EDGES + 8]
1:  ldrd    r0, r1, [sp, #FACES]
    cmp     r0, r1
    beq     9f
    ldm     r0!, {r1-r3}
    ldr     r4, [sp, #KIND]
    eors    r4, r1
    tst     r4, #7 << 24
    bne     9f
    ldr     lr, [sp, #VERTICES]
    and     r8, r1, #63
    ubfx    r9, r1, #8, #6
    ubfx    r10, r1, #16, #6
    ldr     r4, [lr, r8, lsl #2]
    ldr     r5, [lr, r9, lsl #2]
    ldr     r6, [lr, r10, lsl #2]
    add     r7, sp, #FACE
    stm     r7, {r1-r6}

    extent  91f

    subs    r3, r2                  @ room for its rows: `LAST` leaves 32
    lsrs    r3, #16
    rsbs    r3, r3, #32
    bcc     91f
    ldr     r1, [sp, #LAST]
    mov     r12, #PITCH
    mla     r1, r3, r12, r1
    cmp     r11, r1
    bhi     8f

    add     lr, #512                @ the corners' `w`
    ldr     r12, [lr, r8, lsl #2]
    ldr     r1, [lr, r9, lsl #2]
    ldr     r3, [lr, r10, lsl #2]
    cmp     r12, r3
    bls     11f
    mov     r3, r12
    ldr     r12, [lr, r10, lsl #2]
11: is_flat 91f

    ssub16  r5, r4, r5              @ `Slopes::new`
    ssub16  r6, r6, r4
    smusdx  r1, r6, r5
    cmp     r1, r7, lsl #2
    blt     91f
    str     r0, [sp, #FACES]
    str     r11, [sp, #JOB]
    clz     r11, r1
    lsl     r1, r11
    lsrs    r1, #16
    mvn     r7, #3 << 30
    udiv    r7, r7, r1
    subs    r11, #16
    bmi     81f
12: sub     r7, r7, r7, lsl #16     @ r7 the inverse, and minus that above
    lsls    r5, #6
    bic     r5, #63 << 16
    lsls    r6, #6
    bic     r6, #63 << 16
    lsrs    r3, r2, #16             @ r2 and r3 to the first row
    sub     r3, r3, r4, lsr #20
    ubfx    r2, r4, #4, #12
    and     r4, #0x000f000f         @ r4 to the centre
    lsls    r4, #11
    movs    r0, #0
    ssub16  r4, r0, r4

    sub     lr, #256
    ldr     r12, [lr, r8, lsl #2]
    ldr     r0, [lr, r9, lsl #2]
    ldr     r1, [lr, r10, lsl #2]
    plane   0, 2
  .if LANES
    ldr     lr, [sp, #VALUES]
    spread
  .endif
  .set LANE, 0
  .rept LANES
    .if LANE
    add     lr, #4
    .endif
    .set LANE, LANE + 1
    corners r12, r0, r1
    .if LANES == 2
    plane   LANE, 3
    .else
    plane   LANE, 2
    .endif
  .endr

    add     r0, sp, #FACE + 4       @ `halves`: r5 the upper corner, r6 the right and r7 the left
    ldm     r0, {r1, r2, r5-r7}
    cmp     r5, r6
    bhi     21f
    cmp     r5, r7
    bls     23f
    b       22f
21: cmp     r6, r7
    bhi     22f
    mov     r0, r5
    mov     r5, r6
    mov     r6, r7
    mov     r7, r0
    b       23f
22: mov     r0, r7
    mov     r7, r6
    mov     r6, r5
    mov     r5, r0
23: lsrs    r1, #16
    lsls    r3, r1, #4
    edge    r8, r4, r5, r7
    edge    r9, r12, r5, r6
    ldrd    r0, lr, [sp, #ORIGIN]
    mla     r10, r1, lr, r0
    mov     r3, r6                  @ r3 the row of the bend, within the box
    cmp     r6, r7
    it      hi
    movhi   r3, r7
    add     r3, #15 << 16
    lsrs    r3, #20
    lsrs    r2, #16
    cmp     r3, r2
    it      hi
    movhi   r3, r2
    mla     r2, r2, lr, r0
    strd    r4, r12, [sp, #EDGES]
    cmp     r3, r1
    it      ls
    movls   r3, r1
    mla     r0, r3, lr, r0
    add     r4, sp, #SECOND
    stm     r4, {r2, r3, r6, r7}
    ldr     r11, [sp, #JOB]
    add     r11, #STEPS
  .if LANES < 2
    ldrd    r6, r7, [sp, #ROW]
  .else
    add     r4, sp, #ROW
    ldm     r4, {r6, r7, r12, lr}
  .endif
    bls     4f

3:  str     r0, [sp, #EDGES + 12]
    ldr     r0, [sp, #FACE]
    lsls    r0, #5
    bcs     6f
    rows    0
4:  add     r2, sp, #SECOND
    ldm     r2, {r2-r5}
    cmp     r10, r2
    beq     5f
    lsls    r3, #4
    cmp     r4, r5
    bhs     41f
    edge    r9, r1, r4, r5
    str     r1, [sp, #EDGES + 4]
    mov     r0, r2
    b       3b
41: edge    r8, r1, r5, r4
    str     r1, [sp, #EDGES]
    mov     r0, r2
    b       3b
5:  sub     r11, #STEPS
    b       1b
6:  rows    1
    b       4b

8:  flush
    b       1b
81: rsb     r11, r11, #0
    asr     r7, r11
    mov     r11, #0
    b       12b
9:  movs    r0, #0
    b       92f
91: movs    r0, #1
92: ldr     r1, [sp, #FACES]
    leave
    forget
.purgem extent
.purgem is_flat
.purgem slopes
.purgem plane
.purgem edge
.purgem each
.purgem every
.purgem reach
.purgem descend
.purgem rows
