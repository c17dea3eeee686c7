# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables

# These tests come after the build and run within ctest, so both have stand-ins.
checkout() {
    mkdir build
    cp -r "$SOURCE_DIR"/{run,schema} .
    ln -s "$TRACESMITH" build/tracesmith
    printf '%s() { printf installed; }; export -f %s\n' cmake{,} ctest{,} dpkg-query{,} |
        cat - "$block" >"$block.sh"
    run_script 0 "$block.sh"
    ls build/demo/{report.xhtml,site/index.xhtml}
    table_of_commands
}

table_of_commands() {
    mkdir project
    cd project || exit
    cp "$examples"/npu/{npu.xml,device.h} .
    ln -s ../build/demo/npu app
    echo 'INPUT = device.h' >Doxyfile
    commit_all
    sed -nE 's/^\| .(tracesmith [^|]*). \|.*/\1/p' "$page" >"$scratch/table.sh"
    run_script 0 "$scratch/table.sh"
    ls out/site/index.xhtml html/index.html run.xhtml app.xml
}
