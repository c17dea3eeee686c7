enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

add_library(test_support STATIC support/support.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC tracesmith_core PkgConfig::CHECK)
target_compile_definitions(test_support PUBLIC TS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A Check suite, run as the test NAME. The sources define ts_add_tests(); see support/support.h.
function(add_suite name)
  add_executable(test_${name} ${ARGN} "${PROJECT_SOURCE_DIR}/tests/support/main.c")
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "TRACESMITH=$<TARGET_FILE:tracesmith>")
endfunction()

# A Bash or Python script, run as the test NAME with $TRACESMITH and $SOURCE_DIR set.
function(add_script_test name script)
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "TRACESMITH=$<TARGET_FILE:tracesmith>;SOURCE_DIR=${PROJECT_SOURCE_DIR};PYTHONDONTWRITEBYTECODE=1")
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS folders)
  get_filename_component(folder "${list_file}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
