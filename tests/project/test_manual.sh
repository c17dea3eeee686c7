#!/usr/bin/env bash
# test_manual.sh PAGE: the page's examples work as they are written, in order, in a clean folder.
#
# A block is tested by its language. A word after the language asks for something else: a file's
# name saves it there, and any other word names a function below or in manual/NAME.sh, which also
# sets the folder up. The function finds the block in the file $block.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"

page=$SOURCE_DIR/$1
examples=$SOURCE_DIR/schema/examples
printed=$scratch/printed.txt
mkdir blocks work
export PATH=${TRACESMITH%/*}:$PATH TRACESMITH_ADDRESS=$scratch/socket GIT_CONFIG_GLOBAL=/dev/null
unset MAKEFLAGS

# run_script STATUS FILE
run_script() {
    expect_status "$1" bash -e -o pipefail "$2"
    cat "$scratch"/std{out,err}.txt >"$printed"
}

compile() {
    cc -std=c99 -Wall -Wextra -Werror -fsyntax-only -Iout/src -xc "$@"
}

commit_all() {
    git init -q -b main
    git add -A
    git -c user.name=Test -c user.email=test@example.invalid commit -qm Start
    git update-ref refs/remotes/origin/main HEAD
}

# shows STATUS COMMAND...: the command prints each line of the block.
shows() {
    expect_status "$@"
    cat "$scratch"/std{out,err}.txt >"$printed"
    test_text
}

test_sh() {
    run_script 0 "$block"
}

test_xml() {
    expect_status 0 tracesmith gen "$block" -o "$block.out"
    compile "$block.out"/*_codec.c
}

test_c() {
    compile "$block"
}

without_line_numbers() {
    sed -E 's/:[0-9]+:[0-9]+:/:/; s/^ *[0-9]* \| / | /' "$1"
}

test_text() {
    ! without_line_numbers "$block" | grep -vxFf <(without_line_numbers "$printed") ||
        fail "those lines are not in: $(head -c 2000 "$printed")"
}

test_json() {
    test_text
}

# A command, after "$ ", that finds faults, and then what it prints.
test_console() {
    sed -n 's/^\$ //p' "$block" >"$block.sh"
    sed -i '/^\$ /d' "$block"
    run_script 1 "$block.sh"
    test_text
}

# Lines of an example project, which other blocks build.
excerpt() {
    local text
    text=$(sed 's/^ *//' "$examples"/*/*.c)
    [[ $text == *"$(sed 's/^ *//' "$block")"* ]] || fail "no example has these lines"
}

# A synopsis, as the program gives it.
usage() {
    tracesmith help | sed 's/^ *//' >"$printed"
    test_text
}

# A drawing, with nothing to run.
drawing() {
    :
}

mapfile -t fences < <(awk -v folder="$scratch/blocks" '
    /^ *```/ {
        file = file ? "" : folder "/" NR
        if (sub(/^ *```/, "") && file) print NR, $0
        next
    }
    file { print >file }' "$page")

cd work
set_up=$SOURCE_DIR/tests/project/manual/$(basename "$page" .md).sh
# shellcheck source=/dev/null
[ ! -f "$set_up" ] || source "$set_up"
for fence in "${fences[@]}"; do
    read -r line language mark <<<"$fence"
    block=$scratch/blocks/$line
    echo "$1:$line: $language $mark"
    if [[ $mark == *.* ]]; then
        cp "$block" "$mark"
    else
        handler=${mark:-test_$language}
        declare -F "${handler//-/_}" >/dev/null || fail "nothing tests this block; see $0"
        "${handler//-/_}"
    fi
done
