#!/usr/bin/env bash
# The client compiles silently, costs little when off, and links for a Cortex-M.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"
here=$SOURCE_DIR/tests/client
strict=(-Wall -Wextra -Wconversion -pedantic -Werror)

# These schemas have what the examples lack.
expect_status 0 "$TRACESMITH" gen "$here/gpu.xml" "$here/meter.xml" -o more
gcc -std=c99 "${strict[@]}" -fsyntax-only more/{gpu,meter}_client.c
clang++-19 -xc++ "${strict[@]}" -fsyntax-only more/{gpu,meter}_client.c
clang++-19 -xc++ "${strict[@]}" -fsyntax-only -DTSM_BARE_METAL more/{tracesmith_bare_metal,armnn_timeline}.c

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
arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -Os -std=c99 "${strict[@]}" \
    -nostartfiles -Wl,--entry=main -Isrc src/*.c "$here/firmware.c" uart.c -o firmware
arm-none-eabi-nm firmware >symbols.txt
expect_text symbols.txt tsm_armnn_begin
expect_no_text symbols.txt malloc

# Interrupts wait while a call writes.
arm-none-eabi-objdump --disassemble=tsm_reserve firmware >code.txt
expect_text code.txt cpsid

# While off, a call is one load and a branch: the flag's address, the flag, the test and the return.
printf '#include "npu_schema.h"\nvoid probe(armnn_entity job) { npu_mark_stall(job); }\n' >probe.c
arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -O2 -Isrc -c probe.c
path=$(arm-none-eabi-objdump -d --no-show-raw-insn probe.o | awk '/^ +[0-9a-f]+:/ { printf "%s ", $2 } $2 == "bx" { exit }')
[ "$path" = "ldr ldr cbnz bx " ] || fail "while off, a call runs: $path"
