# `dots::emit`, for the face that `faces.s` has loaded.
#
# The three edge functions have a constant sum, so the first is never stepped.
#
# t6 and s6 the second and the third edge function   t3 and t1 their steps across
# t2 and t0 their ways back to the next row   t4 the sum   s7 the inverse   s11 a mask
# t5 the index   s4 the row's end   s3 the stride   a2 the width   a3 the rows left
# s8 to s10 the basis of depth   a5 to a7 the last lane's; the stack has the others

# Stores a basis's value for the weights in a0 and a1.
.macro mix place, first, second, third
    mulh    a4, \second, a0
    mulh    ra, \third, a1
    add     a4, a4, ra
    slli    a4, a4, 2
    add     a4, a4, \first
    sw      a4, \place(s0)
.endm

.macro dots
19: jal     90f
    j       13f

10: lhu     a0, 4(s2)
    lhu     a1, 6(s2)
    lhu     a2, 8(s2)
    lhu     a3, 10(s2)
    sub     a2, a2, a0
    sub     a3, a3, a1
    lw      s3, STRIDE(sp)
    lw      a4, ORIGIN(sp)
    mul     t5, a1, s3
    add     t5, t5, a4
    add     t5, t5, a0
    add     s4, t5, a2

    slli    a0, a0, 4               # `Edge::new`, from the box's corner to the first
    slli    a1, a1, 4
    sub     a0, s6, a0
    sub     a1, s7, a1
    mul     t6, t2, a1
    mul     a4, t3, a0
    sub     t6, t6, a4
    mul     s6, t0, a1
    mul     a4, t1, a0
    sub     s6, s6, a4
    srai    a4, t3, 31              # the ties
    add     t6, t6, a4
    add     t4, t4, a4
    srai    a4, t1, 31
    add     s6, s6, a4
    add     t4, t4, a4
    sltu    a4, s9, s11
    sub     t4, t4, a4
    addi    a4, t4, 2
    li      s7, 1 << 30
    divu    s7, s7, a4
    slli    t3, t3, 4
    slli    t1, t1, 4
    slli    t2, t2, 4
    slli    t0, t0, 4
    mul     a0, t3, a2
    mul     a1, t1, a2
    add     t2, t2, a0
    add     t0, t0, a1

    basis   DEPTHS, s8, s9, s10
  .if LANES
    find_values
    .set LANE, 0
    .rept LANES - 1
    basis   4 * LANE, a0, a1, a4
    sw      a0, SPARE + 12 * LANE(sp)
    sw      a1, SPARE + 12 * LANE + 4(sp)
    sw      a4, SPARE + 12 * LANE + 8(sp)
      .set LANE, LANE + 1
    .endr
    basis   4 * LANE, a5, a6, a7
  .endif
    li      s11, -1 << 16
    j       12f

11: add     s4, s4, s3
    sub     t5, s4, a2
    sub     t6, t6, t2
    sub     s6, s6, t0
12: bltz    t6, 14f
    bltz    s6, 14f
    add     a0, t6, s6
    blt     t4, a0, 14f
    bltu    s1, s0, 19b
13: mul     a0, t6, s7              # an edge function is at most the area, so this fits
    mul     a1, s6, s7
    and     a0, a0, s11
    and     a1, a1, s11
    addi    a4, t5, 1
    sw      t5, 0(s0)
    sw      a4, 4(s0)
    mix     8, s8, s9, s10
  .if LANES
    .set LANE, 0
    .rept LANES - 1
    lw      s5, SPARE + 12 * LANE(sp)
    lw      a4, SPARE + 12 * LANE + 4(sp)
    lw      ra, SPARE + 12 * LANE + 8(sp)
    mix     12 + 4 * LANE, s5, a4, ra
      .set LANE, LANE + 1
    .endr
    mix     12 + 4 * LANE, a5, a6, a7
  .endif
    addi    s0, s0, PITCH
14: addi    t5, t5, 1
    add     t6, t6, t3
    add     s6, s6, t1
    bne     t5, s4, 12b
    addi    a3, a3, -1
    bnez    a3, 11b
.endm
