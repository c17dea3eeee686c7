#!/usr/bin/env bash
# The main job: a schema becomes checked C and a whole site, linked both ways.
# shellcheck source=../support/script.sh
source "$SOURCE_DIR/tests/support/script.sh"

cp "$SOURCE_DIR/schema/examples/npu/npu.xml" .
expect_status 0 "$TRACESMITH" build npu.xml -o out --target thumbv7m-none-eabi
expect_text stdout.txt out/site/index.xhtml
[ ! -s stderr.txt ] || fail "there are warnings: $(cat stderr.txt)"
"$SOURCE_DIR/tests/site/check_site.py" out/site

cd out/site
expect_text index.xhtml 0xd4af9b0250b87d65
expect_text index.xhtml '<strong>performance monitor</strong>'
expect_text schema-armnn-stream_metadata.xhtml '<svg'
expect_text schema-armnn-stream_metadata.xhtml '34 54 49 45'
expect_text schema-armnn-stream_metadata.xhtml 'href="structarmnn__stream__metadata.xhtml"'
expect_text structarmnn__stream__metadata.xhtml 'href="schema-armnn-stream_metadata.xhtml#field.pid"'
expect_text npu__tables_8h.xhtml 'href="index.xhtml#label.dma"'
! grep -rlF "$scratch" . || fail "pages reveal where they were built"
cd ../..

cat >odd.xml <<'XML'
<schema name="odd" version="1.0.0" doc="&lt;script>alert(1)&lt;/script> [x](javascript:alert(2))">
  <label name="a" text="]]>&lt;img src='x'/>" deprecated="&lt;b>" doc="\defgroup g @{ @param x"/>
  <packet name="p" id="1"><field name="f" type="string" units="&lt;i>" doc="`*/`"/></packet>
</schema>
XML
expect_status 0 "$TRACESMITH" build odd.xml -o odd
[ ! -s stderr.txt ] || fail "there are warnings: $(cat stderr.txt)"
"$SOURCE_DIR/tests/site/check_site.py" odd/site
expect_text odd/site/index.xhtml ']]&gt;&lt;img src='
! grep -lE '<script>alert|href="javascript' odd/site/*.xhtml || fail "a doc became markup"

sed -i 's/cores="4"/cores="-4"/' npu.xml
expect_status 1 "$TRACESMITH" build npu.xml -o out
ls out/site/index.xhtml out/src/npu_tables.h >/dev/null
