# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
cp "$examples"/npu/*.[ch] .
