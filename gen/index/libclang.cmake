# Finds libclang 17 or later. It is loaded at run time, so only its headers are used here.
file(GLOB llvm_roots /usr/lib/llvm-1[7-9] /usr/lib/llvm-[2-9][0-9])
list(SORT llvm_roots COMPARE NATURAL)
find_path(TRACESMITH_LIBCLANG_INCLUDE clang-c/Index.h HINTS ${llvm_roots} PATH_SUFFIXES include
          REQUIRED)
get_filename_component(llvm_root "${TRACESMITH_LIBCLANG_INCLUDE}" DIRECTORY)
find_library(TRACESMITH_LIBCLANG clang HINTS "${llvm_root}/lib" REQUIRED)
file(REAL_PATH "${TRACESMITH_LIBCLANG}" libclang_file)
file(GLOB clang_resources "${llvm_root}/lib/clang/[0-9][0-9]")

target_include_directories(tracesmith_core SYSTEM PRIVATE "${TRACESMITH_LIBCLANG_INCLUDE}")
target_compile_definitions(tracesmith_core PRIVATE
  TS_LIBCLANG_PATH="${libclang_file}" TS_CLANG_RESOURCE_DIR="${clang_resources}")
