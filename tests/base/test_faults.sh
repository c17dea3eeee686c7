#!/usr/bin/env bash
# A kill or a full disk at each write, an unwritable folder and two runs at once, for gen and site.
# Each run goes from an old input's output, or from an empty folder, to a new input's output.
# The arguments are the library that strikes, and the step between the calls that it strikes.
source "$SOURCE_DIR/tests/support/script.sh"
faults=$1 step=$2

# Each version has a file that the other lacks.
write_inputs() {
    mkdir -p code
    printf '/** Version %s. */\nstruct only_in_%s { int a; /**< A. */ };\n' "$1" "$1" >code/a.h
    echo 'INPUT = code' >Doxyfile
    cat >schema.xml <<EOF
<schema name="app" version="1.0.0">
  <import href="armnn/pipe.xml"/>
  <label name="$1"/>
  <backend name="only_in_$1"><category name="C"><counter name="c" doc="C."/></category></backend>
</schema>
EOF
}

gen() { "$@" "$TRACESMITH" gen schema.xml -o work/out --stubs work/stubs; }
site() { "$@" "$TRACESMITH" site Doxyfile -o work/out; }

prepare() {
    rm -rf work old new cache
    write_inputs new
    "$1" >/dev/null
    mv work new
    write_inputs old
    "$1" >/dev/null
    echo mine | tee new/out/notes >work/out/notes
    cp work/stubs/* new/stubs 2>/dev/null || true
    mv work old
    write_inputs new
}

prepare_empty() {
    rm -r old/out new/out/notes
    mkdir old/out
}

reset() {
    rm -rf work mark
    cp -a old work
}

# A stub's temporary file may stay behind.
ignored=(-x '*.c.??????')

expect_whole_files() {
    local file
    for file in $(diff -rqN "${ignored[@]}" -x '.tracesmith-*' old work | cut -d ' ' -f 4); do
        [[ ! -e $file && ! -e new/${file#work/} ]] || cmp "$file" "new/${file#work/}" ||
            fail "$1: $file is neither old nor new"
    done
}

expect_recovery() {
    "$1" >/dev/null
    diff -r "${ignored[@]}" new work || fail "$2: the next run is wrong"
}

strike_each_call() {
    local command=$1 fault=$2 at status
    for ((at = 1; ; at += step)); do
        reset
        status=0
        ("$command" env LD_PRELOAD="$faults" ASAN_OPTIONS=verify_asan_link_order=0 \
            FAULT="$fault" FAULT_AT=$at FAULT_MARK=mark || exit) >log.txt 2>&1 || status=$?
        [ -e mark ] || break
        case $fault-$status in
        kill-137) expect_whole_files "$command, killed at call $at" ;;
        full-0) diff -r new/out work/out || fail "$command, full at call $at, claims success" ;;
        full-2)
            expect_text log.txt "No space left"
            diff -r -x .tracesmith-files old/out work/out || fail "$command, full at call $at"
            ;;
        *) fail "$command, $fault at call $at, exited $status: $(cat log.txt)" ;;
        esac
        expect_recovery "$command" "$command, $fault at call $at"
    done
    [ $at -gt 8 ] || fail "$command made only $at calls"
    echo "$command: $fault at $((at / step)) calls"
}

refuse_unwritable_folder() {
    local as_user=(env)
    # Root may write anywhere, until it gives that up.
    [ "$(id -u)" != 0 ] || as_user=(setpriv --bounding-set=-dac_override)
    reset
    chmod a-w work/out
    expect_status 2 "$1" "${as_user[@]}"
    chmod u+w work/out
    expect_text stderr.txt "Permission denied"
    diff -r old/out work/out
    expect_recovery "$1" "$1 after an unwritable folder"
}

run_together() {
    local runs=() run
    reset
    rm -rf cache
    for _ in 1 2 3; do
        "$1" >/dev/null &
        runs+=($!)
    done
    for run in "${runs[@]}"; do
        wait "$run" || fail "one of three runs of $1 failed"
    done
    diff -r new work
    expect_recovery "$1" "$1 after three runs at once"
}

for command in gen site; do
    prepare $command
    strike_each_call $command kill
    strike_each_call $command full
    refuse_unwritable_folder $command
    run_together $command
    prepare_empty
    strike_each_call $command kill
    strike_each_call $command full
    run_together $command
done
