add_suite(schema test_schema.c)
add_script_test(schema_inputs test_inputs.py)
