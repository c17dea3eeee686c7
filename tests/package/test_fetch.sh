#!/usr/bin/env bash
# FetchContent from a local git URL: a cross build for AArch64, then a native one.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"
# shellcheck source=project.sh
source "$SOURCE_DIR/tests/package/project.sh"

mkdir repository
cp -r "$SOURCE_DIR"/{CMakeLists.txt,LICENSE,gen,templates,schema,site} repository
git -C repository init -q -b main
git -C repository add -A
git -C repository -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit -qm "A copy"

write_schemas
sed -i 's|<import|<import href="armnn/pipe.xml"/>&|' npu.xml
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(app C)
include(FetchContent)
FetchContent_Declare(Tracesmith GIT_REPOSITORY "${URL}" GIT_TAG main)
FetchContent_MakeAvailable(Tracesmith)
add_executable(app main.c)
tracesmith_generate(TARGET app SCHEMA npu.xml)
END
# Both builds share one unoptimised Tracesmith, to save time.
options=(-G Ninja -DURL="file://$scratch/repository" -DFETCHCONTENT_BASE_DIR="$scratch/fetched"
    -DFETCHCONTENT_UPDATES_DISCONNECTED=ON -DTRACESMITH_HOST_OPTIONS=-DCMAKE_BUILD_TYPE=None)

write_aarch64_toolchain
CC=aarch64-linux-gnu-gcc expect_status 0 cmake -B cross "${options[@]}" \
    --toolchain "$scratch/aarch64.cmake"
expect_status 0 cmake --build cross
expect_output "first 0" qemu-aarch64 cross/app
runs_main_job fetched/tracesmith-build/host/tracesmith

expect_status 0 cmake -B native "${options[@]}"
expect_status 0 cmake --build native
expect_output "first 0" native/app
expect_status 0 cmake --build native
expect_text stdout.txt "no work to do"

edit fetched/tracesmith-src/templates/c/tables.c 's/The tables of/The changed tables of/'
expect_status 0 cmake --build native
expect_text native/app_tracesmith/src/npu_tables.c "The changed tables of"
