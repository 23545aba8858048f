# Takes each face to `dots.s` or `small.s`, for as long as it is of the first one's side. a0 the
# `FacesJob`, a1 the `Tables`. Gives whether it stopped at a face that is too large or too deep.
#
# s2 the face   a5 to a7 its corners' `at`   s6 to s11 their x and y   t4 twice its area
# t0 and t1 from the second corner to the first   t2 and t3 from the first to the third
.set PITCH, 16 + 8 * LANES
.set JOB, 8
.set END, 12
.set VERTICES, 16
.set VALUES, 20                     # less `LANES` times the vertices
.set ORIGIN, 24
.set STRIDE, 28
.set SIDE, 32
.set TABLES, 36
.set SPARE, 40

# Turns the corners' `at` into their values' places. It overwrites a4 and ra.
.macro find_values
    lw      a4, VALUES(sp)
  .if LANES == 3
    li      ra, 3
  .endif
  .irp at, a5, a6, a7
    .if LANES == 2
    slli    \at, \at, 1
    .elseif LANES == 3
    mul     \at, \at, ra
    .endif
    add     \at, \at, a4
  .endr
.endm

# The first corner's word at `place`, and the other two's differences from it.
.macro basis place, first, second, third
    lw      \first, \place(a5)
    lw      \second, \place(a6)
    lw      \third, \place(a7)
    sub     \second, \second, \first
    sub     \third, \third, \first
.endm

# Loads the next face. It leaves its kind in ra, and that of a tiny face of this side in a0.
.macro next_face
    addi    s2, s2, 12
    lw      a0, END(sp)
    beq     s2, a0, 9f
    lw      ra, 0(s2)
    lw      a0, VERTICES(sp)
    slli    a5, ra, 2
    srli    a6, ra, 6
    srli    a7, ra, 14
  .irp at, a5, a6, a7
    andi    \at, \at, 4 * 63
    add     \at, \at, a0
  .endr
    lhu     s6, 0(a5)
    lhu     s7, 2(a5)
    lhu     s8, 0(a6)
    lhu     s9, 2(a6)
    lhu     s10, 0(a7)
    lhu     s11, 2(a7)
    sub     t0, s6, s8
    sub     t1, s7, s9
    sub     t2, s10, s6
    sub     t3, s11, s7
    mul     t4, t1, t2
    mul     a0, t0, t3
    sub     t4, t4, a0
    lw      a0, SIDE(sp)
    srli    ra, ra, 24
.endm

  .if LANES < 2
    enter   SPARE + 8
  .else
    enter   SPARE + 24
  .endif
    open    a0
    sw      a0, JOB(sp)
    sw      a1, TABLES(sp)
    lw      s2, 16(a0)
    lw      a1, 20(a0)
    lw      a2, 24(a0)
    lw      a3, 28(a0)
    lw      a4, 32(a0)
    lw      a5, 36(a0)
  .rept LANES
    sub     a3, a3, a2
  .endr
    sw      a1, END(sp)
    sw      a2, VERTICES(sp)
    sw      a3, VALUES(sp)
    sw      a4, ORIGIN(sp)
    sw      a5, STRIDE(sp)
    lbu     a0, 3(s2)
    andi    a0, a0, BACK
    sw      a0, SIDE(sp)
    addi    s2, s2, -12
    j       1f

    dots
1:  next_face
    beq     ra, a0, 10b
    xor     ra, ra, a0
    andi    ra, ra, BACK | CLIP
    bnez    ra, 9f
    small

90: flusher ra
9:  li      a0, 0
    j       92f
91: li      a0, 1
92: lw      a1, JOB(sp)
    sw      s0, 0(a1)
    sw      s2, 16(a1)
    leave
.irp name, find_values, basis, next_face, dots, mix, small, range, spread, plane, turn, upper, edge, reach, rows
.purgem \name
.endr
