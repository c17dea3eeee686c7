add_suite(config test_config.c)
add_script_test(saved_forms test_saved_forms.sh)
