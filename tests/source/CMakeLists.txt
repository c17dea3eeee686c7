add_suite(source test_source.c test_tokens.c test_declarations.c test_preprocessor.c
          test_robustness.c project.c)
