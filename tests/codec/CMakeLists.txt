set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
set(schemas "${PROJECT_SOURCE_DIR}/schema/examples/npu/npu.xml"
            "${PROJECT_SOURCE_DIR}/schema/examples/telemetry/telemetry.xml")
set(sources tracesmith.c tracesmith_tables.c armnn_codec.c armnn_tables.c npu_tables.c
            npu_driver_backend.c npu_driver_stub.c rover_codec.c)
list(TRANSFORM sources PREPEND "${generated}/")
add_custom_command(OUTPUT generated.stamp BYPRODUCTS ${sources}
                   COMMAND tracesmith gen ${schemas} -o "${generated}"
                   COMMAND "${CMAKE_COMMAND}" -E touch generated.stamp
                   DEPENDS tracesmith ${schemas} VERBATIM)

set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
add_library(example_codecs STATIC ${sources} generated.stamp)
target_include_directories(example_codecs PUBLIC "${generated}")
target_compile_options(example_codecs PUBLIC -O1 ${sanitize})
target_link_options(example_codecs PUBLIC ${sanitize})

add_suite(codec_captures test_captures.c)
add_suite(codec_api test_api.c)
add_suite(codec_libarmnn test_libarmnn.c libarmnn.cpp)
target_link_libraries(test_codec_captures PRIVATE example_codecs)
target_link_libraries(test_codec_api PRIVATE example_codecs)
target_link_libraries(test_codec_libarmnn PRIVATE example_codecs armnn)

add_script_test(codec_random_schemas test_random_schemas.py 0 8)
add_script_test(codec_32_bit_big_endian test_random_schemas.py 8 2 powerpc-linux-gnu-gcc qemu-ppc)
add_script_test(codec_gen test_gen.sh)
add_script_test(codec_names test_names.py)
