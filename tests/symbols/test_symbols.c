#include "symbols/fixture.h"

void ts_add_tests(TCase *tests)
{
    add_name_tests(tests);
    add_anchor_tests(tests);
    add_table_tests(tests);
    add_link_tests(tests);
    add_tag_file_tests(tests);
}
