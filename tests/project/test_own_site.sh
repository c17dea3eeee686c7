#!/usr/bin/env bash
# Tracesmith publishes its manual and its API without a warning.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"

cd "$SOURCE_DIR"
expect_status 0 "$TRACESMITH" site site/Doxyfile -o "$scratch/site"
expect_no_text "$scratch/stderr.txt" warning
expect_text "$scratch/site/index.xhtml" Tracesmith
expect_text "$scratch/site/doxygen.xhtml" 'href="comments.xhtml"'
expect_text "$scratch/site/structTsConfig.xhtml" 'Typed settings'
