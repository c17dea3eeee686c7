#!/usr/bin/env bash
# gen --depfile and gen --check. The manual's test runs the recipes for Make and Meson.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"
# shellcheck source=project.sh
source "$SOURCE_DIR/tests/package/project.sh"

PATH=${TRACESMITH%/*}:$PATH
write_schemas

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
