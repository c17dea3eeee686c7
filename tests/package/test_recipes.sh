#!/usr/bin/env bash
# The manual's recipes for Make and Meson, taken from its text; and gen --check.
# shellcheck source=project.sh
source "$SOURCE_DIR/tests/package/project.sh"

PATH=${TRACESMITH%/*}:$PATH
write_schemas

recipe() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$SOURCE_DIR/site/build-systems.md" | sed '1d;$d'
}

# follows_imports PROGRAM BUILD_COMMAND...
follows_imports() {
    expect_status 0 "${@:2}"
    expect_output "first 0" "$1"
    expect_status 0 "${@:2}"
    grep -qE 'up to date|no work to do' stdout.txt || fail "it ran again: $(cat stdout.txt)"
    edit "shared schemas/deep.xml" s/first/second/
    expect_status 0 "${@:2}"
    expect_output "second 0" "$1"
    edit "shared schemas/deep.xml" s/second/first/
}

recipe meson >meson.build
expect_status 0 meson setup build
follows_imports build/app ninja -C build
recipe make >Makefile
follows_imports ./app env LC_ALL=C make

# Without a stamp, the rule's targets are the generated files.
tracesmith gen npu.xml -o "my out" --depfile out.d
expect_text out.d 'my\ out/npu_tables.c'
expect_text out.d 'shared\ schemas/deep.xml:'
expect_no_text out.d pipe.xml

expect_status 0 tracesmith gen npu.xml -o "my out" --check
sed -i 's/$/\r/' "my out/npu_tables.c"
expect_status 0 tracesmith gen npu.xml -o "my out" --check
edit npu.xml 's/"driver"/"engine"/'
cp -r "my out" before
expect_status 1 tracesmith gen npu.xml -o "my out" --check
expect_text stderr.txt "'my out/npu_tables.c' is out of date"
expect_text stderr.txt "'my out/npu_engine_backend.h' is missing"
expect_text stderr.txt "'my out/npu_driver_backend.h' is no longer generated"
diff -r before "my out" || fail "--check changed the folder"
expect_status 1 tracesmith gen npu.xml -o absent --check
[ ! -e absent ] || fail "--check made the folder"
