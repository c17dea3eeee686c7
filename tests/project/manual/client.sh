# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
tracesmith gen "$examples/npu/npu.xml" -o out/src

# Statements, after a function of their own if the block starts with one.
statements() {
    local split=0
    [[ $(<"$block") != static* ]] || split=$(grep -nxm1 '}' "$block" | cut -d: -f1)
    compile "$@" - <<C
#include "npu_schema.h"
extern struct model { uint64_t guid; const char *name; } model;
extern uint32_t jobs_waiting;
ptrdiff_t uart_put(const uint8_t *data, size_t size);
uint64_t read_timer_ns(void);
void do_some_work(void);
#pragma GCC diagnostic ignored "-Wunused-parameter"
$(head -n "$split" "$block")
void example(void)
{
$(tail -n "+$((split + 1))" "$block")
}
C
}

bare_metal() {
    statements -DTSM_BARE_METAL
}
