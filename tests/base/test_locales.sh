#!/usr/bin/env bash
# Each command gives the same bytes in any locale, with accents and spaces in its paths, and so
# does a generated client in a program that has called setlocale().
source "$SOURCE_DIR/tests/support/script.sh"
unset LANGUAGE LANG
export LC_ALL=C

# Decimal commas; an I whose lower case has no dot; and letters above 127 in one byte.
locales=(de_DE.UTF-8 tr_TR.UTF-8 fr_FR.ISO-8859-1)
declare -A proofs=([C]='0.5 i 0' [de_DE.UTF-8]='0,5 i 0' [tr_TR.UTF-8]='0,5 I 0'
    [fr_FR.ISO-8859-1]='0,5 i 1')
mkdir locales
export LOCPATH=$scratch/locales
for locale in "${locales[@]}"; do
    localedef -i "${locale%.*}" -f "${locale#*.}" "locales/$locale"
done

inputs="entrée İ ı"
mkdir "$inputs"
cat >"$inputs/schéma 1.xml" <<'XML'
<schema name="lift" version="1.0.0" doc="İstanbul's Işık lift, à 1.5 m/s.">
  <import href="armnn/pipe.xml"/>
  <label name="trip" doc="One trip."/>
  <category name="Lift">
    <counter name="idle" title="IDLE time" multiplier="1234.5" doc="Idling."/>
  </category>
</schema>
XML
sed 's/1234.5/0.25/; s/"trip"/"ride"/' "$inputs/schéma 1.xml" >"$inputs/schéma 2.xml"
cat >"$inputs/Işık é.h" <<'C'
/** @file
 * Zähler, and <B>INDEX</B>.
 *
 * # İlk IŞIK É
 */
/** Sorts before the others only in ASCII. @see idle */
int Zebra(double limit);
/** Café. */
int idle(void);
/** @defgroup io Éclair I/O */
/** 1.5 */
#define INDEX 1.5
C
printf 'PROJECT_NAME = "Café İ"\nINPUT = "%s"\nSOURCE_BROWSER = yes\nEXTRACT_ALL = YES\n' \
    "$inputs" >"$inputs/Doxyfile é"
cp "$SOURCE_DIR/tests/captures/socket_exchange.client.bin" "$inputs/Arm NN é.bin"
cp "$SOURCE_DIR/tests/captures/real_profile_out.json" "$inputs/profil é.json"

# The program prints what shows its locale. Its clock stands still and it has no thread, so its
# stream differs only in the process id.
cat >main.c <<'C'
#include "lift_schema.h"
#include <ctype.h>
#include <locale.h>
#include <stdio.h>

static uint64_t read_clock(void)
{
    return 1234567;
}

int main(int argc, char **argv)
{
    static char memory[16384];
    setlocale(LC_ALL, "");
    printf("%.1f %c %d", 0.5, tolower('I'), isalpha(0xE9) != 0);
    const tsm_options options = {.file = argv[argc - 1], .is_polled = true, .clock = read_clock,
                                 .memory = memory, .memory_bytes = sizeof memory,
                                 .process_name = "Işık \xE9"};
    if (lift_client_start(&options))
        return 1;
    lift_add_idle(3);
    for (int i = 0; i < 1000; i++)
        armnn_end(lift_begin_trip("INDEX café \xE9"));
    lift_client_stop();
}
C
expect_status 0 "$TRACESMITH" gen "$inputs/schéma 1.xml" -o src
gcc -pthread -Isrc main.c src/*.c -o lift
./lift "$inputs/lift é.bin" >/dev/null 2>&1

# keep NAME STATUS ARGUMENT...: runs a command, and keeps what it printed.
keep() {
    expect_status "$2" "$TRACESMITH" "${@:3}"
    cat stdout.txt stderr.txt >"$out/$1.txt"
}

run_all() {
    local out="sortie ü" schema="$inputs/schéma 1.xml" format capture
    rm -rf cache
    mkdir "$out"
    keep gen 0 gen "$schema" -o "$out/gen é"
    keep check 0 check "$schema" "$out/gen é"
    keep site 0 site "$inputs/Doxyfile é" -o "$out/site é"
    keep init 0 init "$out/init é"
    for format in text markdown json xhtml; do
        keep "diff $format" 1 diff "$schema" "$inputs/schéma 2.xml" --format "$format"
    done
    for capture in "Arm NN é.bin" "lift é.bin"; do
        for format in text jsonl summary trace profile; do
            keep "$capture $format" 0 decode "$inputs/$capture" --schema "$schema" --format "$format"
        done
    done
    for capture in "lift é.bin" "profil é.json"; do
        keep "$capture report" 0 report "$inputs/$capture" -o "$out/$capture.xhtml"
    done
    keep missing 2 decode "$inputs/absent é"
    keep usage 2 decode --état
    keep help 0 decode --help

    expect_status 0 ./lift "run é.bin"
    [ "$(cat stdout.txt)" = "${proofs[$LC_ALL]}" ] || fail "$LC_ALL is not in force: $(cat stdout.txt)"
    cp stderr.txt "$out/client log.txt"
    expect_status 0 "$TRACESMITH" decode "run é.bin"
    LC_ALL=C sed -E 's/(pid|thread_id)=[0-9]+//' stdout.txt >"$out/client.txt"
    mv "$out" "$LC_ALL"
}

run_all
expect_text C/client.txt 'value="INDEX caf?? ?"'
grep -qE 'value="dropped [0-9]{4} messages"' C/client.txt || fail "no drops were reported"
expect_text "C/diff text.txt" 1234.5
expect_text "C/lift é.bin trace.txt" 3703.5
grep -rqF 'İlk IŞIK É' "C/site é" || fail "the site lacks the header's text"
for locale in "${locales[@]}"; do
    LC_ALL=$locale run_all
    diff -r C "$locale" >differences.txt || fail "$locale: $(head -c 2000 differences.txt)"
done
