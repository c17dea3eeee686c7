add_script_test(report_page test_page.py)
add_script_test(report_browser test_browser.py)
set_property(TEST report_page report_browser APPEND PROPERTY ENVIRONMENT
             "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/capture")
