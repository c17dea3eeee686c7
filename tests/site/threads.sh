#!/usr/bin/env bash
# Threads race to be the first that tidies HTML. A deadlock there shows in a few runs of a hundred.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

for page in {1..8}; do
    printf '/** \\page p%d P\n<div><b>x</div> */\n' "$page"
done >a.dox
printf 'INPUT = a.dox\nQUIET = YES\n' >Doxyfile

for _ in {1..100}; do
    rm -rf cache site
    XDG_CACHE_HOME=$PWD/cache TRACESMITH_JOBS=2 timeout 10 "$TRACESMITH" site Doxyfile -o site
done
grep -q '<b>x</b>' site/p8.html
