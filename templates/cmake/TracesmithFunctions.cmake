# tracesmith_generate() and tracesmith_site(). The manual's "Build systems" describes both.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(_tracesmith_use_program program)
  if(NOT TARGET Tracesmith::tracesmith)
    add_executable(Tracesmith::tracesmith IMPORTED GLOBAL)
    set_target_properties(Tracesmith::tracesmith PROPERTIES IMPORTED_LOCATION "${program}")
  endif()
endfunction()

function(_tracesmith_make_absolute variable base)
  set(absolute_paths "")
  foreach(path IN LISTS ${variable})
    get_filename_component(path "${path}" ABSOLUTE BASE_DIR "${base}")
    list(APPEND absolute_paths "${path}")
  endforeach()
  set(${variable} "${absolute_paths}" PARENT_SCOPE)
endfunction()

# All calls for one target share a folder, so what their schemas import is compiled once. The work
# waits for the end of the top folder, when the target has all of its sources and flags.
function(tracesmith_generate)
  cmake_parse_arguments(PARSE_ARGV 0 arg "NO_STUBS;NO_CHECK" "TARGET;STUBS"
                        "SCHEMA;SOURCES;CHECK_TARGETS")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_SCHEMA)
    message(FATAL_ERROR "Usage: tracesmith_generate(TARGET target SCHEMA file... "
            "[STUBS folder | NO_STUBS] [SOURCES file...] [CHECK_TARGETS triple...] [NO_CHECK])")
  endif()
  if(TARGET "${arg_TARGET}")
    get_target_property(type ${arg_TARGET} TYPE)
  endif()
  if(NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE|OBJECT)_LIBRARY)$")
    message(FATAL_ERROR "tracesmith_generate: TARGET '${arg_TARGET}' must be a program or a "
            "compiled library; call add_executable() or add_library() first")
  endif()

  get_target_property(earlier ${arg_TARGET} _TRACESMITH_SCHEMA)
  if(NOT earlier)
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\"
                                             CALL _tracesmith_finish ${arg_TARGET})")
    get_target_property(binary_dir ${arg_TARGET} BINARY_DIR)
    target_include_directories(${arg_TARGET} PUBLIC
                               "$<BUILD_INTERFACE:${binary_dir}/${arg_TARGET}_tracesmith/src>")
    _tracesmith_link_threads(${arg_TARGET})
  endif()
  foreach(key SCHEMA STUBS SOURCES)
    _tracesmith_make_absolute(arg_${key} "${CMAKE_CURRENT_SOURCE_DIR}")
  endforeach()
  foreach(key SCHEMA STUBS SOURCES CHECK_TARGETS NO_STUBS NO_CHECK)
    if(arg_${key})
      set_property(TARGET ${arg_TARGET} APPEND PROPERTY _TRACESMITH_${key} ${arg_${key}})
    endif()
  endforeach()
endfunction()

# By property, since a target may use only one of the two forms of target_link_libraries().
function(_tracesmith_link_threads target)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES -pthread)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES -pthread)
  endif()
endfunction()

# Sets `variable` to the target's own C and C++ files that exist before the build.
function(_tracesmith_own_sources variable target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(source_dir ${target} SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "\\.([cC]|cc|cpp|cxx|h|hh|hpp|hxx)$")
  list(FILTER sources EXCLUDE REGEX "\\$<")
  _tracesmith_make_absolute(sources "${source_dir}")
  set(${variable} "")
  foreach(source IN LISTS sources)
    get_source_file_property(is_generated "${source}" TARGET_DIRECTORY ${target} GENERATED)
    if(EXISTS "${source}" AND NOT is_generated)
      list(APPEND ${variable} "${source}")
    endif()
  endforeach()
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

# Sets `variable` to whether one of the sources defines the backend whose stub this is.
function(_tracesmith_has_backend variable stub)
  get_filename_component(name "${stub}" NAME)
  string(REGEX REPLACE "stub\\.c$" "" stem "${name}")
  set(${variable} FALSE PARENT_SCOPE)
  foreach(source IN LISTS ARGN)
    file(STRINGS "${source}" lines LIMIT_COUNT 1
         REGEX "(^|void[ \t]+)${stem}register[ \t]*\\([^;]*(\\{|$)")
    if(lines)
      set(${variable} TRUE PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Which files there are depends on the schemas, and CMake must know them all. So gen runs now too,
# and CMake runs again when a schema or the program changes. Sets a list_ROLE for each role.
function(_tracesmith_list_files program)
  execute_process(COMMAND "${program}" gen ${ARGN} --list
                  OUTPUT_VARIABLE listing RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "tracesmith gen failed (${status}); its messages are above")
  endif()
  string(REPLACE "\n" ";" lines "${listing}")
  foreach(role schema source header stub sample)
    set(paths "${lines}")
    list(FILTER paths INCLUDE REGEX "^${role}\t")
    list(TRANSFORM paths REPLACE "^${role}\t" "")
    _tracesmith_make_absolute(paths "${CMAKE_BINARY_DIR}")
    set(list_${role} "${paths}" PARENT_SCOPE)
  endforeach()
endfunction()

function(_tracesmith_finish target)
  foreach(key SCHEMA STUBS SOURCES CHECK_TARGETS NO_STUBS NO_CHECK)
    get_property(arg_${key} TARGET ${target} PROPERTY _TRACESMITH_${key})
    list(REMOVE_DUPLICATES arg_${key})
  endforeach()
  if(arg_STUBS MATCHES ";" OR (arg_STUBS AND arg_NO_STUBS))
    message(FATAL_ERROR "tracesmith_generate: '${target}' can have one STUBS folder, or NO_STUBS")
  endif()
  get_target_property(program Tracesmith::tracesmith IMPORTED_LOCATION)
  get_target_property(binary_dir ${target} BINARY_DIR)
  set(folder "${binary_dir}/${target}_tracesmith")
  set(arguments ${arg_SCHEMA} -o "${folder}/src")
  if(arg_STUBS)
    list(APPEND arguments --stubs "${arg_STUBS}")
  endif()
  _tracesmith_list_files("${program}" ${arguments})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${program}" ${list_schema})

  _tracesmith_own_sources(own_sources ${target})
  set(generated ${list_source} ${list_header} ${list_sample})
  set(compiled ${list_source})
  foreach(stub IN LISTS list_stub)
    _tracesmith_has_backend(has_backend "${stub}" ${own_sources})
    if(NOT arg_STUBS)
      list(APPEND generated "${stub}")
    endif()
    if(NOT has_backend AND NOT arg_NO_STUBS)
      list(APPEND compiled "${stub}")
      if(arg_STUBS)
        list(APPEND own_sources "${stub}")
      endif()
    endif()
  endforeach()
  set_property(TARGET ${target} APPEND PROPERTY SOURCES ${compiled})
  # Each file has static names of its own.
  set_source_files_properties(${compiled} TARGET_DIRECTORY ${target} PROPERTIES
                              SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  # Make has no rule for a byproduct that is gone, so CMake's own run brings it back.
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generated})
  endif()

  set(stamps "${folder}/gen.stamp")
  add_custom_command(
    OUTPUT "${folder}/gen.stamp" BYPRODUCTS ${generated}
    COMMAND "${program}" gen ${arguments} --stamp "${folder}/gen.stamp"
    DEPENDS "${program}" ${list_schema}
    COMMENT "Generating the C of ${target}'s schemas" VERBATIM)
  if(NOT arg_NO_CHECK)
    _tracesmith_add_checks()
  endif()
  add_custom_target(${target}_tracesmith DEPENDS ${stamps})
  add_dependencies(${target} ${target}_tracesmith)
endfunction()

# Sets `options` and `flags` to what describes the machine that the target is built for.
function(_tracesmith_describe_machine target)
  get_target_property(source_dir ${target} SOURCE_DIR)
  set(names C_COMPILER C_COMPILER_ID C_COMPILER_TARGET C_FLAGS C_IMPLICIT_INCLUDE_DIRECTORIES
            CROSSCOMPILING SYSROOT)
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${config}" config)
    list(APPEND names C_FLAGS_${config})
  endforeach()
  foreach(name IN LISTS names)
    get_directory_property(${name} DIRECTORY "${source_dir}" DEFINITION CMAKE_${name})
  endforeach()

  set(options "")
  set(flags "")
  if(CROSSCOMPILING)
    set(triple "${C_COMPILER_TARGET}")
    if(NOT triple)
      execute_process(COMMAND "${C_COMPILER}" -dumpmachine OUTPUT_VARIABLE triple
                      OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    endif()
    if(NOT triple)
      message(FATAL_ERROR "tracesmith_generate: the compiler does not name its target; set "
              "CMAKE_C_COMPILER_TARGET to a triple, or pass NO_CHECK")
    endif()
    set(options --no-host --target ${triple})
    if(C_COMPILER_ID STREQUAL "GNU" AND triple MATCHES "^arm.*-none-eabi$")
      string(APPEND flags "-fshort-enums\n")
    endif()
    if(SYSROOT)
      string(APPEND flags "--sysroot=${SYSROOT}\n")
    endif()
    foreach(include_dir IN LISTS C_IMPLICIT_INCLUDE_DIRECTORIES)
      string(APPEND flags "-idirafter${include_dir}\n")
    endforeach()
  endif()
  string(APPEND flags "SHELL:${C_FLAGS}\n")
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${config}" upper)
    string(REPLACE ">" "$<ANGLE-R>" config_flags "${C_FLAGS_${upper}}")
    string(APPEND flags "$<$<CONFIG:${config}>:SHELL:${config_flags}>\n")
  endforeach()
  set(standard "$<TARGET_PROPERTY:${target},C_STANDARD>")
  string(APPEND flags "$<$<BOOL:${standard}>:-std=gnu${standard}>\n"
                      "SHELL:$<TARGET_PROPERTY:${target},COMPILE_FLAGS>\n"
                      "$<JOIN:$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>,\n>\n")
  set(options "${options}" PARENT_SCOPE)
  set(flags "${flags}" PARENT_SCOPE)
endfunction()

# A part of _tracesmith_finish(), whose variables it reads. Adds to `stamps`.
function(_tracesmith_add_checks)
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(portable_flags "-I$<JOIN:${includes},\n-I>\n")
  string(APPEND portable_flags "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},\n-D>>\n")
  _tracesmith_describe_machine(${target})
  _tracesmith_add_check(own "${portable_flags}${flags}" ${options})
  if(arg_CHECK_TARGETS)
    list(TRANSFORM arg_CHECK_TARGETS PREPEND "--target=")
    _tracesmith_add_check(others "${portable_flags}" --no-host ${arg_CHECK_TARGETS})
  endif()
  set(stamps "${stamps}" PARENT_SCOPE)
endfunction()

function(_tracesmith_add_check name flags)
  set(stem "${folder}/check-${name}")
  if(CMAKE_CONFIGURATION_TYPES)
    string(APPEND stem "-$<CONFIG>")
  endif()
  file(GENERATE OUTPUT "${stem}.flags" CONTENT "${flags}" CONDITION "$<COMPILE_LANGUAGE:C>")
  # With Make, CMake only ever adds to its record of a depfile. A header that has been removed
  # would stay there, and make each build check again.
  set(forget "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(forget COMMAND "${CMAKE_COMMAND}" -E rm -f
        "${CMAKE_BINARY_DIR}/CMakeFiles/${target}_tracesmith.dir/compiler_depend.internal")
  endif()
  set(number 0)
  foreach(schema IN LISTS arg_SCHEMA)
    math(EXPR number "${number} + 1")
    get_filename_component(schema_name "${schema}" NAME)
    add_custom_command(
      OUTPUT "${stem}-${number}.stamp"
      COMMAND "${program}" check "${schema}" "${folder}/src" ${own_sources} ${arg_SOURCES} ${ARGN}
              --flags "${stem}.flags" --stamp "${stem}-${number}.stamp"
              --depfile "${stem}-${number}.d"
      ${forget}
      DEPENDS "${folder}/gen.stamp" "${stem}.flags"
      DEPFILE "${stem}-${number}.d"
      COMMENT "Checking the C of ${schema_name} for ${target}" VERBATIM)
    list(APPEND stamps "${stem}-${number}.stamp")
  endforeach()
  set(stamps "${stamps}" PARENT_SCOPE)
endfunction()

# The target always runs, since `site` itself knows best what has changed.
function(tracesmith_site)
  cmake_parse_arguments(PARSE_ARGV 0 arg "ALL" "TARGET;DOXYFILE;OUTPUT;WORKING_DIRECTORY"
                        "SCHEMA;SOURCES")
  set(inputs ${arg_SCHEMA} ${arg_SOURCES})
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_TARGET
     OR (arg_DOXYFILE AND inputs) OR NOT (arg_DOXYFILE OR inputs))
    message(FATAL_ERROR "Usage: tracesmith_site(TARGET name (DOXYFILE file | [SCHEMA file...] "
            "[SOURCES path...]) [OUTPUT folder] [WORKING_DIRECTORY folder] [ALL])")
  endif()
  list(APPEND inputs ${arg_DOXYFILE})
  _tracesmith_make_absolute(inputs "${CMAKE_CURRENT_SOURCE_DIR}")
  if(NOT arg_WORKING_DIRECTORY)
    set(arg_WORKING_DIRECTORY .)
  endif()
  if(NOT arg_OUTPUT)
    set(arg_OUTPUT ${arg_TARGET})
  endif()
  _tracesmith_make_absolute(arg_WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  _tracesmith_make_absolute(arg_OUTPUT "${CMAKE_CURRENT_BINARY_DIR}")
  if(arg_DOXYFILE MATCHES "\\.in$")
    set(configured "${CMAKE_CURRENT_BINARY_DIR}/${arg_TARGET}_tracesmith/Doxyfile")
    configure_file("${inputs}" "${configured}" NO_SOURCE_PERMISSIONS)
    set(inputs "${configured}")
  endif()
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${arg_TARGET} ${all}
    COMMAND Tracesmith::tracesmith site ${inputs} -o "${arg_OUTPUT}"
    WORKING_DIRECTORY "${arg_WORKING_DIRECTORY}"
    COMMENT "Building the site in ${arg_OUTPUT}" VERBATIM)
endfunction()

cmake_policy(POP)
