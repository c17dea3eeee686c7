# shellcheck shell=bash disable=SC2154 # test_manual.sh sets the variables
mkdir include src
cp "$examples/npu/npu.xml" .
cp "$examples"/npu/*.[ch] src
sed '/<example>/,/<\/example>/d' "$examples/telemetry/telemetry.xml" >old.xml
sed 's|</schema>|<label name="dust"/>&|' old.xml >new.xml
commit_all
git tag v1.0
echo '<schema name="shared" version="1.0.0"><label name="site"/></schema>' >"$scratch/blocks/shared.xml"

added_field() {
    sed '/name="altitude"/a <field name="speed" type="u8"/>' old.xml >new.xml
    shows 1 tracesmith diff old.xml new.xml
}

waivers() {
    cp "$block" new.waivers.xml
    sed '/"uptime"/s/u40/u64/' old.xml >new.xml
    expect_status 0 tracesmith diff old.xml new.xml
    expect_text "$scratch/stdout.txt" "1 waived"
}

# The job's commands, with a stand-in for gh.
github() {
    # shellcheck disable=SC2016 # the recipe expands it
    echo 'gh() { cp "$5" comment.md; }' >"$block.sh"
    sed -n '/run: |/,$s/^          //p' "$block" >>"$block.sh"
    GITHUB_BASE_REF=main run_script 0 "$block.sh"
    expect_text comment.md "## Schema review of npu: passed"
    sed -i 's/"dma_transfer"/"copy"/' npu.xml
    GITHUB_BASE_REF=main run_script 1 "$block.sh"
    expect_text comment.md "## Schema review of npu: failed"
    expect_text "$printed" "1 meaning-changing; failed"
}
