add_suite(symbols test_symbols.c test_names.c test_anchors.c test_table.c test_links.c
          test_tag_files.c fixture.c ../source/project.c)
