@ `Vertices::scalar_need`, five triangles at a time. r0 vertices; r1 triangles; r2, r3 the wanted bits.
    push    {r4, lr}
    add     r0, #768
    vmov.i8 q0, #0
  .irp at, 0, 16, 32, 48
    vstrw.32 q0, [r0, #\at]
  .endr
    vmov.i8 q1, #63
    vmov.i8 q2, #0xff
    adr     r4, 9f
1:  and     r12, r2, #31
    ldrh    r12, [r4, r12, lsl #1]
    vmsr    p0, r12
    vpsttt
    vldrbt.u8 q0, [r1], #15
    vandt   q0, q0, q1
    vstrbt.8 q2, [r0, q0]
    lsrl    r2, r3, #5
    orrs    r12, r2, r3
    bne     1b
  .rept 4
    vldrb.u8 q0, [r0], #16
    vaddva.s8 r2, q0                @ a mark is minus one
  .endr
    rsbs    r0, r2, #0
    pop     {r4, pc}

@ For each five bits, the predicate of those triangles' bytes.
    .p2align 2
9:
.set BITS, 0
.rept 32
  .set BYTES, 0
  .irp triangle, 0, 1, 2, 3, 4
    .set BYTES, BYTES | ((7 * ((BITS >> \triangle) & 1)) << (3 * \triangle))
  .endr
    .short  BYTES
  .set BITS, BITS + 1
.endr
