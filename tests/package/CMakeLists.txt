add_script_test(package_install test_install.sh "${PROJECT_BINARY_DIR}")
add_script_test(package_make test_rebuilds.sh "Unix Makefiles")
add_script_test(package_ninja test_rebuilds.sh Ninja)
add_script_test(package_libraries test_libraries.sh)
add_script_test(package_gen test_gen.sh)
add_script_test(package_fetch test_fetch.sh)
# It builds all of Tracesmith, so it starts first.
set_tests_properties(package_fetch PROPERTIES COST 100)
