add_script_test(browser_site site_test.py)
