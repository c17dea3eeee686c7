add_suite(capture_decoder test_decoder.c)
add_script_test(capture_decode test_decode.py)
add_script_test(capture_timeline test_timeline.py)
add_script_test(capture_limits test_limits.py)
add_script_test(capture_record test_record.py)
add_script_test(capture_random_schemas test_random_schemas.py 0 30 2)

add_executable(armnn_program armnn_program.cpp)
target_link_libraries(armnn_program PRIVATE armnn)
find_file(ARMNN_CPUREF_BACKEND Arm_CpuRef_backend.so REQUIRED
          PATHS "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/armnn22")
add_script_test(capture_real_armnn real_armnn.sh $<TARGET_FILE:armnn_program>
                "${ARMNN_CPUREF_BACKEND}")
set_tests_properties(capture_real_armnn PROPERTIES SKIP_RETURN_CODE 77)
