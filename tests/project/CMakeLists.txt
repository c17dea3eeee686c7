add_script_test(project_stages test_stages.sh)
add_script_test(project_build test_build.sh)
add_script_test(project_own_site test_own_site.sh)

file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/site/*.md")
foreach(page README.md ${pages})
  get_filename_component(name ${page} NAME_WE)
  add_script_test(manual_${name} test_manual.sh ${page})
endforeach()
