# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables

# The benchmarks take minutes and need their peers, so only the options are looked up.
benchmark() {
    expect_status 0 "$SOURCE_DIR/tests/bench/bench.py" --help
    while read -r option; do
        expect_text "$scratch/stdout.txt" "$option"
    done < <(grep -o -- '--[a-z-]*' "$block")
}
