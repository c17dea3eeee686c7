# shellcheck shell=bash
# What the end-to-end scripts share. Sourcing it enters an empty folder that is removed on exit.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect_status STATUS COMMAND...: runs it, leaving what it printed in stdout.txt and stderr.txt.
expect_status() {
    local expected=$1 status=0
    shift
    "$@" >"$scratch/stdout.txt" 2>"$scratch/stderr.txt" || status=$?
    [ "$status" = "$expected" ] ||
        fail "'$*' exited $status, not $expected: $(cat "$scratch"/std{out,err}.txt)"
}

# expect_text FILE TEXT
expect_text() {
    grep -qF -- "$2" "$1" || fail "'$2' is not in $1: $(head -c 2000 "$1")"
}

# expect_no_text FILE TEXT
expect_no_text() {
    [ -f "$1" ] || fail "$1 is missing"
    ! grep -qF -- "$2" "$1" || fail "'$2' is in $1"
}
