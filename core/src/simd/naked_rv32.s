# What every RV32 kernel starts with. It may use all registers but sp, gp and tp.

# Keeps the caller's registers above `own` bytes of stack.
.macro enter own
.set FRAME, (\own + 52 + 15) & ~15
    addi    sp, sp, -FRAME
    callers sw
.endm

.macro leave
    callers lw
    addi    sp, sp, FRAME
    ret
.endm

.macro callers move
  .set PLACE, FRAME
  .irp register, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    .set PLACE, PLACE - 4
    \move   \register, PLACE(sp)
  .endr
.endm
