/* mps2-an385, and mps2-an386, which differs only in its CPU. */
MEMORY
{
  FLASH    : ORIGIN = 0x00000000, LENGTH = 4M
  RAM      : ORIGIN = 0x20000000, LENGTH = 256K
  RENDERER : ORIGIN = 0x20200000, LENGTH = 2M
  JOB      : ORIGIN = 0x21000000, LENGTH = 16M
}
