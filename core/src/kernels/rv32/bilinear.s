# Bilinear texels under a light. It follows `image.s`.
#
# s0 and s1 the pixel's depth and colour   a1 the run's end   a4 the bytes of a row
# ra the shift from u to its weight        t0, t1, t2 and a2 the four texels
.set END, 0
.set DEPTHS, 4
.set COLORS, 8
.set PIXELS, 12
.set ROW_BITS, 16
.set BACK, 20                       # from u to its left texel
.set STRADDLE, 0x7c000              # `Wrap::straddle`'s, with 20 fraction bits

    enter   24
    beq     a0, a1, 9f
    sw      a1, END(sp)
    sw      a2, DEPTHS(sp)
    sw      a3, COLORS(sp)
    sw      a4, PIXELS(sp)
    sw      a7, ROW_BITS(sp)
    li      t0, STRADDLE
    srl     t0, t0, a6
    sw      t0, BACK(sp)
    li      a4, 2
    sll     a4, a4, a6
    constants
    addi    ra, s6, -4

1:  lw      t0, 0(a0)
    lw      a1, 4(a0)
    lw      t1, PIXELS(sp)
    addi    a0, a0, PITCH
    bgeu    t0, a1, 4f
    bltu    t1, a1, 4f
    lw      s0, DEPTHS(sp)
    lw      s1, COLORS(sp)
    slli    t0, t0, 1
    slli    a1, a1, 1
    add     a1, a1, s0
    add     s0, s0, t0
    add     s1, s1, t0
    lw      t0, ROW_BITS(sp)
    ramps   t0
    lw      t0, BACK(sp)
    li      t1, STRADDLE
    sub     t4, t4, t0
    sub     t5, t5, t1

2:  locate  0
    beq     t0, a6, 6f
    beq     t1, a7, 6f
    or      t0, t0, t1
    srl     t0, t0, s6
    add     t1, t0, a5
    add     a2, t1, a4
    lhu     t0, 0(t1)
    lhu     t1, 2(t1)
    lhu     t2, 0(a2)
    lhu     a2, 2(a2)
3:
  .irp texel, t0, t1, t2, a2
    spread  \texel
  .endr
    sub     t1, t1, t0              # `swar::mix_565` as the first texel and three differences
    sub     a2, a2, t2
    sub     a2, a2, t1
    sub     t2, t2, t0
    slli    t0, t0, 5
    add     t0, t0, s9
    srl     a3, t4, ra
    andi    a3, a3, 31
    mul     t1, t1, a3
    add     t0, t0, t1
    srli    t1, t5, 15
    andi    t1, t1, 31
    mul     t2, t2, t1
    add     t0, t0, t2
    mul     a3, a3, t1
    addi    a3, a3, 16
    srli    a3, a3, 5
    mul     a2, a2, a3
    add     t0, t0, a2
    srli    t0, t0, 5
    and     t0, t0, s8
    srli    t1, t6, 19
    dim     t1
    sh      t0, 0(s1)
5:  step    1
    addi    s0, s0, 2
    addi    s1, s1, 2
    bne     s0, a1, 2b
4:  lw      t0, END(sp)
    bne     a0, t0, 1b
9:  leave

# The last column or row. Taking a mask away and masking again adds one, and wraps.
6:  sub     a3, t0, a6
    and     a3, a3, a6
    sub     a2, t1, a7
    and     a2, a2, a7
    or      t2, t0, a2
    or      a2, a3, a2
    or      t0, t0, t1
    or      t1, a3, t1
  .irp texel, t0, t1, t2, a2
    srl     \texel, \texel, s6
    add     \texel, \texel, a5
    lhu     \texel, 0(\texel)
  .endr
    j       3b
