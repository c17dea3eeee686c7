add_script_test(check_random_schemas test_random_schemas.py 1 12)
