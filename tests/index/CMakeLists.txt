add_executable(index_dump dump.c describe.c)
target_link_libraries(index_dump PRIVATE tracesmith_core)
