# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
captures=$SOURCE_DIR/tests/captures

# A program with the example's counters, and Arm NN's.
cat >main.c <<'C'
#include "npu_schema.h"
#include <unistd.h>
int main(void)
{
    npu_client_start(NULL);
    usleep(30000);
    npu_client_stop();
}
C
tracesmith gen "$examples/npu/npu.xml" -o src
cc -pthread -Isrc main.c src/*.c -o program

damaged() {
    cp "$captures/file_minimal.client.bin" run.bin
    printf '\x09' | dd of=run.bin bs=1 seek=1767 conv=notrunc status=none
    shows 1 tracesmith decode run.bin
}

as_text() {
    shows 0 tracesmith decode "$captures/socket_exchange.client.bin"
}

as_jsonl() {
    shows 0 tracesmith decode "$captures/file_minimal.client.bin" --format jsonl
}
