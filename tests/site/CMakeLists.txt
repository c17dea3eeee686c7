add_script_test(site_pages pages.sh)
add_script_test(site_incremental incremental.sh)
add_script_test(site_threads threads.sh)
add_suite(site_diagram test_diagram.c)
