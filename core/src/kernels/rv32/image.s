# What the loops over an image whose sides are powers of two share. They take: a0 the runs, a1 their
# end, a2 depths, a3 colours, a4 their number, a5 texels, a6 and a7 the sides' logarithms.
#
# u's fraction ends at bit 20, and v is shifted so that its row starts there. So two masks make a
# texel's number.
#
# t3 to t6 depth, u, v and light   s2 to s5 their steps     a6 and a7 the masks of column and row
# s6 the shift from those to a texel's place                s7 to s11 the constants of `dim_565`
.set PITCH, 32 + 8 * LIGHT
.set STEPS, 20 + 4 * LIGHT - PITCH

.macro constants
    li      s6, 19
    sub     s6, s6, a6
    li      t0, 1 << 20
    srl     a6, t0, a6
    sub     a6, t0, a6
    sll     a7, t0, a7
    sub     a7, a7, t0
  .if LIGHT
    li      s7, 0x00010001
    li      s8, SPREAD
    li      s9, SPREAD_HALF
    slli    s10, s8, 5
    li      s11, 1 << 27 | 1 << 11
  .endif
.endm

# Loads the values and steps of the run before a0. It overwrites t0.
.macro ramps row_bits
    lw      t3, 8 - PITCH(a0)
    lw      t4, 12 - PITCH(a0)
    lw      t5, 16 - PITCH(a0)
    lw      s2, STEPS(a0)
    lw      s3, STEPS + 4(a0)
    lw      s4, STEPS + 8(a0)
    slli    t3, t3, 2               # the level fills the upper half
    slli    s2, s2, 2
    sll     t5, t5, \row_bits
    sll     s4, s4, \row_bits
  .if LIGHT
    lw      t6, 20 - PITCH(a0)
    lw      s5, STEPS + 12(a0)
    li      t0, 1 << 18             # rounds the light
    add     t6, t6, t0
  .endif
.endm

# Tests and stores the depth at `place` from s0, or goes to the next label 5. It leaves t0 the column
# and t1 the row.
.macro locate place
    lhu     t0, \place(s0)
    srli    t1, t3, 16
    bgeu    t0, t1, 5f
    sh      t1, \place(s0)
    and     t0, t4, a6
    and     t1, t5, a7
.endm

.macro spread texel
    mul     \texel, \texel, s7
    and     \texel, \texel, s8
.endm

# The spread colour in t0 under `light`, as RGB565.
.macro dim light
    mul     t0, t0, \light
    add     t0, t0, s9
    and     t0, t0, s10
    mulhu   t0, t0, s11             # two shifts and their sum
.endm

.macro step smooth
    add     t3, t3, s2
    add     t4, t4, s3
    add     t5, t5, s4
  .if \smooth
    add     t6, t6, s5
  .endif
.endm
