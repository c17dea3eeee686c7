find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(TS_LIBRARIES REQUIRED IMPORTED_TARGET
                  glib-2.0>=2.68 libxml-2.0 libcjson libcmark-gfm)

add_library(tracesmith_warnings INTERFACE)
target_compile_options(tracesmith_warnings INTERFACE
  -Wall -Wextra -Wshadow "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  -Wformat=2 -Wundef -Wvla
  -Wwrite-strings -Wpointer-arith $<$<BOOL:${TRACESMITH_WERROR}>:-Werror>)

# Templates and built-in schemas are compiled in, so that the program runs from anywhere.
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/templates/*" "${PROJECT_SOURCE_DIR}/schema/*")
list(TRANSFORM resources PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE resource_files)
add_custom_command(
  OUTPUT resource_table.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DNAMES=${resources}"
          -DOUTPUT=resource_table.c -P "${CMAKE_CURRENT_SOURCE_DIR}/base/embed.cmake"
  DEPENDS base/embed.cmake ${resource_files}
  COMMENT "Embedding templates and schemas" VERBATIM)

file(GLOB library_sources CONFIGURE_DEPENDS */*.c)
file(GLOB command_sources CONFIGURE_DEPENDS cli/*.c)
list(REMOVE_ITEM library_sources ${command_sources})

add_library(tracesmith_core STATIC ${library_sources} resource_table.c)
target_include_directories(tracesmith_core PUBLIC .)
target_compile_definitions(tracesmith_core PUBLIC _GNU_SOURCE TS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tracesmith_core PUBLIC tracesmith_warnings cmark-gfm-extensions
                      PkgConfig::TS_LIBRARIES Threads::Threads ${CMAKE_DL_LIBS} m)
include(index/libclang.cmake)

add_executable(tracesmith ${command_sources})
target_link_libraries(tracesmith PRIVATE tracesmith_core)
set_target_properties(tracesmith PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Only the program is optimised across files: doing so again for each test would take minutes.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
  target_compile_options(tracesmith_core PRIVATE -flto -ffat-lto-objects -fno-plt)
  target_link_options(tracesmith_core INTERFACE
    $<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,tracesmith>,-flto=auto,-fno-lto>)
endif()
