add_script_test(project_stages test_stages.sh)
add_script_test(project_manual test_manual.sh)
add_script_test(project_build test_build.sh)
add_script_test(project_own_site test_own_site.sh)
