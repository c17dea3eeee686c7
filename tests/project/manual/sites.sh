# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
mkdir include src
cp "$examples/npu/device.h" include
echo 'int main(void) { return 0; }' >src/main.c
echo 'INPUT = include src' >Doxyfile

theme() {
    cp "$block" theme.css
    echo 'HTML_EXTRA_STYLESHEET = theme.css' >>Doxyfile
    expect_status 0 tracesmith site
    expect_text html/index.html theme.css
    while read -r property; do
        expect_text html/tracesmith.css "var($property)"
    done < <(grep -o -- '--[a-z-]*' theme.css)
}
