# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
cp "$examples/npu/device.h" .
echo 'INPUT = device.h' >Doxyfile

not_honoured() {
    sed 's/.*: //; s/, /\n/g' "$block" | sed 's/$/ = YES/' >Doxyfile
    shows 0 tracesmith site Doxyfile
}
