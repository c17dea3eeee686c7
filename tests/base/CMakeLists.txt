add_suite(base test_base.c)
