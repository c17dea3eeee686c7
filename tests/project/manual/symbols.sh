# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables

both_sides() {
    cp "$block" handle.h
    expect_status 0 tracesmith site handle.h -o site
    expect_text site/handle_8h.xhtml '>defined(_WIN32)'
    expect_text site/handle_8h.xhtml '!defined(_WIN32)'
}
