# One colour under a light. Many runs have one pixel, which is drawn before the steps are loaded.
.macro pixel
    lhu     {a}, 0({at})
    srli    {b}, {depth}, 16
    bgeu    {a}, {b}, 5f
    sh      {b}, 0({at})
    srli    {b}, {light}, 16
    mul     {a}, {b}, {blue_red}
    mul     {b}, {b}, {green}
    add     {a}, {a}, {halves}
    and     {a}, {a}, {fives}
    mulhu   {a}, {a}, {gather}
    addi    {b}, {b}, 0x80
    srli    {b}, {b}, 5
    andi    {b}, {b}, 0x07e0
    or      {a}, {a}, {b}
    add     {b}, {at}, {to_colors}
    sh      {a}, 0({b})
5:
.endm

    beq     {run}, {end}, 9f
2:  lw      {at}, 0({run})
    lw      {left}, 4({run})
    bltu    {pixels}, {left}, 4f
    bgeu    {at}, {left}, 4f
    sub     {left}, {left}, {at}
    slli    {at}, {at}, 1
    add     {at}, {at}, {depths}
    lw      {depth}, 8({run})
    lw      {light}, 12({run})
    slli    {depth}, {depth}, 2
    add     {light}, {light}, {rounding}
    pixel
    beq     {left}, {one}, 4f
    lw      {depth_step}, 16({run})
    lw      {light_step}, 20({run})
    slli    {depth_step}, {depth_step}, 2
    slli    {left}, {left}, 1
    add     {left}, {left}, {at}
    addi    {left}, {left}, -2      # now the last pixel
3:  addi    {at}, {at}, 2
    add     {depth}, {depth}, {depth_step}
    add     {light}, {light}, {light_step}
    pixel
    bne     {at}, {left}, 3b
4:  addi    {run}, {run}, 24
    bne     {run}, {end}, 2b
9:
.purgem pixel
