add_script_test(browser_site site_test.py)
add_script_test(browser_text text_test.py)
