#!/usr/bin/env bash
# The polled client links for a Cortex-M that has no operating system and no heap.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"

expect_status 0 "$TRACESMITH" gen "$SOURCE_DIR/schema/examples/npu/npu.xml" -o src
cat >uart.c <<'C'
#include <stddef.h>
#include <stdint.h>
void link_send(const uint8_t *data, size_t size)
{
    while (size-- > 0)
        *(volatile uint8_t *)0x40004000 = *data++;
}
C

# The M0 has no atomic instructions. With no start-up files and no system calls to link with, any
# use of the heap, of files or of thread-local storage is an undefined symbol.
arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -Os -std=c99 -Wall -Wextra -Wconversion -pedantic -Werror \
    -nostartfiles -Wl,--entry=main -Isrc src/*.c "$SOURCE_DIR/tests/client/firmware.c" uart.c -o firmware
arm-none-eabi-nm firmware >symbols.txt
expect_text symbols.txt tsm_armnn_begin
expect_no_text symbols.txt malloc

# Interrupts wait while a call writes.
arm-none-eabi-objdump --disassemble=tsm_reserve firmware >code.txt
expect_text code.txt cpsid
