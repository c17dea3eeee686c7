# Tracesmith inside another project, through FetchContent or add_subdirectory().
#
# The program is built in a folder of its own while that project is configured. So it is made for
# the host even in a cross build, takes none of the project's flags, and can tell CMake which files
# a schema gives.
set(TRACESMITH_EXECUTABLE "" CACHE FILEPATH "A Tracesmith to use instead of building one")
set(TRACESMITH_HOST_OPTIONS "" CACHE STRING "CMake arguments for building Tracesmith itself")

function(tracesmith_run_for_host step)
  set(clean_environment "")
  foreach(name CFLAGS LDFLAGS CMAKE_BUILD_TYPE CMAKE_TOOLCHAIN_FILE CMAKE_GENERATOR MAKEFLAGS)
    list(APPEND clean_environment --unset=${name})
  endforeach()
  if(CMAKE_CROSSCOMPILING)
    foreach(name CC PKG_CONFIG PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR)
      list(APPEND clean_environment --unset=${name})
    endforeach()
  endif()
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env ${clean_environment} "${CMAKE_COMMAND}" ${ARGN}
                  OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(NOTICE "${log}")
    message(FATAL_ERROR "Tracesmith could not be ${step} for the host. Running "
            "'${PROJECT_SOURCE_DIR}/run build' installs or names the packages that it needs.")
  endif()
endfunction()

function(tracesmith_build_for_host folder)
  set(options -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}")
  list(TRANSFORM options REPLACE "^Ninja Multi-Config$" Ninja)
  if(NOT CMAKE_CROSSCOMPILING)
    list(APPEND options "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}")
  endif()
  if(NOT EXISTS "${folder}/tracesmith")
    message(STATUS "Building Tracesmith for the host, which takes a while the first time")
  endif()
  tracesmith_run_for_host(configured -S "${PROJECT_SOURCE_DIR}" -B "${folder}" ${options}
                          -DTRACESMITH_TESTS=OFF ${TRACESMITH_HOST_OPTIONS})
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  tracesmith_run_for_host(built --build "${folder}" --parallel ${cores})
  file(GLOB_RECURSE inputs gen/* templates/* schema/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
endfunction()

include("${PROJECT_SOURCE_DIR}/templates/cmake/TracesmithFunctions.cmake")
if(TRACESMITH_EXECUTABLE)
  _tracesmith_use_program("${TRACESMITH_EXECUTABLE}")
else()
  tracesmith_build_for_host("${PROJECT_BINARY_DIR}/host")
  _tracesmith_use_program("${PROJECT_BINARY_DIR}/host/tracesmith")
endif()
