set(examples "${PROJECT_SOURCE_DIR}/schema/examples")
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

# A schema whose counter directory cannot fit in 4096 bytes.
foreach(number RANGE 99)
  string(APPEND counters "<counter name='c${number}' doc='One of a hundred counters.'/>")
endforeach()
file(CONFIGURE OUTPUT wide.xml CONTENT "<schema name='wide' version='1.0.0'>
  <import href='armnn/pipe.xml'/><category name='Wide'>${counters}</category></schema>")
# And one that cannot share a program with it.
file(CONFIGURE OUTPUT rival.xml CONTENT "<schema name='rival' version='1.0.0'>
  <import href='armnn/pipe.xml'/><category name='Wide'><counter name='c' doc='C.'/></category>
  </schema>")

# generate(FOLDER SCHEMAS file... SOURCES name...): each set of schemas knows nothing of the others.
function(generate folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SCHEMAS;SOURCES")
  list(TRANSFORM arg_SOURCES REPLACE "(.+)" "${generated}/${folder}/\\1.c")
  add_custom_command(OUTPUT ${folder}.stamp BYPRODUCTS ${arg_SOURCES}
                     COMMAND tracesmith gen ${arg_SCHEMAS} -o "${generated}/${folder}"
                     COMMAND "${CMAKE_COMMAND}" -E touch ${folder}.stamp
                     DEPENDS tracesmith ${arg_SCHEMAS} VERBATIM)
  add_custom_target(client_generate_${folder} DEPENDS ${folder}.stamp)
  set(${folder} ${arg_SOURCES} PARENT_SCOPE)
  set(generators ${generators} client_generate_${folder} PARENT_SCOPE)
  set(stamps ${stamps} "${CMAKE_CURRENT_BINARY_DIR}/${folder}.stamp" PARENT_SCOPE)
  include_directories("${generated}/${folder}")
endfunction()

generate(npu SCHEMAS "${examples}/npu/npu.xml" "${examples}/telemetry/telemetry.xml" SOURCES
  npu_client npu_tables npu_driver_backend npu_driver_stub rover_client rover_codec
  tracesmith tracesmith_tables tracesmith_memory tracesmith_buffers tracesmith_client tracesmith_clock
  tracesmith_connection tracesmith_thread tracesmith_linux tracesmith_bare_metal
  armnn_codec armnn_tables armnn_client armnn_catalogue armnn_sampler armnn_timeline)
generate(mock SCHEMAS "${CMAKE_CURRENT_SOURCE_DIR}/mock.xml"
  SOURCES mock_client mock_tables mock_fake_backend)
generate(gpu SCHEMAS "${CMAKE_CURRENT_SOURCE_DIR}/gpu.xml" SOURCES gpu_client gpu_tables soc_tables
  gpu_lanes_backend gpu_lanes_stub gpu_bus_backend gpu_bus_stub)
generate(meter SCHEMAS "${CMAKE_CURRENT_SOURCE_DIR}/meter.xml"
  SOURCES meter_client meter_codec meter_tables)
generate(wide SCHEMAS "${CMAKE_CURRENT_BINARY_DIR}/wide.xml" SOURCES wide_client wide_tables)
generate(rival SCHEMAS "${CMAKE_CURRENT_BINARY_DIR}/rival.xml" SOURCES rival_client rival_tables)

# The build tool does not know that generating rewrites headers, and would see that a run too late.
file(GLOB programs *.c "${examples}/*/*.c")
set_source_files_properties(${programs} ${npu} ${mock} ${gpu} ${meter} ${wide} ${rival}
                            PROPERTIES OBJECT_DEPENDS "${stamps}")

# client_library(NAME FLAG...): what links with it takes only the files that it refers to.
function(client_library name)
  add_library(${name} STATIC ${npu})
  add_dependencies(${name} ${generators})
  target_compile_options(${name} PUBLIC -O1 -pthread ${ARGN})
  target_link_options(${name} PUBLIC -pthread ${ARGN})
endfunction()
set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
client_library(client_checked ${sanitize})
client_library(client_raced -fsanitize=thread)
client_library(client_bare -DTSM_BARE_METAL ${sanitize})

function(client_program name library)
  add_executable(client_${name} ${ARGN})
  target_link_libraries(client_${name} PRIVATE client_${library})
endfunction()
client_program(mock checked puppet.c mock_backend.c ${mock})
client_program(wide checked puppet.c ${wide})
client_program(rivals checked puppet.c ${wide} ${rival})
client_program(pair checked pair.c ${gpu})
client_program(stress raced stress.c)
client_program(backlog raced backlog.c)
client_program(memory raced memory.c)
client_program(restart raced restart.c)
client_program(tally raced tally.c)
client_program(meter checked meter.c ${meter})
client_program(firmware bare firmware.c firmware_link.c)
client_program(rover checked "${examples}/telemetry/main.c")
client_program(npu checked "${examples}/npu/main.c" "${examples}/npu/device.c"
               "${examples}/npu/npu_driver_stub.c")

foreach(part protocol connections stress memory walkthrough other_machine)
  add_script_test(client_${part} test_${part}.py)
  set_tests_properties(client_${part} PROPERTIES TIMEOUT 300)
endforeach()
add_script_test(client_copies test_copies.sh)
add_script_test(client_compilers test_compilers.sh)
