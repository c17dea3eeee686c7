add_suite(config test_config.c)
