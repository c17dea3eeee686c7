add_suite(markup test_markup.c well_formed.c)
add_suite(comments test_comments.c test_warnings.c fixture.c well_formed.c)
