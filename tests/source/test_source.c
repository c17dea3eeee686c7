#include "source/project.h"

void ts_add_tests(TCase *tests)
{
    add_token_tests(tests);
    add_declaration_tests(tests);
    add_preprocessor_tests(tests);
    add_robustness_tests(tests);
}
