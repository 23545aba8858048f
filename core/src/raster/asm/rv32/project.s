# `Plain::project` for each needed point. a0 vertices, a1 points, a2 their number, a3 the `Plain`.
#
# Neighbours mostly have the same leading zeros, so those are counted only when they change.
#
# a0 the slot's `at`   a1 its point   a2 its mark   a3 the table   a4 and a5 the middle
# a6 and a7 depth's scale and offset   s0 to s11 the rows   t0 z   t1 x   t2 y
# ra the top bit of the last z   t5 its zeros, doubled as it is   t6 depth's shift for it
.set END, 0
.set NEAR, 4
.set FAR, 8

.macro coordinate number
  .if WIDE
    lw      t3, 4 * \number(a1)
  .else
    lh      t3, 2 * \number(a1)
    slli    t3, t3, 16
  .endif
.endm

.macro term to, factor, sum
    mulh    t4, t3, \factor
    add     \to, \sum, t4
.endm

.macro divide side, middle, place
    sll     \side, \side, t5
    mulh    \side, \side, t3
    add     \side, \side, \middle
    srli    \side, \side, 15
    sh      \side, \place(a0)
.endm

.macro points tests
1:  lbu     t0, 0(a2)
    beqz    t0, 3f
    coordinate 0
    term    t0, s0, s3
    term    t1, s4, s7
    term    t2, s8, s11
    coordinate 1
    term    t0, s1, t0
    term    t1, s5, t1
    term    t2, s9, t2
    coordinate 2
    term    t0, s2, t0
    term    t1, s6, t1
    term    t2, s10, t2
  .if \tests
    lw      t3, NEAR(sp)
    lw      t4, FAR(sp)
    blt     t0, t3, 6f
    blt     t4, t0, 6f
    srai    t3, t0, 8               # the guard band
    sub     t4, t0, t3
    sub     t3, t3, t0
    blt     t4, t1, 6f
    blt     t4, t2, 6f
    blt     t1, t3, 6f
    blt     t2, t3, 6f
  .endif
    sw      t0, WS(a0)
    xor     t3, t0, ra
    bgeu    t3, ra, 4f
    sll     t0, t0, t5
2:  srli    t3, t0, 22              # `Reciprocal::of_normal`, of twice t0
    slli    t3, t3, 2
    add     t3, t3, a3
    lw      t4, -1020(t3)
    lw      t3, -1024(t3)
    srli    t0, t0, 8
    slli    t0, t0, 18
    sub     t4, t3, t4
    andi    t4, t4, -64
    mulhu   t4, t4, t0
    sub     t3, t3, t4
    mulh    t4, t3, a6
    slli    t4, t4, 2
    srl     t4, t4, t6
    add     t4, t4, a7
    sw      t4, DEPTHS(a0)
    srli    t3, t3, 16
    slli    t3, t3, 16
    divide  t1, a4, 0
    divide  t2, a5, 2
3:  lw      t0, END(sp)
    addi    a0, a0, 4
    addi    a1, a1, 6 << WIDE
    addi    a2, a2, 1
    bne     a2, t0, 1b
    j       9f

4:  add     t6, t6, t5
    li      t5, 0
    li      ra, 1 << 30
    slli    t0, t0, 1
    ori     t3, t0, 1
    bltz    t3, 5f
41: addi    t5, t5, 1
    slli    t3, t3, 1
    bgez    t3, 41b
5:  sub     t6, t6, t5
    sll     t0, t0, t5
    srli    t0, t0, 1
    or      t0, t0, ra              # even a z of zero stays in the table
    srl     ra, ra, t5
    j       2b
  .if \tests
6:  li      t0, 1 << 31
    sw      t0, 0(a0)
    j       3b
  .endif
.endm

    enter   12
    add     t0, a0, a2
    addi    t0, t0, MARKS
    sw      t0, END(sp)
    addi    a2, a0, MARKS
  .set PLACE, 0
  .irp register, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, t2, t1, a4, a5, a6, t6, a7, t3, t4
    lw      \register, PLACE(a3)
    .set PLACE, PLACE + 4
  .endr
    mv      a3, t2
    slli    a6, a6, 16
    li      t5, 0
    li      ra, 0
    bnez    t1, 7f
    points  0
7:  sw      t3, NEAR(sp)
    sw      t4, FAR(sp)
    points  1
9:  leave
.irp name, coordinate, term, divide, points
.purgem \name
.endr
