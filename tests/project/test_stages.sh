#!/usr/bin/env bash
# Dependencies point one way: a stage includes only those above it in the manual's table.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"
cd "$SOURCE_DIR/gen"

above=" "
mapfile -t stages < <(sed -nE 's/^\| .([a-z]+). \|.*/\1/p' ../site/architecture.md)
for stage in "${stages[@]}"; do
    above+="$stage "
    while read -r used; do
        [[ $above == *" $used "* ]] || fail "$stage includes $used"
    done < <(sed -nE 's|^#include "([a-z]+)/.*|\1|p' "$stage"/*.[ch] | sort -u)
done
for folder in */; do
    [[ $above == *" ${folder%/} "* ]] || fail "the manual does not list $folder"
done

! grep -l 'clang-c/\|index/libclang.h' -- */*.[ch] | grep -v '^index/' || fail "libclang is used outside index"
