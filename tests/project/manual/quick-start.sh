# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables

prints_reading() {
    test_sh
    expect_text "$printed" 'watts=4.5 place="kitchen"'
}

finds_break() {
    test_sh
    expect_text "$printed" "this change breaks something"
}
