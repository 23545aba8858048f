# `Tint::blend` for RV32IM, from `at` to `end`.
.macro lone place
    lhu     {even}, 0(\place)
    slli    {odd}, {even}, 16
    or      {even}, {even}, {odd}
    and     {even}, {even}, {mask}
    mul     {even}, {even}, {keep}
    add     {even}, {even}, {front}
    srli    {even}, {even}, 5
    and     {even}, {even}, {mask}
    srli    {odd}, {even}, 16
    or      {even}, {even}, {odd}
    sh      {even}, 0(\place)
.endm

    andi    {odd}, {at}, 2
    beqz    {odd}, 2f
    beq     {at}, {end}, 5f
    lone    {at}
    addi    {at}, {at}, 2
2:  andi    {odd}, {end}, 2
    beqz    {odd}, 3f
    addi    {end}, {end}, -2
    lone    {end}

# Words go eight to a turn. It jumps into the first turn for those left over, and counts on each having
# twelve instructions of four bytes.
3:  sub     {odd}, {end}, {at}
    andi    {odd}, {odd}, 28
    add     {at}, {at}, {odd}
    mul     {odd}, {odd}, {twelve}
.option push
.option norvc
    auipc   {even}, 0
    sub     {even}, {even}, {odd}
    jr      4 * (4 + 8 * 12)({even})
4:  addi    {at}, {at}, 32
  .irp place, -32, -28, -24, -20, -16, -12, -8, -4
    lw      {odd}, \place({at})
    and     {even}, {odd}, {mask}
    xor     {odd}, {odd}, {even}
    mul     {even}, {even}, {keep}
    mulhu   {odd}, {odd}, {share}
    add     {even}, {even}, {front}
    add     {odd}, {odd}, {odd_front}
    srli    {even}, {even}, 5
    and     {even}, {even}, {mask}
    and     {odd}, {odd}, {odd_mask}
    or      {odd}, {odd}, {even}
    sw      {odd}, \place({at})
  .endr
.option pop
    bne     {at}, {end}, 4b
5:
.purgem lone
