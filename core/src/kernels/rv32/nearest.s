# The nearest texel of an image whose sides are powers of two, with or without `LIGHT`.
# a0 the runs, a1 their end, a2 depths, a3 colours, a4 their number, a5 texels, a6 and a7 the sides'
# logarithms.
#
# A run is drawn in blocks of pixels, and jumps into the first so that the last ends with it.
#
# s0 and s1 the block's end in the depths and the colours   t2 minus the pixels left
# t3 to t6 depth, u, v and light   s2 to s5 their steps     a6 and a7 the masks of column and row
# s6 the shift from those to a texel's place                s7 to s11 the constants of `dim_565`
.set PITCH, 32 + 8 * LIGHT
.set STEPS, 20 + 4 * LIGHT - PITCH
.set BLOCK, 16 - 8 * LIGHT
.set ROW_BITS, 0
.set STEADY, 4                      # for each loop, its first pixel's code and the way to the next
.set SMOOTH, 12

# Notes where the loop between these labels may be entered.
.macro measure place, first, second
    lla     t0, \first
    lla     t1, \second
    sub     t1, t1, t0
    sw      t0, \place(sp)
    sw      t1, \place + 4(sp)
.endm

.macro pixel smooth
    lhu     t0, PLACE(s0)
    srli    t1, t3, 16
    bgeu    t0, t1, 5f
    sh      t1, PLACE(s0)
    and     t0, t4, a6
    and     t1, t5, a7
    or      t0, t0, t1
    srl     t0, t0, s6
    add     t0, t0, a5
    lhu     t0, 0(t0)
  .if LIGHT
    mul     t0, t0, s7
    and     t0, t0, s8
    .if \smooth
    srli    t1, t6, 19
    mul     t0, t0, t1
    .else
    mul     t0, t0, t6
    .endif
    add     t0, t0, s9
    and     t0, t0, s10
    mulhu   t0, t0, s11             # two shifts and their sum
  .endif
    sh      t0, PLACE(s1)
5:
  .set PLACE, PLACE + 2
.endm

.macro step smooth
    add     t3, t3, s2
    add     t4, t4, s3
    add     t5, t5, s4
  .if \smooth
    add     t6, t6, s5
  .endif
.endm

# Passes over t1 pixels of the first block. Offsets are negative so that none has a shorter encoding.
.macro blocks place, first, second, smooth
    lw      t0, \place + 4(sp)
    mul     t1, t1, t0
    lw      t0, \place(sp)
    add     t1, t1, t0
    jr      t1
3:  addi    s0, s0, 2 * BLOCK
    addi    s1, s1, 2 * BLOCK
    addi    t2, t2, BLOCK
    step    \smooth
  .set PLACE, -2 * BLOCK
\first:
    pixel   \smooth
    step    \smooth
\second:
  .rept BLOCK - 2
    pixel   \smooth
    step    \smooth
  .endr
    pixel   \smooth
    blt     t2, ra, 3b
.endm

    enter   20
    addi    a2, a2, 2 * BLOCK
    addi    a3, a3, 2 * BLOCK
    li      ra, -BLOCK
    sw      a7, ROW_BITS(sp)
    li      s6, 19                  # u's fraction ends at bit 20, where v is shifted to start its row
    sub     s6, s6, a6
    li      t0, 1 << 20
    srl     a6, t0, a6
    sub     a6, t0, a6
    sll     a7, t0, a7
    sub     a7, a7, t0
    measure STEADY, 21f, 22f
  .if LIGHT
    measure SMOOTH, 23f, 24f
    li      s7, 0x00010001
    li      s8, SPREAD
    li      s9, SPREAD_HALF
    slli    s10, s8, 5
    li      s11, 1 << 27 | 1 << 11
  .endif
    beq     a0, a1, 9f

1:  lw      t0, 0(a0)
    lw      t1, 4(a0)
    addi    a0, a0, PITCH
    bgeu    t0, t1, 4f
    bltu    a4, t1, 4f
    sub     t2, t0, t1
    andi    t1, t2, BLOCK - 1
    sub     t0, t0, t1
    slli    t0, t0, 1
    add     s0, a2, t0
    add     s1, a3, t0
    lw      t3, 8 - PITCH(a0)
    lw      t4, 12 - PITCH(a0)
    lw      t5, 16 - PITCH(a0)
    lw      s2, STEPS(a0)
    lw      s3, STEPS + 4(a0)
    lw      s4, STEPS + 8(a0)
    lw      t0, ROW_BITS(sp)
    slli    t3, t3, 2               # the level fills the upper half
    slli    s2, s2, 2
    sll     t5, t5, t0
    sll     s4, s4, t0
  .if LIGHT
    lw      t6, 20 - PITCH(a0)
    lw      s5, STEPS + 12(a0)
    li      t0, 1 << 18             # rounds the light
    add     t6, t6, t0
    bnez    s5, 6f
    srli    t6, t6, 19
  .endif
    blocks  STEADY, 21, 22, 0
4:  bne     a0, a1, 1b
  .if LIGHT
    j       9f
6:  blocks  SMOOTH, 23, 24, 1
    bne     a0, a1, 1b
  .endif
9:  leave
.irp name, measure, pixel, step, blocks
.purgem \name
.endr
