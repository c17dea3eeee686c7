# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
mkdir src

documented() {
    cat - "$block" >src/link.h <<'C'
/** @file */
#include <stddef.h>
#define MAX_PACKET_SIZE 64 /**< In bytes. */
typedef struct Link Link;  /**< A connection. */
Link *open_link(void);     /**< Connects. */
void flush(void);          /**< Sends. */
C
    compile src/link.h
    expect_status 0 tracesmith site src -o site
    expect_no_text "$scratch/stderr.txt" warning
    expect_text site/link_8h.xhtml "Not for interrupt handlers."
}

misspelt() {
    sed -i 's/@param size/@param sise/' src/link.h
    shows 0 tracesmith site src -o site
}
