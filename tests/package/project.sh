# shellcheck shell=bash disable=SC2154
# What the tests of build systems share. It comes after support/script.sh.
unset MAKEFLAGS

# A schema with a backend, and imports two deep. It has no client, so it compiles quickly.
write_schemas() {
    mkdir -p "shared schemas"
    cat >npu.xml <<'END'
<schema name="npu" version="1.0.0">
  <import href="shared schemas/middle.xml"/>
  <backend name="driver">
    <category name="NPU">
      <counter name="cycles" doc="Cycles."/>
    </category>
  </backend>
</schema>
END
    cat >"shared schemas/middle.xml" <<'END'
<schema name="middle" version="1.0.0">
  <import href="deep.xml"/>
</schema>
END
    cat >"shared schemas/deep.xml" <<'END'
<schema name="deep" version="1.0.0">
  <label name="job" text="first"/>
</schema>
END
    cat >main.c <<'END'
#include "npu_schema.h"
#include <stdio.h>
int main(void)
{
    printf("%s %u\n", npu_guid_name(DEEP_LABEL_JOB), (unsigned)npu_driver_read_cycles());
}
END
}

# edit FILE SED_SCRIPT: waits first, since the dates of files are coarser than a quick build.
edit() {
    sleep 0.05
    sed -i "$2" "$1"
}

# expect_output TEXT COMMAND...
expect_output() {
    local output
    output=$("${@:2}")
    [ "$output" = "$1" ] || fail "'${*:2}' printed '$output', not '$1'"
}

# runs_main_job PROGRAM
runs_main_job() {
    cp "$SOURCE_DIR/schema/examples/npu/npu.xml" "$scratch/main job.xml"
    rm -rf "$scratch/main job"
    expect_status 0 "$1" build "$scratch/main job.xml" -o "$scratch/main job"
    expect_text "$scratch/main job/src/npu_tables.h" NPU_LABEL_DMA
    expect_text "$scratch/main job/site/index.xhtml" npu
}

write_aarch64_toolchain() {
    cat >"$scratch/aarch64.cmake" <<'END'
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-a53")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_FIND_ROOT_PATH /usr/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
END
}
