/* Arm's MPS2 AN385. board.c clears .bss, and copies .data from the code memory. */
MEMORY
{
    CODE (rx) : ORIGIN = 0x00000000, LENGTH = 64K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(handle_reset)

SECTIONS
{
    .text : { LONG(ORIGIN(RAM) + LENGTH(RAM)) KEEP(*(.vectors)) *(.text*) *(.rodata*) } > CODE
    .ARM.exidx : { *(.ARM.exidx*) } > CODE
    .data : { data_start = .; *(.data*) data_end = .; } > RAM AT > CODE
    .bss : { bss_start = .; *(.bss*) bss_end = .; } > RAM
    data_image = LOADADDR(.data);
}
