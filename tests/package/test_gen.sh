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

# Names stay names: each tool follows the import, and none runs a part of it.
printf 'include odd.d\nodd.stamp:\n\t@echo ran\n' >Makefile
# shellcheck disable=SC2016 # nothing may expand these
for name in 'a b#c:d' '$(shell touch made)' '`touch made`' 'SHELL=x' '100%' 'a\ b' 'é[1]'; do
    echo '<schema name="inner" version="1.0.0"/>' >"$name.xml"
    echo "<schema name='odd' version='1.0.0'><import href='$name.xml'/></schema>" >odd.xml
    tracesmith gen odd.xml -o odd --depfile odd.d --stamp odd.stamp
    expect_status 0 make -q odd.stamp
    touch -d '1 minute' "$name.xml"
    expect_output ran make -s odd.stamp 2>/dev/null
done
for name in 'x;touch made' 'x&#10;y'; do
    echo '<schema name="inner" version="1.0.0"/>' >"${name/&#10;/$'\n'}"
    echo "<schema name='odd' version='1.0.0'><import href='$name'/></schema>" >odd.xml
    for option in --depfile=refused.d --list; do
        expect_status 2 tracesmith gen odd.xml -o odd $option
        expect_text stderr.txt "build systems cannot take the"
    done
done
[[ ! -e made && ! -e refused.d ]] || fail "a name was run, or written"

cp npu.xml ./-dash.xml
expect_status 0 tracesmith gen -o dash -- -dash.xml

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
