# The benchmarks compile their own programs. These targets only let clang-tidy read the sources.
add_custom_target(bench_headers
  COMMAND tracesmith gen "${CMAKE_CURRENT_SOURCE_DIR}/codec/sample.xml"
          "${PROJECT_SOURCE_DIR}/schema/examples/npu/npu.xml" -o generated
  COMMAND barectf generate "${CMAKE_CURRENT_SOURCE_DIR}/codec/barectf.yaml" VERBATIM)
file(GLOB sources CONFIGURE_DEPENDS */*.c */*.cpp)
add_library(bench_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(bench_sources PRIVATE client codec ../codec "${CMAKE_CURRENT_BINARY_DIR}"
                           "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(bench_sources PRIVATE _GNU_SOURCE)
target_compile_features(bench_sources PRIVATE cxx_std_17)
