# Finds libclang 17 or later. It is loaded at run time, so only its headers are used here.
# Set TRACESMITH_LLVM_ROOT to choose among several, such as /usr/lib/llvm-19.
file(GLOB llvm_roots /usr/lib/llvm-1[7-9] /usr/lib/llvm-[2-9][0-9] /usr/lib/llvm/[1-9][0-9]
     /usr/lib64/llvm[1-9][0-9])
list(SORT llvm_roots COMPARE NATURAL)
find_path(TRACESMITH_LLVM_ROOT include/clang-c/Index.h
          HINTS ${llvm_roots} ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH}
          DOC "The folder in which libclang 17 or later is installed")
if(NOT TRACESMITH_LLVM_ROOT)
  message(FATAL_ERROR "libclang 17 or later is needed: install libclang-19-dev or the like")
endif()
find_library(libclang_link clang PATHS "${TRACESMITH_LLVM_ROOT}" PATH_SUFFIXES lib64 lib
             NO_DEFAULT_PATH NO_CACHE REQUIRED)
file(REAL_PATH "${libclang_link}" libclang_file)

# The resource folder holds stddef.h. Since Clang 16 it is named after the major version.
file(GLOB clang_resources "${TRACESMITH_LLVM_ROOT}/lib*/clang/1[7-9]/include/stddef.h"
     "${TRACESMITH_LLVM_ROOT}/lib*/clang/[2-9][0-9]/include/stddef.h")
if(NOT clang_resources)
  message(FATAL_ERROR "${TRACESMITH_LLVM_ROOT} lacks the built-in headers of Clang 17 or later")
endif()
list(GET clang_resources -1 clang_resources)
string(REGEX REPLACE "/include/stddef.h$" "" clang_resources "${clang_resources}")

set(system_folders ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES})
list(JOIN system_folders ":" system_folders)

target_include_directories(tracesmith_core SYSTEM PRIVATE "${TRACESMITH_LLVM_ROOT}/include")
target_compile_definitions(tracesmith_core PRIVATE
  TS_LIBCLANG_PATH="${libclang_file}" TS_CLANG_RESOURCE_DIR="${clang_resources}"
  TS_SYSTEM_INCLUDE_PATH="${clang_resources}/include:${system_folders}")
