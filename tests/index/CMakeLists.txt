add_suite(index describe.c fixture.c test_batch.c test_cache.c test_meaning.c test_repair.c
          test_scan.c)

add_script_test(index_later_runs later_runs.sh)

add_executable(index_dump dump.c describe.c)
target_link_libraries(index_dump PRIVATE tracesmith_core)
