#!/usr/bin/env bash
# real_armnn.sh PROGRAM BACKEND_LIBRARY: records a program on the real libarmnn.
# Arm NN's address is fixed, so this runs only in a network namespace of its own.
private=(unshare --net --map-root-user)
if ! "${private[@]}" true; then
    echo "skipped: cannot make a private network namespace" >&2
    exit 77
fi
# shellcheck source=../support/script.sh
. "$SOURCE_DIR/tests/support/script.sh"
unset TRACESMITH_ADDRESS
program=("$1" "$(dirname "$2")")

expect_status 0 "${private[@]}" "$TRACESMITH" record -o run.bin --period 20ms \
    --counters "inferences run,network_loads" -- "${program[@]}"
expect_text stderr.txt "Saved armnn_program"
expect_status 0 "$TRACESMITH" decode run.bin
expect_text stdout.txt 'period_us=20000 uids=["Network loads" "Inferences run"]'

expect_status 0 "$TRACESMITH" report run.bin -o run.xhtml
cell() {
    xmllint --xpath "string(//*[@id='$1']//*[local-name()='tr'][*[1]='$2']/*[$3])" run.xhtml
}
for layer in pixels rectifier classifier scores; do
    [ "$(cell workloads $layer 2) $(cell workloads $layer 3)" = "CpuRef 5" ] ||
        fail "the report lacks five runs of '$layer' on CpuRef"
done
[ "$(cell counters "Inferences run" 8)" = 5 ] || fail "the samples do not add up to 5 inferences"

expect_status 0 "${private[@]}" "$TRACESMITH" record --list -- "${program[@]}"
expect_text stdout.txt "ArmNN_Runtime/Inferences run"
