cmake_minimum_required(VERSION 3.21)
project(Tracesmith VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Profiling schemas to checked C and reference sites")

option(TRACESMITH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TRACESMITH_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  set(CMAKE_C_FLAGS_RELEASE "-O2 -g1" CACHE STRING "Release flags" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_subdirectory(gen)

if(TRACESMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
