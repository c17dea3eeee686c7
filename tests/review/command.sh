#!/usr/bin/env bash
# The diff command as a reviewer uses it: levels, versions, waivers, git, call sites and formats.
# shellcheck source=../support/script.sh
. "$SOURCE_DIR/tests/support/script.sh"

review() {
    expect_status "$1" "$TRACESMITH" diff "${@:2}"
}
says() {
    expect_text "$scratch/stdout.txt" "$1"
}
complains() {
    expect_text "$scratch/stderr.txt" "$1"
}
edit() {
    sed "$@" old.xml >new.xml
}
cp "$SOURCE_DIR/schema/examples/telemetry/telemetry.xml" old.xml

# Text that differs, with the same meaning.
edit -e 's/^ *//; s/$/\r/; s/id="16"/id="0x10"/; s/ from="client"//; s/<record/<!-- note --><record/'
review 0 old.xml new.xml --level documentation --require-version
says "no changes"

# A rename is one finding, with both places.
edit 's/"position" doc/"place" doc/; s/type="position"/type="place"/'
review 1 old.xml new.xml
says "new.xml:25:17: error: source-breaking: The record 'position' was renamed to 'place'. [type-renamed]"
says "old.xml:25:17: note:"
says "1 source-breaking; failed"
review 0 old.xml new.xml --level meaning
says "new.xml:25:17: warning:"
review 2 old.xml new.xml --level wier
complains "did you mean 'wire'"

edit 's/units="1e-7 degrees" doc="N/units="degrees" doc="N/'
review 1 old.xml new.xml
says "meaning-changing: The units of the field 'position.latitude' changed from 1e-7 degrees to degrees."

# Versions.
edit 's|</schema>|<label name="x"/>&|'
review 0 old.xml new.xml
says "need a minor version, 1.2.0 or later, and it was not given"
review 1 old.xml new.xml --require-version
review 1 old.xml new.xml --level compatible
sed -i 's/version="1.1.0"/version="1.2.0"/' new.xml
review 0 old.xml new.xml --require-version
says "1.2.0 was given"
review 1 new.xml old.xml
says "need a major version, 2.0.0"

# A waiver accepts its own finding, and no other.
edit 's/"u40" units/"u64" units/; s/id="17"/id="18"/'
review 1 old.xml new.xml --format markdown
sed -n '/<waivers/,/<\/waivers/p' stdout.txt >new.waivers.xml
review 1 old.xml new.xml
complains "new.waivers.xml:2:8: error: a waiver needs a reason"
sed -i 's/reason=""/reason="Not shipped."/' new.waivers.xml
review 0 old.xml new.xml
says '2 wire-breaking; 2 waived; passed'
says "need a major version"
sed -i 's/id="18"/id="19"/' new.xml
review 1 old.xml new.xml
says "new.waivers.xml:3:8: warning: The waiver of packet-id-changed for 'stop' matches no finding."

# Diagrams.
review 1 old.xml new.xml --format xhtml
[ "$(grep -c '<svg' stdout.txt)" = 4 ] || fail "two packets need four diagrams"
says ' changed" transform'
sed -i 's/format="1"/format="2"/' new.waivers.xml
review 1 old.xml new.xml
complains "reads waivers of format 1, not '2'"
rm new.waivers.xml

# Call sites: the member that was renamed, and not its namesake.
mkdir src
cat >src/main.c <<'C'
#include "rover_schema.h"
struct other { int latitude; };
int north(const rover_position *here, const struct other *there)
{
    int sum = there->latitude + here->longitude;
    return sum + here->latitude + ROVER_MODE_FAULT;
}
#ifdef STOPS
tsm_status halt(tsm_writer *out) { return rover_stop_encode(out, 0); }
#endif
C
edit 's/"latitude"/"north"/; s/"fault"/"failed"/; s/id="17"/id="18"/'
for _ in without_generated_files with_them; do
    review 1 old.xml new.xml src -- -DSTOPS
    says "src/main.c:6:24: note: 'latitude' is used here"
    says "src/main.c:6:35: note: 'ROVER_MODE_FAULT' is used here"
    says "src/main.c:9:43: note: 'rover_stop_encode' is used here"
    [ "$(grep -c 'is used here' stdout.txt)" = 3 ] || fail "too many call sites: $(cat stdout.txt)"
    "$TRACESMITH" gen new.xml -o src >/dev/null
done
review 2 old.xml new.xml missing.c
review 2 old.xml new.xml -- -DSTOPS
complains "name the sources"

# The flags of a build, whose include folder has the new headers, and a header that is not named.
mkdir -p built/{src,include,build}
cd built
"$TRACESMITH" gen ../new.xml -o build/generated
printf '#include <rover_schema.h>\nstruct car { rover_position at; };\n' >include/car.h
printf '#include "car.h"\n#ifdef MAPS\nint f(struct car *c) { return c->at.latitude; }\n#endif\n' \
    >src/map.c
review 1 ../old.xml ../new.xml src -- -DMAPS
says "src/map.c:3:37: note: 'latitude' is used here"
echo "[{\"directory\": \"$PWD/build\", \"file\": \"../src/map.c\",
        \"command\": \"cc -DMAPS -Igenerated -I../include -c ../src/map.c\"}]" \
    >build/compile_commands.json
review 1 ../old.xml ../new.xml src
says "src/map.c:3:37: note: 'latitude' is used here"
mv build/compile_commands.json include
review 1 ../old.xml ../new.xml src -p include
says "src/map.c:3:37: note: 'latitude' is used here"
review 2 ../old.xml ../new.xml src -p build
complains "cannot use 'build/compile_commands.json'"
cd ..

# Git: imports come from the revision too, through links and submodules.
export GIT_CONFIG_GLOBAL=/dev/null GIT_CEILING_DIRECTORIES=$scratch
commit() {
    git -C "$1" add -A 2>/dev/null
    git -C "$1" -c user.name=Test -c user.email=test@example.org commit -qm Change
}
write_schema() {
    echo "<schema name=\"$2\" version=\"1.0.0\">$3</schema>" >"$1"
}
mkdir -p "my project"/{schema,common,vendor}
git init -q "my project"
git init -q "my project/vendor"
review 2 old.xml --against HEAD
complains "is not in a repository"
cd "my project"
write_schema vendor/deep.xml deep '<label name="b" text="one"/>'
commit vendor
write_schema common/base.xml base '<import href="../vendor/deep.xml"/><label name="a" text="two"/>'
ln -s ../common/base.xml schema/link.xml
write_schema schema/npu.xml npu '<import href="link.xml"/><import href="armnn/pipe.xml"/>'
commit .
review 0 schema/npu.xml --against HEAD --level documentation
sed -i 's/"one"/"uno"/; s/"two"/"dos"/' vendor/deep.xml common/base.xml
commit vendor
cd schema
review 1 npu.xml --against HEAD
says "label 'deep/b' moved, because its hashed text changed from 'one' to 'uno'"
says "label 'base/a' moved"
says "HEAD:link.xml:1:"
says "The changes to 'base' need a major version"
says "The changes to 'npu' need a major version"

review 2 npu.xml --against "no such; revision"
complains "git has no revision 'no such; revision'"
for revision in --output=made -h "\$(touch made)" 'HEAD;touch made'; do
    review 2 npu.xml --against="$revision"
    complains "git has no revision"
done
cp npu.xml "./-n :(top)*\`touch made\`.xml"
commit ..
review 0 ./-n*.xml --against HEAD --level documentation
[ -z "$(find "$scratch" -name made)" ] || fail "a name was run, or taken as an option"
git reset -q HEAD~
mv npu.xml moved.xml
review 2 moved.xml --against HEAD
complains "--old-path"
review 1 moved.xml --against HEAD --old-path npu.xml
says "2 meaning-changing"

# Links that loop, and files past the limit.
ln -s loop.xml loop.xml
truncate -s 65M large.xml
commit ..
review 2 moved.xml --against HEAD --old-path loop.xml
complains "'HEAD' lacks it"
review 2 moved.xml --against HEAD --old-path large.xml
complains "larger than the limit of 64 MiB"
review 1 moved.xml moved.xml --waivers large.xml
complains "limit of 64 MiB"
