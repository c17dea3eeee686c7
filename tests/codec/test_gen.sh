#!/usr/bin/env bash
# `tracesmith gen` as a user meets it.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"
examples=$SOURCE_DIR/schema/examples
strict=(-Wall -Wextra -Wconversion -pedantic -Werror)

cat >odd.xml <<'XML'
<schema name="Odd-Names" version="1.0.0" doc="*/ ??/ \">
  <label name="int" text="*/ &quot;??/&quot; %s \ é" doc="/* ends in a star *"/>
  <device name="d" title="*/" cores="2"/>
  <backend name="b" doc="??/">
    <category name="c"><counter name="n" title="*/ \" device="d" multiplier="1e-3" doc="/"/></category>
  </backend>
  <backend name="no_counters"/>
  <record name="nothing"/>
  <record name="r" deprecated="*/ int x;">
    <field name="class" type="nothing" doc="\"/>
    <field name="size" type="u8"/>
    <field name="errno" type="i8" count="size"/>
    <field name="uint8_t" type="u8"/>
    <field name="odd_names_r" type="i64" value="-9223372036854775808"/>
    <bits type="u8"/>
  </record>
  <string name="line" length="u8" terminated="true"/>
  <packet name="p" id="1" trim="1">
    <field name="at" type="u8"/>
    <base name="item"/>
    <field name="value" type="line" at="at" base="item"/>
  </packet>
  <constant name="none" type="nothing"/>
</schema>
XML
cat >main.c <<'C'
#include "odd_names_schema.h"
#include <stdio.h>
int main(void)
{
    return puts(odd_names_guid_name(ODD_NAMES_LABEL_INT)) < 0;
}
C

# Several schemas share a folder and a program, and users' text stays text.
expect_status 0 "$TRACESMITH" gen odd.xml "$examples/npu/npu.xml" "$examples/telemetry/telemetry.xml" -o all
gcc -std=c99 -O2 "${strict[@]}" -pthread -Iall main.c all/*.c -o program
[ "$(./program)" = '*/ "??/" %s \ é' ] || fail "the label reads $(./program)"
clang-19 -std=c99 "${strict[@]}" -fsyntax-only all/*.c
g++ -xc++ "${strict[@]}" -fsyntax-only all/*.c
clang++-19 -xc++ "${strict[@]}" -fsyntax-only all/*.c

# Every function of the codecs links for a Cortex-M0 with no system calls, under either compiler.
bare=(-mcpu=cortex-m0 -mthumb -Os -std=c99 "${strict[@]}")
link=(-nostartfiles --specs=nano.specs "-Wl,--entry=tsm_next_guid,--fatal-warnings")
printf '#include "%s"\n' tracesmith.c tracesmith_tables.c {armnn,rover,odd_names}_codec.c >codecs.c
arm-none-eabi-gcc "${bare[@]}" "${link[@]}" -fkeep-inline-functions -Iall codecs.c -o bare.elf
clang-19 --target=arm-none-eabi "${bare[@]}" -fshort-enums -isystem /usr/include/newlib \
    -femit-all-decls -Iall -c codecs.c
arm-none-eabi-gcc "${bare[@]}" "${link[@]}" -Wl,-z,noexecstack codecs.o -o bare.elf

# A batch's leading fields are checked and written without the code for its elements.
cat >batch.xml <<'XML'
<schema name="b" version="1.0.0">
  <header packet-size="12">
    <field name="id" type="u8" role="id"/><field name="length" type="u8" role="body-length"/>
  </header>
  <carried name="width" initial="4" one-of="2 4"/>
  <record name="item"><field name="id" type="u32" size="width"/></record>
  <record name="pair"><field name="id" type="u16"/></record>
  <packet name="items" id="1">
    <field name="version" type="u8" value="1"/><field name="items" type="item" count="rest"/>
  </packet>
  <packet name="pairs" id="2">
    <field name="width" type="u8" sets="width"/><field name="name" type="cstring"/>
    <field name="pairs" type="pair" count="rest"/>
  </packet>
</schema>
XML
cat >batch.c <<'C'
#include "b_codec.h"
#include <assert.h>
int main(void)
{
    uint8_t bytes[64];
    tsm_writer out = b_make_writer(bytes, sizeof bytes);
    assert(b_pairs_begin(&out, &(b_pairs){.width = 3}) == TSM_INVALID);
    assert(b_pairs_begin(&out, &(b_pairs){.width = 2, .pairs.count = 1}) == TSM_INVALID);
    assert(b_pairs_begin(&out, &(b_pairs){.width = 2, .name = TSM_STRING("123456789")}) == TSM_FULL);
    assert(tsm_room(&out) == sizeof bytes && out.state.carried[B_CARRIED_WIDTH] == 4);
    assert(b_pairs_begin(&out, &(b_pairs){.width = 2, .name = TSM_STRING("a")}) == TSM_OK);
    b_end_packet(&out);
    assert(b_items_begin(&out, &(b_items){.items.count = 0}) == TSM_OK);
    assert(b_item_encode(&out, &(b_item){7}) == TSM_OK);
    b_end_packet(&out);
    return tsm_written(&out) != 10 || memcmp(bytes, "\2\3\2a\0\1\3\1\7\0", 10) != 0;
}
C
expect_status 0 "$TRACESMITH" gen batch.xml -o batch
gcc -std=c99 "${strict[@]}" -Ibatch batch.c -o batches
./batches

# What two schemas import is the same in both folders.
cp "$examples/npu/npu.xml" .
expect_status 0 "$TRACESMITH" gen npu.xml -o out --stubs mine
cmp out/armnn_codec.h all/armnn_codec.h
cmp out/armnn_tables.c all/armnn_tables.c

# A stub is written once, and files that have not changed keep their dates.
echo '/* my work */' >>mine/npu_driver_stub.c
touch -d 2001-01-01 out/*.[ch]
sed -i 's|<backend|<!-- a remark -->\n&|' npu.xml
expect_status 0 "$TRACESMITH" gen npu.xml -o out --stubs mine
expect_text mine/npu_driver_stub.c 'my work'
[ -z "$(find out -maxdepth 1 -name '*.[ch]' -newermt 2002-01-01)" ] || fail "files were rewritten"

# A faulty schema leaves the output alone; a rename removes our stale files but not the user's.
echo notes >out/notes.txt
sed 's/cores="4"/cores="four"/' npu.xml >bad.xml
expect_status 1 "$TRACESMITH" gen bad.xml -o out
expect_text stderr.txt 'bad.xml:13:'
[ -f out/npu_driver_backend.h ] || fail "a failed run removed output"
sed -i 's/name="driver"/name="firmware"/' npu.xml
expect_status 0 "$TRACESMITH" gen npu.xml -o out --stubs mine
[ ! -e out/npu_driver_backend.h ] || fail "a stale file stayed"
ls out/notes.txt mine/npu_driver_stub.c mine/npu_firmware_stub.c >/dev/null

# Stubs in the output folder would be ours and the user's at once.
expect_status 2 "$TRACESMITH" gen npu.xml -o out --stubs ./out/stubs
expect_text stderr.txt 'outside the output folder'
expect_status 2 "$TRACESMITH" gen missing.xml -o out
expect_status 2 "$TRACESMITH" gen npu.xml
