cmake_minimum_required(VERSION 3.21)
project(app VERSION 1.0.0 LANGUAGES C)

find_package(Tracesmith REQUIRED)

add_executable(app main.c)
tracesmith_generate(TARGET app SCHEMA app.xml STUBS .)

# Runs the program, and writes report.xhtml from what it sends.
add_custom_target(report
  COMMAND Tracesmith::tracesmith record -o capture.bin --address ./record.socket
          -- $<TARGET_FILE:app>
  COMMAND Tracesmith::tracesmith report capture.bin -o report.xhtml
  VERBATIM)

tracesmith_site(TARGET docs DOXYFILE Doxyfile.in)
