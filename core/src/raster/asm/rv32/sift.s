# `scalar_sift`. a0 the `Sieve`, a1 the `Sifting`, a2 vertices, a3 the next face, a4 the triangles.
# Gives the next face's place.
#
# a4 the end of the triangle   a5 the wanted bits after it   a6 a mark   a7 the kind of a clockwise face
# s0 to s2 the slots   s3 to s5 their `at`   s6 to s9 the window   ra the face's kind
# t0 and t1, t2 and t3, t4 and t5 the corners   s10, t0, s11 and t2 the box's left, top, right and bottom
.set FIRST, 0

.macro corner slot, at, place
    lbu     \slot, \place(a4)
    andi    \slot, \slot, 63
    slli    \at, \slot, 2
    add     \at, \at, a2
.endm

# `Rect::of_centres` along one axis. It goes on at `then` unless that is empty.
.macro centres least, most, low, high, then
    addi    \low, \least, 15
    addi    \high, \most, 15
    srli    \low, \low, 4
    srli    \high, \high, 4
    bne     \low, \high, \then
    j       1b
.endm

.macro raise side, to
    bgeu    \side, \to, 79f
    mv      \side, \to
79:
.endm

.macro lower side, to
    bgeu    \to, \side, 79f
    mv      \side, \to
79:
.endm

# Moves a side of `later_rect` out to `side`, unless `holds` says that it is there.
.macro widen holds, place, side
    lhu     t1, LATER_RECT + \place(a1)
    \holds  t1, \side, 79f
    sh      \side, LATER_RECT + \place(a1)
79:
.endm

# This triangle's bit, into t1.
.macro bit
    lw      t1, FIRST(sp)
    sub     t3, a4, t1
    li      t1, 85                  # three bytes each, and a4 is past it
    mul     t3, t3, t1
    srli    t3, t3, 8
    li      t1, 1
    sll     t1, t1, t3
.endm

    enter   4
    sw      a4, FIRST(sp)
    lw      a5, WANTED(a1)
    li      a6, 0xff
    lb      a7, CLOCKWISE(a0)
    lhu     s6, WINDOW(a0)
    lhu     s7, WINDOW + 2(a0)
    lhu     s8, WINDOW + 4(a0)
    lhu     s9, WINDOW + 6(a0)
    j       1f

5:  sb      s0, 0(a3)
    sb      s1, 1(a3)
    sb      s2, 2(a3)
    sb      ra, 3(a3)
    sh      s10, 4(a3)
    sh      t0, 6(a3)
    sh      s11, 8(a3)
    sh      t2, 10(a3)
    addi    a3, a3, 12
  .irp slot, s0, s1, s2
    add     \slot, \slot, a2
    sb      a6, MARKS(\slot)
  .endr

1:  andi    t0, a5, 1
    srli    a5, a5, 1
    addi    a4, a4, 3
    beqz    t0, 8f
11: corner  s1, s3, -3              # the first two change places, unless it runs clockwise
    corner  s0, s4, -2
    corner  s2, s5, -1
    lhu     t0, 0(s3)
    lh      t1, 2(s3)
    lhu     t2, 0(s4)
    lh      t3, 2(s4)
    lhu     t4, 0(s5)
    lh      t5, 2(s5)
    or      t6, t1, t3
    or      t6, t6, t5
    bltz    t6, 7f
    sub     s10, t2, t0
    sub     t6, t5, t1
    mul     s10, s10, t6
    sub     s11, t3, t1
    sub     t6, t4, t0
    mul     s11, s11, t6
    blt     s10, s11, 2f
    bltz    a7, 1b
    beq     s10, s11, 1b
    mv      ra, s0
    mv      s0, s1
    mv      s1, ra
    mv      ra, a7
    j       21f
2:  lb      ra, COUNTER_CLOCKWISE(a0)
    bltz    ra, 1b
21: order   t0, t2, t4, centres, s10, s11, 3f
3:  order   t1, t3, t5, centres, t0, t2, 4f

4:  addi    t1, s10, 4              # `is_tiny`
    bltu    t1, s11, 42f
    addi    t1, t0, 4
    bltu    t1, t2, 42f
    lw      t1, WS(s3)
    lw      t3, WS(s4)
    lw      t5, WS(s5)
    srli    t4, t5, 4
    sub     t4, t5, t4
    sub     t1, t1, t4
    sub     t3, t3, t4
    or      t1, t1, t3
    srli    t5, t5, 2
    bltu    t1, t5, 43f
42: ori     ra, ra, LARGE
43: bltu    s10, s6, 6f
    bltu    t0, s7, 6f
    bltu    s8, s11, 6f
    bgeu    s9, t2, 5b

# `Sieve::divide`. The window lies within what is visible.
6:  lhu     t1, VISIBLE(a0)
    raise   s10, t1
    lhu     t1, VISIBLE + 2(a0)
    raise   t0, t1
    lhu     t1, VISIBLE + 4(a0)
    lower   s11, t1
    lhu     t1, VISIBLE + 6(a0)
    lower   t2, t1
    bgeu    s10, s11, 1b
    bgeu    t0, t2, 1b
    lhu     t1, TILE + 6(a0)        # `Rect::outlasts`
    bltu    t1, t2, 61f
    lhu     t1, TILE + 4(a0)
    bgeu    t1, s11, 62f
    lhu     t1, TILE + 2(a0)
    bgeu    t1, t2, 62f
61: widen   bleu, 0, s10
    widen   bleu, 2, t0
    widen   bgeu, 4, s11
    widen   bgeu, 6, t2
    bit
    lw      t3, LATER(a1)
    or      t3, t3, t1
    sw      t3, LATER(a1)
62: raise   t0, s7
    lower   t2, s9
    bgeu    t0, t2, 1b
    raise   s10, s6
    lower   s11, s8
    bgeu    s10, s11, 1b
    andi    t1, ra, LARGE
    beqz    t1, 5b
    ori     ra, ra, CUT
    j       5b

7:  bit
    neg     t1, t1
    lw      a5, WANTED(a1)
    and     a5, a5, t1
    j       9f

# Passes over those that are not wanted.
8:  beqz    a5, 9f
86: andi    t0, a5, 1
    srli    a5, a5, 1
    addi    a4, a4, 3
    beqz    t0, 86b
    j       11b

9:  sw      a5, WANTED(a1)
    mv      a0, a3
    leave
.irp name, corner, centres, raise, lower, widen, bit
.purgem \name
.endr
