add_script_test(review_armnn armnn.py)
add_script_test(review_manual manual.py)
add_script_test(review_mutations mutations.py)
add_script_test(review_command command.sh)
