cmake_minimum_required(VERSION 3.21)
project(Tracesmith VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Profiling schemas to checked C and reference sites")

if(NOT PROJECT_IS_TOP_LEVEL)
  include(gen/subproject.cmake)
  return()
endif()

option(TRACESMITH_TESTS "Build the tests" ON)
option(TRACESMITH_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  set(CMAKE_C_FLAGS_RELEASE "-O2 -g1" CACHE STRING "Release flags" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_subdirectory(gen)
include(gen/package.cmake)

if(TRACESMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
