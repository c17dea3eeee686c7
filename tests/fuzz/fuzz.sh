#!/usr/bin/env bash
# fuzz.sh SECONDS TARGET...: runs each target under libFuzzer, ASan and UBSan, starting from the
# project's own files. What it finds lands in build-fuzz/findings; once fixed, add it to fixtures/.
set -euo pipefail
cd "$(dirname "$0")/../.."

declare -A starts=(
    [schema]="schema/armnn/*.xml schema/examples/*/*.xml"
    [template]="templates/c/*.[ch] templates/c/codec/*"
    [doxyfile]="site/Doxyfile tests/site/fixtures/*/Doxyfile"
    [comments]="tests/site/fixtures/*/*/*.hpp gen/template/*.h tests/comments/test_*.c site/comments.md"
    [capture]="tests/captures/*.bin"
    [profile]="tests/captures/*.json"
    [cache]=""
    [codec]="tests/captures/*.bin"
)
sanitize="-fsanitize=address,undefined -fno-sanitize-recover=all"
CC=clang-19 CXX=clang++-19 cmake -B build-fuzz -G Ninja --log-level=WARNING -DTRACESMITH_FUZZ=ON \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -g $sanitize -fsanitize=fuzzer-no-link"
shopt -s nullglob
for target in "${@:2}"; do
    cmake --build build-fuzz --target "fuzz_$target"
    corpus=build-fuzz/corpus/$target
    mkdir -p "$corpus" build-fuzz/findings
    for file in ${starts[$target]} "tests/fuzz/fixtures/$target"/*; do
        cp "$file" "$corpus/${file//\//-}"
    done
    G_SLICE=always-malloc "build-fuzz/tests/fuzz/fuzz_$target" "$corpus" -max_total_time="$1" \
        -max_len=8192 -timeout=20 -print_final_stats=1 -artifact_prefix="build-fuzz/findings/$target-"
done
