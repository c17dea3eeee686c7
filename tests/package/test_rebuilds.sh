#!/usr/bin/env bash
# test_rebuilds.sh GENERATOR: what each kind of change makes CMake's build do.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"
# shellcheck source=project.sh
source "$SOURCE_DIR/tests/package/project.sh"

mkdir "our tools" "my project"
cp "$TRACESMITH" "${TRACESMITH%/*}"/Tracesmith{Config,Functions}.cmake "our tools"
cd "my project"
write_schemas
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(app C)
find_package(Tracesmith REQUIRED)
add_executable(app main.c)
tracesmith_generate(TARGET app SCHEMA npu.xml STUBS backend)
END
log=$scratch/stdout.txt
generated=build/app_tracesmith/src
stub=backend/npu_driver_stub.c

build() {
    expect_status 0 cmake --build build --parallel 2
}

build_fails() {
    ! cmake --build build >"$log" 2>&1 || fail "the build did not fail"
    expect_text "$log" "$1"
}

runs_nothing() {
    build
    ! grep -E 'Generating|Checking|Building|Linking|Configuring' "$log" || fail "it ran again"
}

expect_status 0 cmake -B build -G "$1" -DCMAKE_PREFIX_PATH="$scratch/our tools"
build
expect_text "$log" "Checking the C of npu.xml"
expect_output "first 0" build/app
runs_nothing

edit $stub 's/return 0;/return 7;/'
build
expect_text "$log" Checking
expect_output "first 7" build/app
cp $stub "$scratch/stub.c"

edit npu.xml 's/<backend/<!-- a remark --> &/'
build
expect_text "$log" Generating
expect_no_text "$log" Building
runs_nothing

edit "shared schemas/deep.xml" s/first/second/
build
expect_no_text "$log" tracesmith_tables.c
expect_output "second 7" build/app

sleep 0.05
touch "$scratch/our tools/tracesmith"
build
expect_text "$log" Generating
expect_no_text "$log" Building

rm $generated/npu_tables.c
build
expect_output "second 7" build/app

# A new import joins the build, and its files go when it does.
echo '<schema name="extra" version="1.0.0"><record name="r"/></schema>' >extra.xml
edit npu.xml 's|<import|<import href="extra.xml"/>&|'
build
expect_text "$log" extra_codec.c
edit extra.xml 's/<record/<recrod/'
build_fails "extra.xml:1:"
edit npu.xml 's|<import href="extra.xml"/>||'
rm extra.xml
build
[ ! -e $generated/extra_codec.c ] || fail "a stale file stays"
runs_nothing

edit npu.xml 's|</category>|<counter name="stalls" doc="Stalls."/>&|'
build_fails "add the function 'uint32_t npu_driver_read_stalls(void)'"
build_fails "add the function"
cmp $stub "$scratch/stub.c" || fail "the user's stub was changed"

# The check sees the target's own flags.
printf '#ifdef HAS_STALLS\nuint32_t npu_driver_read_stalls(void) { return 1; }\n#endif\n' >>$stub
build_fails "add the function"
edit CMakeLists.txt "\$a target_compile_options(app PRIVATE \"SHELL:-D HAS_STALLS\")"
build
runs_nothing

expect_status 0 cmake --build build --target clean
build
expect_output "second 7" build/app
