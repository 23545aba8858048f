@ What the stages share. Each ends with `forget`.

@ Saves nine registers.
.macro enter
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    mov     r6, r10
    mov     r7, r11
    push    {r4-r7}
.endm

.macro leave
    pop     {r4-r7}
    mov     r8, r4
    mov     r9, r5
    mov     r10, r6
    mov     r11, r7
    pop     {r4-r7, pc}
.endm

@ `mul_word`, in place.
.macro scale word, factor, spare
    uxth    \spare, \word
    asrs    \word, #16
    muls    \word, \factor, \word
    muls    \spare, \factor, \spare
    asrs    \spare, #16
    adds    \word, \spare
.endm

@ Leaves the least of three unsigned values in `low` and the greatest in `high`. `load` gets them from
@ r0 to r2, and is cheaper than an exchange.
.macro order load, low, high, third
    \load   \low, r0
    \load   \high, r1
    \load   \third, r2
    cmp     \low, \high
    bls     101f
    \load   \low, r1
    \load   \high, r0
101:cmp     \third, \low
    bhs     102f
    movs    \low, \third
102:cmp     \third, \high
    bls     103f
    movs    \high, \third
103:
.endm

@ Where the parts of `Tables` start. Chords are counted from 128.
.set CHORDS, 4 * 512 - 8 * 128
.set SHIFTS, 4 * 512 + 8 * 128

@ `short_inverse` of the sixteen bits in `value`, to r2. It overwrites both, and `chords` is above r2.
.macro invert value, chords
    lsrs    r2, \value, #8
    lsls    r2, #3
    adds    \chords, r2
    ldm     \chords, {r2, \chords}
    muls    \chords, \value, \chords
    subs    r2, \chords
    lsrs    r2, #15
    muls    \value, r2, \value
    lsrs    \value, #30
    subs    r2, \value
.endm

.macro forget names:vararg
    .ltorg
  .irp name, enter, leave, scale, order, invert, forget, \names
    .purgem \name
  .endr
.endm
