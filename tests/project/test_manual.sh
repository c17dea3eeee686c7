#!/usr/bin/env bash
# The manual's examples work as they are written.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"

# extract PAGE LANGUAGE: writes the page's blocks in that language to LANGUAGE-1, LANGUAGE-2, ...
extract() {
    rm -f "$2"-*
    awk -v language="$2" '
        /^```/ { file = $0 == "```" language ? language "-" ++count : ""; next }
        file { print > file }' "$SOURCE_DIR/$1"
}

extract site/schema.md xml
for block in xml-*; do
    expect_status 0 "$TRACESMITH" gen "$block" -o out
    gcc -std=c99 -Wall -Werror -fsyntax-only out/*_codec.c
done

extract site/generated-c.md c
expect_status 0 "$TRACESMITH" gen "$SOURCE_DIR/schema/examples/telemetry/telemetry.xml" -o out
gcc -xc -Wall -Werror -Iout c-1 out/rover_codec.c out/tracesmith.c -o example
[ "$(./example)" = hello ] || fail "the codec example printed something else"

mkdir bin
ln -s "$TRACESMITH" bin/tracesmith
export PATH=$PWD/bin:$PATH
mkdir quick
cd quick
for language in xml c sh; do
    extract site/quick-start.md $language
done
mv xml-1 meter.xml
mv c-1 main.c
cat sh-* | bash -e >../steps.txt
expect_text ../steps.txt kitchen
