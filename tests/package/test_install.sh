#!/usr/bin/env bash
# test_install.sh BUILD_FOLDER: the main job and the project from init, from a prefix and a .deb.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"
# shellcheck source=project.sh
source "$SOURCE_DIR/tests/package/project.sh"

expect_status 0 cmake --install "$1" --prefix "$scratch/first place"
mv "first place" "moved prefix"
runs_main_job "moved prefix/bin/tracesmith"
xmllint --noout --schema "moved prefix/share/tracesmith/tracesmith.xsd" "main job.xml"

# The printed steps work as they stand.
expect_status 0 "moved prefix/bin/tracesmith" init "new project"
sed -n 's/^  //p' stdout.txt >steps.sh
expect_status 0 bash -e steps.sh
expect_text stdout.txt "There are 78498 primes"
! grep -i warning stdout.txt stderr.txt || fail "the new project has warnings"
expect_text "new project/build/report.xhtml" "trial division"
expect_text "new project/build/report.xhtml" "Primes so far"
expect_text "new project/build/docs/main_8c.xhtml" is_prime
grep -rqF "One range of numbers" "new project/build/docs" || fail "the schema is not published"
"$SOURCE_DIR/tests/site/check_site.py" "new project/build/docs"

mkdir taken
echo mine >taken/main.c
expect_status 2 "$TRACESMITH" init taken
expect_output main.c ls -A taken
expect_output mine cat taken/main.c

expect_status 0 cpack --config "$1/CPackConfig.cmake" -B "$scratch/package"
dpkg-deb --field package/tracesmith_*.deb Depends >depends.txt
for needed in libclang1- libclang-common- libxml2 libglib2; do
    expect_text depends.txt $needed
done
dpkg-deb --extract package/tracesmith_*.deb root
runs_main_job root/usr/bin/tracesmith
PATH=$scratch/root/usr/bin:$PATH expect_status 0 cmake -S "new project" -B from-deb
expect_text from-deb/CMakeCache.txt "$scratch/root/usr/share/cmake/Tracesmith"

# The man page has every command and option.
tr -d "\\\\" <root/usr/share/man/man1/tracesmith.1 >man.txt
for command in $("$TRACESMITH" help | sed -n 's/^  tracesmith \([a-z]*\) .*/\1/p'); do
    expect_text man.txt ".SS \"$command "
    for option in $("$TRACESMITH" "$command" --help | grep -oE '^ +(-., )?--[a-z-]+' | tr -d ,); do
        [ "$option" = -h ] || expect_text man.txt "$option"
    done
done
