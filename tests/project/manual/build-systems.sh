# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
# shellcheck source=../../package/project.sh
source "$SOURCE_DIR/tests/package/project.sh"
export CMAKE_GENERATOR=Ninja
write_schemas

# follows_imports PROGRAM BUILD_COMMAND...
follows_imports() {
    expect_status 0 "${@:2}"
    expect_output "first 0" "$1"
    expect_status 0 "${@:2}"
    grep -qE 'up to date|no work to do' "$scratch/stdout.txt" || fail "it ran again"
    edit "shared schemas/deep.xml" s/first/second/
    expect_status 0 "${@:2}"
    expect_output "second 0" "$1"
    edit "shared schemas/deep.xml" s/second/first/
}

project() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(app C)' |
        cat - "$block" >CMakeLists.txt
    expect_status 0 cmake -B build
    expect_status 0 cmake --build build
    expect_output "first 0" build/app
}

# package_fetch lets it build its own Tracesmith.
fetched() {
    mkdir repository
    cp -r "$SOURCE_DIR"/{CMakeLists.txt,gen,templates} repository
    (cd repository && commit_all)
    sed -i -e "/^find_package/{r $block" -e 'd}' CMakeLists.txt
    expect_status 0 cmake -B build -DTRACESMITH_URL="file://$PWD/repository" \
        -DTRACESMITH_COMMIT=main -DTRACESMITH_EXECUTABLE="$TRACESMITH"
    expect_status 0 cmake --build build
    ls build/_deps/tracesmith-src/CMakeLists.txt
}

documentation() {
    cat "$block" >>CMakeLists.txt
    printf '%s\n' 'PROJECT_NAME = "The @PROJECT_NAME@ project"' 'INPUT = main.c' >Doxyfile.in
    expect_status 0 cmake --build build
    expect_status 0 cmake --build build --target docs
    expect_text build/docs/index.html "The app project"
}

test_make() {
    cp "$block" Makefile
    follows_imports ./app env LC_ALL=C make
    tracesmith gen npu.xml -o generated
}

test_meson() {
    cp "$block" meson.build
    expect_status 0 meson setup meson-build
    follows_imports meson-build/app ninja -C meson-build
}

# The job's commands, and the folder that it uploads.
github() {
    cd demo || exit
    rm -r build/docs
    sed -n 's/^ *- run: //p' "$block" >"$block.sh"
    run_script 0 "$block.sh"
    ls "$(sed -n 's/^ *path: //p' "$block")/index.xhtml"
}
