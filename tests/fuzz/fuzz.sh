#!/usr/bin/env bash
# fuzz.sh SECONDS TARGET...: runs each target under libFuzzer, ASan and UBSan, starting from the
# project's own files. What it finds lands in build-fuzz/findings; once fixed, add it to fixtures/.
set -euo pipefail
cd "$(dirname "$0")/../.."
shopt -s nullglob

# The first inputs. Those in `cut_starts` are cut into pieces, as short inputs run faster.
declare -A starts=(
    [schema]="schema/examples/*/*.xml tests/*/*.xml tests/check/fixtures/*.xml templates/init/*/*.xml"
    [doxyfile]="site/Doxyfile tests/site/fixtures/*/Doxyfile"
    [capture]="tests/captures/*.bin"
    [profile]="tests/captures/*.json"
    [codec]="tests/captures/*.bin"
)
declare -A cut_starts=(
    [template]="templates/c/*.[ch] templates/c/codec/*"
    [comments]="tests/site/fixtures/*/*/*.hpp gen/template/*.h templates/index/std/*.hpp site/*.md"
    [scan]="tests/site/fixtures/*/*/*.[ch]pp templates/index/*/*.hpp"
)
# The short strings in a parser's source are its keywords.
declare -A keyword_sources=(
    [schema]="schema/*.xsd gen/schema/*.c"
    [template]="gen/template/*.c"
    [doxyfile]="gen/config/*.[ch]"
    [comments]="gen/comments/*.c gen/source/*.c"
    [scan]="gen/index/scan*.c gen/source/*.c"
    [profile]="gen/report/*.c"
)
declare -A longest=([comments]=2048 [doxyfile]=512 [template]=2048 [cache]=1024 [scan]=2048)

gather_starts() {
    local target=$1 corpus=$2 file
    for file in ${starts[$target]:-} "tests/fuzz/fixtures/$target"/*; do
        cp "$file" "$corpus/${file//\//-}"
    done
    for file in ${cut_starts[$target]:-}; do
        split -C 1500 "$file" "$corpus/${file//\//-}-"
    done
    [ "$target" != schema ] || PYTHONPATH=tests/codec /usr/bin/python3 -B - "$corpus" <<'PYTHON'
import pathlib, sys, random_schema
for seed in range(40):
    text = random_schema.random_schema(seed).xml()
    pathlib.Path(sys.argv[1], f"random-{seed}").write_text(text.replace("><", ">\n<"))
PYTHON
}

list_keywords() {
    local file
    printf '%s\n' '"\x0c"'
    for file in ${keyword_sources[$1]:-}; do
        grep -ohE '"[][A-Za-z0-9_@#<>{}/!~$&:.=-]{2,28}"' "$file" || true
    done | sort -u
}

sanitize="-fsanitize=address,undefined -fno-sanitize-recover=all"
CC=clang-19 CXX=clang++-19 cmake -B build-fuzz -G Ninja --log-level=WARNING -DTRACESMITH_FUZZ=ON \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -g $sanitize -fsanitize=fuzzer-no-link"
for target in "${@:2}"; do
    cmake --build build-fuzz --target "fuzz_$target"
    corpus=build-fuzz/corpus/$target
    mkdir -p "$corpus" build-fuzz/findings
    gather_starts "$target" "$corpus"
    list_keywords "$target" >"$corpus.dict"
    G_SLICE=always-malloc "build-fuzz/tests/fuzz/fuzz_$target" "$corpus" -dict="$corpus.dict" \
        -max_total_time="$1" -max_len="${longest[$target]:-8192}" -timeout=20 -print_final_stats=1 \
        -artifact_prefix="build-fuzz/findings/$target-"
done
