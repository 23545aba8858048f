@ `small::emit`. It sets four faces up at a time, and then draws each, four rows at a time. r0 the
@ `FacesJob`.
@
@ r8 the next face   r9 the tables   r10 the job   r11 the next run
.set PITCH, 16 + 8 * LANES
.set SLOPES, 512                    @ in the tables
.set LAST, 4                        @ in the job
.set RUNS, 8
.set FACES, 16
.set VERTICES, 24
.set ORIGIN, 32
.set TABLES, 40
.set BOX, 0                         @ in a face's record: its columns and rows,
.set EDGES, 12                      @ the long edge and both short ones, the row of the bend, the index,
.set PLANES, EDGES + 32             @ and a plane for depth and each lane
.set RECORD, PLANES + 12 + 12 * LANES
.set SLOTS, 0                       @ on the stack, in vectors
.set FACTORS, 48
.set INVERSE, FACTORS + 64          @ it, minus it, and the way to the centre
.set TO_ROW, INVERSE + 64           @ then the shift, and the records' addresses
.set RECORDS, TO_ROW + 64
.set STATE, RECORDS + 4 * RECORD    @ the end of the records, the answer and the kind
.set FRAME, STATE + 12

@ `Slopes::plane` of the words at r0, for the slots in q5 to q7.
.macro plane number
    vldrw.u32 q0, [r0, q5, uxtw #2]
    vldrw.u32 q1, [r0, q6, uxtw #2]
    vldrw.u32 q2, [r0, q7, uxtw #2]
    vsub.i32 q1, q1, q0
    vsub.i32 q2, q2, q0
    vldm    r4, {d8-d15}
    vmulh.s32 q4, q4, q1
    vmulh.s32 q5, q5, q2
    vmulh.s32 q6, q6, q1
    vmulh.s32 q7, q7, q2
    vadd.i32 q1, q4, q5
    vadd.i32 q2, q6, q7
    vldm    r5, {d8-d15}
    vmulh.s32 q1, q1, q4
    vmulh.s32 q2, q2, q5
    vmulh.s32 q6, q6, q1
    vmulh.s32 q7, q7, q2
    vadd.i32 q3, q6, q7
    vshl.i32 q3, q3, #1
    vldm    r6, {d8-d15}
    vmul.i32 q4, q4, q1
    vmul.i32 q5, q5, q2
    vsub.i32 q3, q3, q4
    vadd.i32 q3, q3, q5
    vshl.u32 q1, q1, q6
    vshl.u32 q2, q2, q6
    vshl.u32 q3, q3, q6
    vadd.i32 q3, q3, q0
    vstrw.32 q3, [q7, #PLANES + 12 * (\number)]
    vstrw.32 q1, [q7, #PLANES + 12 * (\number) + 4]
    vstrw.32 q2, [q7, #PLANES + 12 * (\number) + 8]
.endm

@ For edges from a corner that is q4 sub-pixels above the first row: those in rows (q4) and what is
@ left, in 2^-32 rows (q5); and its x, ready for a ceiling (q6).
.macro corner from
    vshl.i32 q5, q4, #28
    vrshr.s32 q4, q4, #4
    vshl.i32 q6, \from, #16
    vadd.i32 q6, q6, r3
.endm

@ `Short::new` for the way in `way`, taken back or on to the first row. It overwrites that and `spare`.
.macro edge number, way, spare
    vshr.u32 q0, \way, #16
    vbic.i32 q0, #0xfe00
    vldrw.u32 \spare, [r2, q0, uxtw #2]
    vshl.i32 \way, \way, #22
    vmulh.s32 \way, \way, \spare
    vstrw.32 \way, [q7, #EDGES + 8 * \number + 4]
    vmul.i32 q0, \way, q4
    vmulh.s32 \way, \way, q5
    vadd.i32 q0, q0, \way
    vadd.i32 q0, q0, q6
    vstrw.32 q0, [q7, #EDGES + 8 * \number]
.endm

@ Stores a plane's value at the columns in q0, and its step.
.macro reach row, across, down
    vdup.32 q1, \row
    vmla.i32 q1, q0, \across
    vmla.i32 q1, q4, \down
    vstrw.32 q1, [q7, #8 + 4 * LANE]
    vdup.32 q2, \across
    vstrw.32 q2, [q7, #12 + 4 * (LANES + LANE)]
.endm

    push    {r4-r11, lr}
    vpush   {d8-d15}
    ldr     r8, [r0, #FACES]
    ldr     r11, [r0]
    ldr     r2, [r8]
    ubfx    r2, r2, #24, #3
    mov     r10, r0
    push    {r2}
    sub     sp, #FRAME - 4

1:  ldr     r9, [r10, #TABLES]
    ldr     r12, [sp, #STATE + 8]
    ldrd    r1, r2, [r10, #FACES + 4]
    adr     r0, 91f
    vldrb.u32 q0, [r0]
    vadd.i32 q0, q0, r8
    vdup.32 q1, r1
    vpttt.u32 hi, q1, q0
    vldrwt.u32 q6, [q0]
    vldrwt.u32 q3, [q0, #4]
    vldrwt.u32 q4, [q0, #8]
    vshl.i32 q0, q6, #5
    vshr.u32 q0, q0, #29
    vpst
    vcmpt.i32 eq, q0, r12
    vmrs    lr, p0                  @ lr those of the first one's kind
    vmov.i8 q0, #63
    vand    q6, q6, q0
    vmovlb.u8 q7, q6
    vmovlb.u16 q5, q7
    vshr.u32 q7, q7, #16
    vmovlt.u8 q6, q6
    vmovlb.u16 q6, q6
    vstm    sp, {d10-d15}
    add     r4, sp, #FACTORS
    vstm    r4, {d6-d9}             @ the boxes wait here

    add     r0, r2, #512            @ `is_flat`
    vldrw.u32 q0, [r0, q5, uxtw #2]
    vldrw.u32 q1, [r0, q6, uxtw #2]
    vldrw.u32 q2, [r0, q7, uxtw #2]
    vmin.u32 q3, q0, q1
    vmax.u32 q4, q0, q1
    vmin.u32 q3, q3, q2
    vmax.u32 q4, q4, q2
    vsub.i32 q4, q4, q3
    vshr.u32 q4, q4, #9
    vshr.u32 q3, q3, #5
    vldrw.u32 q0, [r2, q5, uxtw #2] @ q0 to q2 the corners
    vldrw.u32 q1, [r2, q6, uxtw #2]
    vldrw.u32 q2, [r2, q7, uxtw #2]
    vmin.u16 q5, q0, q1
    vmax.u16 q6, q0, q1
    vmin.u16 q5, q5, q2
    vmax.u16 q6, q6, q2
    vsub.i16 q5, q6, q5
    vrev32.16 q6, q5
    vmax.u16 q5, q5, q6
    vshr.u32 q5, q5, #16            @ q5 the extent
    vmul.i32 q4, q4, q5
    vadd.i32 q4, q4, q5
    mov     r0, #512
    vpstt
    vcmpt.u32 cs, q3, q4
    vcmpt.s32 lt, q5, r0
    vsub.i16 q3, q0, q1             @ q3 minus the second side, and q4 the third
    vsub.i16 q4, q2, q0
    vrev32.16 q6, q4
    vmullt.s16 q7, q3, q6
    vmullb.s16 q6, q3, q6
    vsub.i32 q6, q7, q6             @ q6 the area
    vshl.i32 q5, q5, #2
    vpst
    vcmpt.s32 ge, q6, q5
    vmrs    r0, p0
    mvns    r0, r0
    rbit    r0, r0
    clz     r0, r0                  @ four times the number of faces to draw
    lsr     lr, r0
    and     lr, #1
    add     r1, r0, r0, lsl #1
    add     r8, r1
    cmp     r0, #0
    beq     9f
    movs    r1, #RECORD / 4
    add     r7, sp, #RECORDS
    mla     r1, r0, r1, r7
    cmp     r0, #16
    it      eq
    moveq   lr, #2                  @ there may be more
    strd    r1, lr, [sp, #STATE]

    add     r5, sp, #INVERSE        @ `Slopes::new`
    add     r6, sp, #TO_ROW
    vclz.i32 q5, q6
    vshl.u32 q6, q6, q5
    vstm    r5, {d0-d9}             @ the corners and sides wait here
    sub     r0, r9, #512
    invert  q6, r0, q3, q4
    movs    r0, #16
    vsub.i32 q5, q5, r0
    vmov.i32 q3, #0
    vmin.s32 q4, q5, q3
    vmax.s32 q5, q5, q3
    vshl.u32 q6, q6, q4
    vstrw.32 q5, [r6, #32]
    vstrw.32 q6, [r6, #16]
    adr     r0, 92f
    vldrh.u32 q7, [r0]
    vadd.i32 q7, q7, r7
    vstrw.32 q7, [r6, #48]

    vldm    r4, {d6-d9}             @ the boxes
    vstrw.32 q4, [q7, #BOX + 4]
    vmovlb.u16 q5, q3
    vstrw.32 q5, [q7, #BOX]
    vsub.i16 q4, q4, q3
    vshr.u32 q4, q4, #16
    vstrw.32 q4, [q7, #BOX + 8]
    vshr.u32 q3, q3, #16
    ldrd    r0, r1, [r10, #ORIGIN]
    vdup.32 q4, r0
    vmla.i32 q4, q3, r1
    vstrw.32 q4, [q7, #EDGES + 28]

    vmin.u32 q4, q0, q1             @ `halves`: q0 the upper corner, q1 the middle and q2 the lower
    vmax.u32 q1, q0, q1
    vmin.u32 q0, q4, q2
    vmax.u32 q4, q4, q2
    vmax.u32 q2, q1, q4
    vmin.u32 q1, q1, q4
    vshl.i32 q3, q3, #4
    vshr.u32 q4, q1, #16
    vsub.i32 q4, q3, q4
    vshr.s32 q5, q4, #4
    vneg.s32 q5, q5
    vstrw.32 q5, [q7, #EDGES + 24]
    vstm    r4, {d0-d7}
    mvn     r3, #63
    add     r3, #1 << 20
    add     r2, r9, #SLOPES
    corner  q1
    vsub.i16 q2, q2, q1
    edge    2, q2, q3
    vldm    r4, {d0-d7}
    vshr.u32 q4, q0, #16
    vsub.i32 q4, q3, q4
    corner  q0
    vsub.i16 q1, q1, q0
    vsub.i16 q2, q2, q0
    edge    1, q1, q3
    edge    0, q2, q3

    vldrw.u32 q7, [r4, #48]
    vldm    r5, {d0-d11}            @ the corners, the sides and the inverse
    vshl.i16 q3, q3, #6
    vshl.i16 q4, q4, #6
    vshr.u32 q6, q0, #20
    vshr.u32 q7, q7, #4
    vsub.i32 q7, q7, q6
    vshl.i32 q6, q0, #16
    vshr.u32 q6, q6, #20
    vstm    r6, {d12-d15}
    vshl.i16 q0, q0, #12
    vshr.u16 q7, q0, #1
    vneg.s16 q7, q7
    vshllt.s16 q0, q4, #16
    vshllt.s16 q1, q3, #16
    vshllb.s16 q2, q4, #16
    vshllb.s16 q3, q3, #16
    vshl.i32 q4, q5, #16
    vneg.s32 q5, q4
    vshllb.s16 q6, q7, #16
    vshllt.s16 q7, q7, #16
    vstm    r4, {d0-d15}

    ldr     r0, [r10, #VERTICES]
    add     r0, #256
    vldm    sp, {d10-d15}
    plane   0
  .if LANES
    ldr     r0, [r10, #VERTICES + 4]
  .endif
  .set LANE, 0
  .rept LANES
    vldm    sp, {d10-d15}
    .if LANE
    adds    r0, #4
    .elseif LANES > 1
    movs    r1, #LANES
    vmul.i32 q5, q5, r1
    vmul.i32 q6, q6, r1
    vmul.i32 q7, q7, r1
    vstm    sp, {d10-d15}
    .endif
    .set LANE, LANE + 1
    plane   LANE
  .endr

@ r9 the record   r12 the rows that are left
@ q4 four rows' numbers   q5, q6 the columns to cut them to   q7 the runs
    add     r9, sp, #RECORDS
2:  ldm     r9!, {r0, r1, r12}
    vdup.32 q5, r0
    vdup.32 q6, r1
    movs    r0, #0
    vidup.u32 q4, r0, #1
3:  ldr     r0, [r10, #LAST]
    cmp     r11, r0
    bhi     8f
    ldm     r9, {r0-r7}
    vmul.i32 q0, q4, r1
    vadd.i32 q0, q0, r0
    vdup.32 q1, r2
    vptte.s32 ge, q4, r6
    vdupt.32 q1, r4
    vmlat.i32 q1, q4, r5
    vmlae.i32 q1, q4, r3
    vshr.u32 q0, q0, #20
    vshr.u32 q1, q1, #20
    vmax.u32 q2, q0, q1             @ which edge is on the left need not be known
    vmin.u32 q0, q0, q1
    vmax.u32 q0, q0, q5
    vmin.u16 q2, q2, q6
    vctp.32 r12
    vpst
    vcmpt.s32 lt, q0, q2
    vmrs    r0, p0
    mov     r1, #SQUEEZER
    muls    r0, r1, r0
    lsrs    r0, #28
    adr     r1, 93f
    add     r0, r1, r0, lsl #3
    vldrb.u32 q7, [r0]
    vadd.i32 q7, q7, r11
    ldrb    r0, [r0, #4]
    add     r11, r0
    ldr     r0, [r10, #ORIGIN + 4]
    vdup.32 q1, r7
    vmla.i32 q1, q4, r0
    vadd.i32 q2, q2, q1
    vadd.i32 q1, q1, q0
    vstrw.32 q1, [q7]
    vstrw.32 q2, [q7, #4]
    add     lr, r9, #PLANES - EDGES
  .set LANE, 0
  .rept LANES + 1
    .if LANE % 2 == 0 && LANE < LANES
    ldm     lr!, {r0-r5}
    reach   r0, r1, r2
    .elseif LANE % 2 == 0
    ldm     lr!, {r0-r2}
    reach   r0, r1, r2
    .else
    reach   r3, r4, r5
    .endif
    .set LANE, LANE + 1
  .endr
    movs    r0, #4
    vadd.i32 q4, q4, r0
    subs    r12, #4
    bgt     3b
    mov     r9, lr
    ldr     r0, [sp, #STATE]
    cmp     r9, r0
    bne     2b
    ldr     lr, [sp, #STATE + 4]
    cmp     lr, #2
    beq     1b

9:  mov     r0, lr
    str     r11, [r10]
    str     r8, [r10, #FACES]
    add     sp, #FRAME
    vpop    {d8-d15}
    pop     {r4-r11, pc}

8:  mov     r4, r12
    ldrd    r0, r2, [r10, #RUNS]
    mov     r1, r11
    blx     r2
    mov     r11, r0
    mov     r12, r4
    b       3b

    .p2align 2
91: .byte   0, 12, 24, 36
92: .short  0, RECORD, 2 * RECORD, 3 * RECORD
93: places  PITCH
.purgem plane
.purgem corner
.purgem edge
.purgem reach
    forget_masks
