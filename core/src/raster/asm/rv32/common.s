# What the stages share. Those that make runs keep the next one's place in s0 and the last place in
# s1, and start their stack with the rest of the `Outlet`.
.set RUNS, 0
.set FLUSH, 4
.set DEPTHS, 256                    # in `Vertices`
.set WS, 512
.set MARKS, 768

# Takes up the `Outlet` at `from`. It overwrites t0.
.macro open from
    lw      s0, 0(\from)
    lw      s1, 4(\from)
    lw      t0, 8(\from)
    sw      t0, RUNS(sp)
    lw      t0, 12(\from)
    sw      t0, FLUSH(sp)
.endm

.macro volatiles move
  .set PLACE, 0
  .irp register, ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
    \move   \register, PLACE(sp)
    .set PLACE, PLACE + 4
  .endr
.endm

# A routine that has the runs shaded, changes only s0, and returns by `link`.
.macro flusher link
    addi    sp, sp, -64
    volatiles sw
    lw      a0, 64 + RUNS(sp)
    lw      a2, 64 + FLUSH(sp)
    mv      a1, s0
    jalr    a2
    mv      s0, a0
    volatiles lw
    addi    sp, sp, 64
    jr      \link
.endm

# Does `action` with the least and the greatest of three registers, and then `rest`. It must end in
# a jump. Each order has its own copy, so nothing is moved.
.macro order a, b, c, action, rest:vararg
    bltu    \b, \a, 83f
    bltu    \c, \b, 81f
    \action \a, \c, \rest
81: bltu    \c, \a, 82f
    \action \a, \b, \rest
82: \action \c, \b, \rest
83: bltu    \c, \a, 84f
    \action \b, \c, \rest
84: bltu    \c, \b, 85f
    \action \b, \a, \rest
85: \action \c, \a, \rest
.endm
