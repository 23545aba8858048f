@ What the kernels share. A *mask* is a set of a vector's four lanes, with a bit at the bottom of each
@ of four nibbles. The predicate register fills those nibbles.

@ A predicate times this has its lanes' four bits at the top.
.set SQUEEZER, 0x1380000

@ Makes a mask the predicate.
.macro predicate mask, spare
    rsb     \spare, \mask, \mask, lsl #4
    vmsr    p0, \spare
.endm

@ A mask's four bits, side by side.
.macro squeeze to, mask
    orr     \to, \mask, \mask, lsr #3
    orr     \to, \to, \to, lsr #6
    and     \to, #15
.endm

@ A table that packs the records of some lanes. For each four bits: the lanes' offsets, the records'
@ whole size, and the mask. A lane that is left out shares the next one's place. That is stored later,
@ so with room for four records a scatter needs no predicate.
.macro places size
  .set BITS, 0
  .rept 16
    .set PLACE, 0
    .set MASK, 0
    .irp lane, 0, 1, 2, 3
    .byte   PLACE
    .set PLACE, PLACE + (\size) * ((BITS >> \lane) & 1)
    .set MASK, MASK | (((BITS >> \lane) & 1) << (4 * \lane))
    .endr
    .short  PLACE, MASK
    .set BITS, BITS + 1
  .endr
.endm

@ `short_inverse` of `value`, in place: a step of Newton's from `SEEDS`, which is right or one too
@ great. `seeds` is 256 entries before those.
.macro invert value, seeds, spare, seed
    vshr.u32 \value, \value, #16
    vorr.i32 \value, #0x8000
    vshr.u32 \spare, \value, #7
    vldrh.u32 \seed, [\seeds, \spare, uxtw #1]
    vmul.i32 \spare, \value, \seed
    vneg.s32 \spare, \spare
    vrmulh.u32 \spare, \spare, \seed
    vmul.i32 \value, \value, \spare
    vshr.u32 \value, \value, #30
    vsub.i32 \value, \spare, \value
.endm

.macro forget_masks
.purgem predicate
.purgem squeeze
.purgem places
.purgem invert
.purgem forget_masks
.endm
