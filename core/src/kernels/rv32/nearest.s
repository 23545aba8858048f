# The nearest texel, with or without `LIGHT`. It follows `image.s`.
#
# A run is drawn in blocks of pixels, and jumps into the first so that the last ends with it.
#
# s0 and s1 the block's end in the depths and the colours   t2 minus the pixels left   ra minus a block
.set BLOCK, 16

# Three numbers are kept on the stack, or without light in its registers.
.set ROW_BITS, 0
.set STEADY, 4                      # for each loop, its first pixel's code and the way to the next
.set SMOOTH, 12

.macro measure place, first, second
    lla     s7, \first
    lla     s8, \second
    sub     s8, s8, s7
  .if LIGHT
    sw      s7, \place(sp)
    sw      s8, \place + 4(sp)
  .endif
.endm

.macro pixel smooth
    locate  PLACE
    or      t0, t0, t1
    srl     t0, t0, s6
    add     t0, t0, a5
    lhu     t0, 0(t0)
  .if \smooth
    spread  t0
    srli    t1, t6, 19
    dim     t1
  .elseif LIGHT
    spread  t0
    dim     t6
  .endif
    sh      t0, PLACE(s1)
5:
  .set PLACE, PLACE + 2
.endm

# Passes over t1 pixels of the first block. Offsets are negative so that none has a shorter encoding.
.macro blocks place, first, second, smooth
  .if LIGHT
    lw      t0, \place + 4(sp)
    mul     t1, t1, t0
    lw      t0, \place(sp)
    add     t1, t1, t0
  .else
    mul     t1, t1, s8
    add     t1, t1, s7
  .endif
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
    measure STEADY, 21f, 22f
  .if LIGHT
    measure SMOOTH, 23f, 24f
    sw      a7, ROW_BITS(sp)
  .else
    mv      s9, a7
  .endif
    constants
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
  .if LIGHT
    lw      t0, ROW_BITS(sp)
    ramps   t0
    bnez    s5, 6f
    srli    t6, t6, 19
  .else
    ramps   s9
  .endif
    blocks  STEADY, 21, 22, 0
4:  bne     a0, a1, 1b
  .if LIGHT
    j       9f
6:  blocks  SMOOTH, 23, 24, 1
    bne     a0, a1, 1b
  .endif
9:  leave
.irp name, measure, pixel, blocks
.purgem \name
.endr
