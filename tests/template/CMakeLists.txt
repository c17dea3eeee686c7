add_suite(template test_template.c)
