#ifndef TS_TESTS_COMMENTS_WELL_FORMED_H
#define TS_TESTS_COMMENTS_WELL_FORMED_H

/* Fails the test unless an XML parser accepts the fragment. Returns it. */
const char *assert_well_formed(const char *xhtml);

#endif
