# `segments::emit`. a0 the `Strip`, a1 the lanes, a2 the `Outlet`, a3 and a4 the spans and their end,
# a5 the stride, a6 the `Tables`. Gives the next run's place.
#
# Planes are functions of a pixel's index here, not of its column, so a node needs only one register.
#
# s2 and s3 the shares at index zero   s4 and s5 their steps   s6 and s7 the falls
# s11 the node   ra the node from which a segment is the last   t5 its columns   t6 one over them
# a0 to a3 and a4 to a7 the first two lanes: two weighed differences, twice the scale, and the first value
# s9, s10 and s8 twice each lane's way from that at the node; with fewer lanes, s8 is the nearest
.set PITCH, 16 + 8 * LANES
.set TABLES, 8
.set DIVIDEND, 12
.set SPAN, 16
.set END, 20
.set LEFT, 24
.set RIGHT, 28
.set INDEX, 32                      # of column zero
.set STRIDE, 36
.set DEPTH, 40                      # at index zero, and its steps across and down
.set DOWNS, 52                      # of the shares
.set LENGTH, 60                     # and one over it, or zero if each row has its own
.set LAST, 68                       # the span's last pixel, and where it stops in the tile
.set STOP, 72
.set DRIFT, 76
.set RISES, 80
.set SKIPPED, 84                    # the columns of a segment that lie before the tile
.set NEAREST, 88
.set THIRD, 92                      # the third lane

# Loads the plane at `place` of the strip, for its row t5, which starts at index t4.
.macro plane place, row, dx, down
    lw      \row, \place + ROW(a0)
    lw      \dx, \place + DX(a0)
    lw      t0, \place + DY(a0)
    mul     t1, t0, t5
    add     \row, \row, t1
    mul     t1, \dx, t4
    sub     \row, \row, t1
    mul     t1, \dx, a5
    sub     t0, t0, t1
    sw      t0, \down(sp)
.endm

.macro load number, low, high, scale, first
    lw      \first, 20 * \number(t4)
    lw      \low, 20 * \number + 4(t4)
    lw      \high, 20 * \number + 8(t4)
    lw      \scale, 20 * \number + 12(t4)
    slli    \scale, \scale, 1
.endm

# t0 and t1 the shares at `index`, and t2 the nearness.
.macro locate index
    mul     t0, s4, \index
    mul     t1, s5, \index
    add     t0, t0, s2
    add     t1, t1, s3
    srai    t0, t0, 16
    srai    t1, t1, 16
    mul     t2, t0, s6
    mul     t3, t1, s7
    add     t2, t2, t3
  .if LANES < 3
    add     t2, t2, s8
  .else
    lw      t3, NEAREST(sp)
    add     t2, t2, t3
  .endif
.endm

# `Quick::new` at the node, with the inverse shifted into t2.
.macro sample
    locate  s11
    lw      t4, TABLES(sp)
    srli    t3, t2, 24
    add     t3, t3, t4
    lbu     t4, TO_SHORT(t3)
    srl     t2, t2, t4
    lw      t4, DIVIDEND(sp)
    divu    t2, t4, t2
    lbu     t4, FROM_SHORT(t3)
    sll     t2, t2, t4
.endm

# `Quick::value`. If it `steps`, it stores the step from the last.
.macro value number, steps, way, low, high, scale
  .if \number == 2
    lw      t3, THIRD(sp)
    lw      t4, THIRD + 4(sp)
  .endif
    mul     t3, t0, \low
    mul     t4, t1, \high
    add     t3, t3, t4
    mulh    t3, t3, t2
  .if \number == 2
    lw      t0, THIRD + 8(sp)
  .endif
  .if \steps
    sub     t4, t5, \way
  .endif
    mul     \way, t3, \scale
  .if \steps
    add     t4, t4, \way
    mulh    t4, t4, t6
    sw      t4, 16 + 4 * (LANES + \number)(s0)
  .endif
.endm

.macro values steps, level
    sample
  .if LANES > 0
    value   0, \steps, s9, a0, a1, a2
  .endif
  .if LANES > 1
    value   1, \steps, s10, a4, a5, a6
  .endif
  .if LANES > 2 && !\level
    value   2, \steps, s8, t3, t4, t0
  .endif
.endm

.macro begin number, way, first
    srai    t0, \way, 1
    add     t0, t0, \first
    sw      t0, 12 + 4 * \number(s0)
.endm

# Writes the run from the node, and moves that on. Its `asides` must follow.
.macro segment level
    bltu    s1, s0, 73f
70: sw      s11, 0(s0)
    lw      t0, DEPTH(sp)
    lw      t1, DEPTH + 4(sp)
    mul     t2, t1, s11
    add     t0, t0, t2
    sw      t0, 8(s0)
    sw      t1, 12 + 4 * LANES(s0)
  .if LANES > 0
    begin   0, s9, a3
  .endif
  .if LANES > 1
    begin   1, s10, a7
  .endif
  .if LANES > 2
    lw      t1, THIRD + 12(sp)
    .if \level
    sw      t1, 20(s0)
    sw      zero, 36(s0)
    .else
    begin   2, s8, t1
    .endif
  .endif
    add     s11, s11, t5
    bge     s11, ra, 72f
    sw      s11, 4(s0)
71: values  1, \level
.endm

.macro invert
    lw      t6, TABLES(sp)
    andi    t0, t5, LONGEST
    slli    t0, t0, 2
    add     t6, t6, t0
    lw      t6, ONE_OVER(t6)
.endm

# What a segment does aside: it is the span's last in the tile, or finds the runs full.
.macro asides
72: lw      t0, STOP(sp)
    sw      t0, 4(s0)
    lw      t0, LAST(sp)
    sub     t0, s11, t0
    blez    t0, 71b
    sub     s11, s11, t0
    sub     t5, t5, t0
    invert
    j       71b
73: jal     t0, 90f
    j       70b
.endm

# Whether so many `columns` need more than the nearness in t2, by the drift in t6.
.macro strays columns, branch, to
    mul     t0, \columns, \columns
    mul     t0, t0, t6
    \branch t2, t0, \to
.endm

# All rows. The third lane is `level` if it is the same all over, as the light on a flat face is.
.macro rows level
1:  lw      t2, 4(t3)               # t3 the span, and t4 the index of column zero
    lw      t1, 0(t3)
    srli    t2, t2, 20
    srli    t1, t1, 20
    lw      t0, RIGHT(sp)
    add     ra, t2, t4
    addi    ra, ra, -1
    sw      ra, LAST(sp)
    bltu    t0, t2, 5f
11: bgeu    t1, t2, 4f
    add     t2, t2, t4
    sw      t2, STOP(sp)
    add     s11, t1, t4
    lw      t5, LENGTH(sp)
    lw      t6, LENGTH + 4(sp)
    beqz    t6, 6f
12: lw      t0, LEFT(sp)
    add     t4, t4, t0
    blt     s11, t4, 3f
    values  0, \level
2:  segment \level
    addi    s0, s0, PITCH
    blt     s11, ra, 2b

4:  lw      t0, DOWNS(sp)
    lw      t1, DOWNS + 4(sp)
    add     s2, s2, t0
    add     s3, s3, t1
    lw      t0, DEPTH(sp)
    lw      t1, DEPTH + 8(sp)
    add     t0, t0, t1
    sw      t0, DEPTH(sp)
    lw      t4, INDEX(sp)
    lw      t1, STRIDE(sp)
    add     t4, t4, t1
    sw      t4, INDEX(sp)
    lw      t3, SPAN(sp)
    lw      t1, END(sp)
    addi    t3, t3, 8
    sw      t3, SPAN(sp)
    bne     t3, t1, 1b
    j       9f
    asides

# The span goes on past the tile.
5:  mv      t2, t0
    add     ra, t0, t4
    j       11b

# It starts before the tile, which starts at t4. Segments that end there are passed over.
3:  lw      t0, STOP(sp)
    bge     t4, t0, 4b
31: add     t0, s11, t5
    blt     t4, t0, 32f
    bge     t0, ra, 32f
    mv      s11, t0
    j       31b
32: sub     t4, t4, s11
    sw      t4, SKIPPED(sp)
    values  0, \level
    segment \level
    lw      t2, SKIPPED(sp)
    lw      t0, 0(s0)
    add     t0, t0, t2
    sw      t0, 0(s0)
  .set LANE, 0
  .rept LANES + 1 - \level
    lw      t0, 8 + 4 * LANE(s0)
    lw      t1, 12 + 4 * (LANES + LANE)(s0)
    mul     t1, t1, t2
    add     t0, t0, t1
    sw      t0, 8 + 4 * LANE(s0)
    .set LANE, LANE + 1
  .endr
    addi    s0, s0, PITCH
    blt     s11, ra, 2b
    j       4b
    asides

# `Survey::fit`, from the last row's length.
6:  lw      t0, RISES(sp)
    mv      t6, s11
    bnez    t0, 61f
    lw      t6, LAST(sp)
61: locate  t6
    srli    t2, t2, 10
    lw      t6, DRIFT(sp)
    li      t3, LONGEST
    strays  t5, bltu, 64f
62: beq     t5, t3, 65f
    addi    t1, t5, 1
    strays  t1, bltu, 65f
    mv      t5, t1
    j       62b
64: addi    t5, t5, -1
    strays  t5, bltu, 64b
    seqz    t0, t5
    add     t5, t5, t0
65: sw      t5, LENGTH(sp)
    invert
    j       12b
.endm

  .if LANES < 3
    enter   NEAREST
  .else
    enter   THIRD + 16
  .endif
    open    a2
    sw      a6, TABLES(sp)
    li      t0, (1 << 30) - 1
    sw      t0, DIVIDEND(sp)
    lw      t2, STRIP_COLUMNS(a0)
    lw      t3, STRIP_COLUMNS + 4(a0)
    sw      t2, LEFT(sp)
    sw      t3, RIGHT(sp)

# Drops the first and the last rows whose spans lie beside the tile.
    addi    t2, t2, 1
    slli    t2, t2, 20
    slli    t3, t3, 20
    mv      t5, a3
81: lw      t0, 0(a3)
    bgeu    t0, t3, 84f
    lw      t0, 4(a3)
    bgeu    t0, t2, 83f
84: addi    a3, a3, 8
    bne     a3, a4, 81b
    j       9f
82: addi    a4, a4, -8
83: lw      t0, -8(a4)
    bgeu    t0, t3, 82b
    lw      t0, -4(a4)
    bltu    t0, t2, 82b
    sub     t5, a3, t5
    srli    t5, t5, 3

    sw      a3, SPAN(sp)
    sw      a4, END(sp)
    sw      a5, STRIDE(sp)
    lw      t4, STRIP_INDEX(a0)
    mul     t0, t5, a5
    add     t4, t4, t0
    sw      t4, INDEX(sp)
    plane   STRIP_SHARES, s2, s4, DOWNS
    plane   STRIP_SHARES + 12, s3, s5, DOWNS + 4
    plane   STRIP_DEPTH, t2, t3, DEPTH + 8
    sw      t2, DEPTH(sp)
    sw      t3, DEPTH + 4(sp)
    lw      s6, STRIP_FALLS(a0)
    lw      s7, STRIP_FALLS + 4(a0)
    lw      s8, STRIP_NEAREST(a0)
    lw      t5, STRIP_SEGMENT(a0)
    sw      t5, LENGTH(sp)
    invert
    lbu     t0, STRIP_IS_EVEN(a0)
    bnez    t0, 8f
    lw      t0, STRIP_DRIFT(a0)
    lbu     t1, STRIP_RISES(a0)
    sw      t0, DRIFT(sp)
    sw      t1, RISES(sp)
    li      t6, 0
8:  sw      t6, LENGTH + 4(sp)
    mv      t3, a3
    mv      t4, a1
  .if LANES > 2
    sw      s8, NEAREST(sp)
    load    2, t0, t1, t2, t5
    sw      t0, THIRD(sp)
    sw      t1, THIRD + 4(sp)
    sw      t2, THIRD + 8(sp)
    sw      t5, THIRD + 12(sp)
    or      t0, t0, t1
  .endif
  .if LANES > 1
    load    1, a4, a5, a6, a7
  .endif
  .if LANES > 0
    load    0, a0, a1, a2, a3
  .endif
    lw      t4, INDEX(sp)
  .if LANES > 2
    bnez    t0, 80f
    rows    1
  .endif
80: rows    0
90: flusher t0
9:  mv      a0, s0
    leave
.irp name, plane, load, locate, sample, value, values, begin, segment, invert, asides, strays, rows
.purgem \name
.endr
