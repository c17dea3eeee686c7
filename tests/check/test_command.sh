#!/usr/bin/env bash
# The examples on many targets, the user's backend and bound structs, and wrong usage.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"

examples=$SOURCE_DIR/schema/examples
small=(--target thumbv7m-none-eabi)
big=(--target powerpc-linux-gnu)

passes() {
    expect_status 0 "$TRACESMITH" check "$@"
    [ ! -s stderr.txt ] || fail "a false alarm: $(cat stderr.txt)"
}

# fails TEXT ARGUMENT...
fails() {
    expect_status 1 "$TRACESMITH" check "${@:2}"
    expect_text stderr.txt "$1"
}

"$TRACESMITH" gen "$examples/npu/npu.xml" -o npu
passes "$examples/npu/npu.xml" npu "$examples/npu/npu_driver_stub.c" "${small[@]}" "${big[@]}" \
    -- -fconserve-stack -Werror -Weverything
"$TRACESMITH" gen "$examples/telemetry/telemetry.xml" -o rover
passes "$examples/telemetry/telemetry.xml" rover "${small[@]}" -- -mcpu=cortex-m4 -fshort-enums -Os
passes "$examples/telemetry/telemetry.xml" rover --no-host --target aarch64_be-none-elf \
    --target riscv32

expect_status 2 "$TRACESMITH" check "$examples/npu/npu.xml" absent
expect_status 2 "$TRACESMITH" check "$examples/npu/npu.xml" npu absent.c
expect_status 2 "$TRACESMITH" check "$examples/npu/npu.xml" npu --no-host
expect_status 2 "$TRACESMITH" check "$examples/npu/npu.xml" npu --no-host --target nonsense
expect_text stderr.txt nonsense
fails "'rover/npu_tables.c' is missing" "$examples/npu/npu.xml" rover

# The schema moves on, and the user's backend does not.
cp "$SOURCE_DIR/tests/check/fixtures/probe.xml" .
"$TRACESMITH" gen probe.xml -o out --stubs mine
passes probe.xml out mine/probe_board_stub.c
sed -i 's/ cores="2"//; s/name="heat"/name="warmth"/' probe.xml
fails "'PROBE_BOARD_COUNTER_WARMTH' is not defined" probe.xml out
"$TRACESMITH" gen probe.xml -o out --stubs mine
fails "add the function 'uint32_t probe_board_read_warmth(void)'" probe.xml out mine/*.c
expect_text stderr.txt "change 'probe_board_read_cycles' to 'uint32_t probe_board_read_cycles(void)'"
expect_text stderr.txt "mine/probe_board_stub.c:$(grep -n 'read_cycles(' mine/*.c | cut -d: -f1):"
expect_text stderr.txt "'probe_board_read_heat' reads no counter"
expect_text stderr.txt "probe.xml:9:"

# The functions may be spread over files, be C++, or come from a macro.
sed -i '/^uint32_t probe_board_read_/,/^}/d' mine/*.c
cat >more.cpp <<'END'
#include "probe_board_backend.h"
#define READER(name) uint32_t probe_board_read_##name() { return 0; }
READER(cycles)
READER(warmth)
END
passes probe.xml out mine/*.c more.cpp -- -std=c99

# A trial fills only a few levels of lists, and a fault is still found at any depth.
{
    echo '<schema name="deep" version="1.0.0"><record name="r0"><field name="x" type="u8"/></record>'
    for level in {1..12}; do
        echo "<record name='r$level'><field name='n' type='u8'/>"
        echo "<field name='l' type='r$((level - 1))' count='n'/></record>"
    done
    echo '</schema>'
} >deep.xml
"$TRACESMITH" gen deep.xml -o deep
passes deep.xml deep
sed -i '/deep_r1_put(uint8_t/,/^}/s/i = 0/i = 1/; /deep_r12_decode(tsm/,/^}/s/i = 0/i = 1/' deep/deep_codec.c
fails "'deep_r1_put'" deep.xml deep
expect_text stderr.txt "'deep_r12_decode'"

cat >bound.xml <<'END'
<schema name="bound" version="1.0.0" byte-order="little">
  <record name="pair"><field name="left" type="i8"/><field name="right" type="u8"/></record>
  <record name="entry" c-struct="struct entry">
    <field name="flags" type="u8" count="2"/>
    <field name="pair" type="pair"/>
    <bits type="u32">
      <field name="low" bits="3-0"/>
      <field name="high" bits="31-8"/>
    </bits>
    <field name="size" type="u32"/>
    <field name="stamp" type="u64"/>
  </record>
</schema>
END
cat >entry.h <<'END'
#include <stdint.h>
struct entry {
    uint8_t flags[2];
    struct { int8_t left; uint8_t right; } pair;
    uint32_t low : 4, : 4, high : 24;
    uint32_t size;
    uint64_t stamp;
} __attribute__((packed));
END
"$TRACESMITH" gen bound.xml -o bound
passes bound.xml bound entry.h "${small[@]}"
expect_status 0 "$TRACESMITH" check bound.xml bound
expect_text stderr.txt "warning: 'struct entry' is not proved"
echo 'int nothing;' >other.c
fails "error: 'struct entry' is not proved" bound.xml bound other.c
fails "'low' lies in bits 31-28 of bytes 4-7, big-endian (for powerpc-linux-gnu)" \
    bound.xml bound entry.h "${big[@]}"
expect_text stderr.txt "entry.h:5:"
expect_text stderr.txt "bound.xml:7:"
expect_text stderr.txt "must be swapped"

# differs TEXT SED_SCRIPT OPTION...
differs() {
    sed "$2" entry.h >edited.h
    fails "$1" bound.xml bound edited.h "${@:3}"
}
differs "'stamp' lies in bytes 16-23" 's/__attribute__((packed))//'
expect_text stderr.txt "'struct entry' takes 24 bytes"
differs "(for thumbv7m-none-eabi)" 's/uint64_t/unsigned long/' "${small[@]}"
differs "'low' lies in bits 4-0" 's/low : 4, : 4/low : 5, : 3/'
differs "'left' has the type 'uint8_t'" 's/{ int8_t/{ uint8_t/'
differs "the member 'size' is missing" 's/size;/extent;/'
differs "unknown type name" 's/uint32_t size/u32 size/'
