add_suite(base test_base.c)

add_library(disk_faults MODULE faults.c)
target_compile_definitions(disk_faults PRIVATE _GNU_SOURCE)
target_link_libraries(disk_faults PRIVATE tracesmith_warnings)
add_script_test(faults test_faults.sh $<TARGET_FILE:disk_faults> 4)
add_script_test(locales test_locales.sh)
