# `small::emit`, for the face that `faces.s` has loaded.
#
# A plane is three registers: its row, its step across and its step down. Depth has s3 to s5, the last
# lane a5 to a7, and any others s6 to s11.

.macro range least, most, to, then
    sub     \to, \most, \least
    j       \then
.endm

# The same, and what `is_flat` allows in ra.
.macro spread least, most, to, then
    srli    ra, \least, 5
    range   \least, \most, \to, \then
.endm

# `Slopes::plane`, with each short factor in the upper half of its register: t0 to t3 the sides,
# t4 and t6 the inverse and minus that, a0 and a1 to the centre. a2 and a3 lead to the row, and t5 shifts.
.macro plane place, row, dx, dy
    basis   \place, \row, a4, ra
    mulh    \dx, a4, t3
    mulh    \dy, ra, t1
    add     \dx, \dx, \dy
    mulh    a4, a4, t2
    mulh    ra, ra, t0
    add     \dy, a4, ra
    mulh    \dx, \dx, t4
    mulh    \dy, \dy, t6
    mulh    a4, \dx, a0
    mulh    ra, \dy, a1
    add     a4, a4, ra
    slli    a4, a4, 1
    mul     ra, \dx, a2
    sub     a4, a4, ra
    mul     ra, \dy, a3
    add     a4, a4, ra
    sll     a4, a4, t5
    add     \row, \row, a4
    sll     \dx, \dx, t5
    sll     \dy, \dy, t5
.endm

# From the upper corner: a0 and a1 to the right one, a2 and a3 to the left, and ra to the row in t6.
.macro turn x, y, right_x, right_y, left_x, left_y
    sub     a0, \right_x, \x
    sub     a1, \right_y, \y
    sub     a2, \left_x, \x
    sub     a3, \left_y, \y
    sub     ra, t6, \y
    addi    a4, \x, 16
.endm

# Turns the corners so that the upper one is first.
.macro upper ax, ay, bx, by, cx, cy
    bltu    \by, \ay, 41f
    bltu    \cy, \ay, 42f
    turn    \ax, \ay, \bx, \by, \cx, \cy
    j       43f
41: bltu    \cy, \by, 42f
    turn    \bx, \by, \cx, \cy, \ax, \ay
    j       43f
42: turn    \cx, \cy, \ax, \ay, \bx, \by
43:
.endm

# `Short::new`, from the x in a4 and with the lead in ra. It is meaningless for a level edge.
.macro edge at, slope, across, down
    slli    \slope, \across, 20
    div     \slope, \slope, \down
    mul     \at, \slope, ra
    srai    \at, \at, 4
    add     \at, \at, a4
.endm

# Stores a plane's value at the column in a4, and its step.
.macro reach number, row, dx
    mul     t4, \dx, a4
    add     t4, t4, \row
    sw      t4, 8 + 4 * (\number)(s0)
    sw      \dx, 12 + 4 * (LANES + \number)(s0)
.endm

# The rows of one half. t0 and t1 the left edge and its slope, t2 and t3 the right, t5 the stride,
# a0 the index and a1 its end.
.macro rows cut
71: srli    a4, t0, 20
    srli    t4, t2, 20
  .if \cut
    lhu     ra, 4(s2)
    bgeu    a4, ra, 72f
    mv      a4, ra
72: lhu     ra, 8(s2)
    bgeu    ra, t4, 73f
    mv      t4, ra
73:
  .endif
    bgeu    a4, t4, 75f
    bltu    s1, s0, 76f
74: add     ra, a4, a0
    add     t4, t4, a0
    sw      ra, 0(s0)
    sw      t4, 4(s0)
    reach   0, s3, s4
  .if LANES > 1
    reach   1, s6, s7
  .endif
  .if LANES > 2
    reach   2, s9, s10
  .endif
  .if LANES
    reach   LANES, a5, a6
  .endif
    addi    s0, s0, PITCH
75: add     s3, s3, s5
  .if LANES > 1
    add     s6, s6, s8
  .endif
  .if LANES > 2
    add     s9, s9, s11
  .endif
  .if LANES
    add     a5, a5, a7
  .endif
    add     t0, t0, t1
    add     t2, t2, t3
    add     a0, a0, t5
    bne     a0, a1, 71b
    beq     a0, a2, 1b
    j       6b
76: jal     90f
    j       74b
.endm

.macro small
    order   s6, s8, s10, range, a0, 21f
21: order   s7, s9, s11, range, a1, 22f
22: bgeu    a0, a1, 23f
    mv      a0, a1                  # the extent
23: srli    a1, a0, 9
    bnez    a1, 91f
    slli    a1, a0, 2
    blt     t4, a1, 91f
    lw      a1, WS(a5)
    lw      a2, WS(a6)
    lw      a3, WS(a7)
    order   a1, a2, a3, spread, a4, 24f

# The area has 16 bits or more: at most 18.
25: srli    a0, a0, 9
    addi    a0, a0, 1
    srl     t4, t4, a0
    divu    t4, a2, t4
    srl     t4, t4, a0
    li      t5, 0
    j       3f
# It has eight or fewer.
26: add     a1, a1, t4
    lbu     t5, ZEROS(a1)
    addi    t5, t5, 8
    j       27f

24: srli    a4, a4, 9
    addi    a4, a4, 1
    mul     a4, a4, a0
    bltu    ra, a4, 91f
    lw      a1, TABLES(sp)          # `Slopes::new`
    li      a2, (1 << 30) - 1
    srli    a0, t4, 8
    beqz    a0, 26b
    srli    a3, t4, 16
    bnez    a3, 25b
    add     a1, a1, a0
    lbu     t5, ZEROS(a1)
27: sll     t4, t4, t5
    divu    t4, a2, t4
3:  slli    t4, t4, 16
    neg     t6, t4
  .irp side, t0, t1, t2, t3
    slli    \side, \side, 22
  .endr
    li      a4, -1 << 27
    andi    a0, s6, 15
    andi    a1, s7, 15
    mul     a0, a0, a4
    mul     a1, a1, a4
    srli    a2, s6, 4
    srli    a4, s7, 4
    lhu     a3, 6(s2)
    sub     a3, a3, a4

    plane   DEPTHS, s3, s4, s5
  .if LANES
    find_values
  .endif
  .if LANES > 1
    .set PLACE, SPARE
    .irp register, s6, s7, s8, s9, s10, s11
    sw      \register, PLACE(sp)
      .set PLACE, PLACE + 4
    .endr
    plane   0, s6, s7, s8
  .endif
  .if LANES > 2
    plane   4, s9, s10, s11
  .endif
  .if LANES
    plane   4 * (LANES - 1), a5, a6, a7
  .endif

    lhu     t6, 6(s2)               # `halves`
    slli    t6, t6, 4
  .if LANES > 1
    .set PLACE, SPARE
    .irp register, t0, t1, t2, t3, t4, t5
    lw      \register, PLACE(sp)
      .set PLACE, PLACE + 4
    .endr
    upper   t0, t1, t2, t3, t4, t5
  .else
    upper   s6, s7, s8, s9, s10, s11
  .endif
    slli    a4, a4, 16
    addi    a4, a4, -64
    edge    t0, t1, a2, a3
    edge    t2, t3, a0, a1
    sltu    t6, a3, a1              # t6 whether it bends on the left
    bnez    t6, 51f
    sub     t4, a2, a0
    sub     t5, a3, a1
    sub     ra, ra, a1
    slli    a0, a0, 16
    j       52f
51: sub     t4, a0, a2
    sub     t5, a1, a3
    sub     ra, ra, a3
    slli    a0, a2, 16
52: add     a4, a4, a0
    lhu     a0, 6(s2)
    lhu     a2, 10(s2)
    mv      a1, a0                  # a1 the row of the bend, within the box
    bgez    ra, 53f
    srai    a1, ra, 4
    andi    ra, ra, 15
    sub     a1, a0, a1
    bltu    a1, a2, 53f
    mv      a1, a2
    j       54f
53: edge    ra, t4, t4, t5
    sw      ra, SPARE(sp)
    sw      t4, SPARE + 4(sp)
54: lw      t5, STRIDE(sp)
    lw      a4, ORIGIN(sp)
  .irp row, a0, a1, a2
    mul     \row, \row, t5
    add     \row, \row, a4
  .endr
    lbu     a3, 3(s2)
    andi    a3, a3, CUT
    bne     a0, a1, 62f

6:  mv      a1, a2                  # the second half
    bnez    t6, 61f
    lw      t2, SPARE(sp)
    lw      t3, SPARE + 4(sp)
    beqz    a3, 63f
    j       64f
61: lw      t0, SPARE(sp)
    lw      t1, SPARE + 4(sp)
62: bnez    a3, 64f
63: rows    0
64: rows    1
.endm
