add_suite(schema test_schema.c)
