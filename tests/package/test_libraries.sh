#!/usr/bin/env bash
# Several schemas in libraries of a C++ project, built in parallel; then cross builds.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"
# shellcheck source=project.sh
source "$SOURCE_DIR/tests/package/project.sh"

write_schemas
mkdir gpu
cat >gpu/gpu.xml <<'END'
<schema name="gpu" version="1.0.0">
  <import href="../shared schemas/deep.xml"/>
  <record name="job" c-struct="gpu_job_words"><field name="address" type="u64"/></record>
</schema>
END
echo '<schema name="dsp" version="1.0.0"><label name="filter"/></schema>' >gpu/dsp.xml
printf '#include <stdio.h>\ntypedef struct { unsigned long address; } gpu_job_words;\n' >gpu/words.h
echo 'int gpu_is_there = 1;' >gpu/gpu.c
cat >gpu/CMakeLists.txt <<'END'
add_library(gpu STATIC gpu.c)
tracesmith_generate(TARGET gpu SCHEMA gpu.xml SOURCES words.h)
tracesmith_generate(TARGET gpu SCHEMA dsp.xml)
target_compile_options(gpu PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
END
"$TRACESMITH" gen npu.xml -o unused --stubs .
sed 's/return 0;/return 5;/' npu_driver_stub.c >driver.c
rm npu_driver_stub.c
cat >main.cpp <<'END'
#include "dsp_schema.h"
#include "gpu_schema.h"
#include "npu_schema.h"
#include <stdio.h>
int main()
{
    printf("%s %s %s %u\n", npu_guid_name(DEEP_LABEL_JOB), gpu_guid_name(DEEP_LABEL_JOB),
           dsp_guid_name(DSP_LABEL_FILTER), npu_driver_read_cycles());
}
END
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(app CXX)
find_package(Tracesmith 0.1 REQUIRED)
add_subdirectory(gpu)
add_library(npu STATIC)
tracesmith_generate(TARGET npu SCHEMA npu.xml CHECK_TARGETS powerpc-linux-gnu)
target_sources(npu PRIVATE driver.c)
add_executable(app main.cpp)
target_link_libraries(app npu gpu)
tracesmith_site(TARGET docs SCHEMA gpu/dsp.xml)
END
package=(-DTracesmith_DIR="${TRACESMITH%/*}")
expect_status 0 cmake -B build -G "Ninja Multi-Config" "${package[@]}"
expect_status 0 cmake --build build --parallel 4 --config Debug --target app docs
expect_output "first first filter 5" build/Debug/app
expect_text build/docs/index.xhtml dsp

# The struct is right where a long has 64 bits, and the check knows where it has not.
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(app C)
find_package(Tracesmith REQUIRED)
add_subdirectory(gpu)
END
write_aarch64_toolchain
expect_status 0 cmake -B aarch64 -G Ninja --toolchain "$scratch/aarch64.cmake" "${package[@]}"
expect_status 0 cmake --build aarch64
edit gpu/words.h 's/unsigned long/unsigned/'
expect_status 1 cmake --build aarch64
expect_text stdout.txt "'address' lies in bytes 0-3"

edit gpu/words.h 's/unsigned/unsigned long/'
expect_status 0 cmake -B cortex -G Ninja "${package[@]}" -DCMAKE_SYSTEM_NAME=Generic \
    -DCMAKE_C_COMPILER=arm-none-eabi-gcc -DCMAKE_C_FLAGS="-mcpu=cortex-m4 -mthumb --specs=nosys.specs"
expect_status 1 cmake --build cortex
expect_text stdout.txt "'address' lies in bytes 0-3"
edit gpu/words.h 's/unsigned long/unsigned long long/'
expect_status 0 cmake --build cortex
