#!/usr/bin/env bash
# A header that appears anywhere the index looked is noticed, and the cache is shared and pruned.
# shellcheck source=../support/script.sh
. "$SOURCE_DIR/tests/support/script.sh"

mkdir -p project/{src,ports/far/deep,build} outside/{first,second,flagged}
cd project
cat >Doxyfile <<EOF
INPUT = src
EXTRACT_ALL = YES
SOURCE_BROWSER = YES
INCLUDE_PATH = $scratch/outside/first $scratch/outside/second
CLANG_OPTIONS = -I$scratch/outside/flagged
EOF
cat >src/a.c <<'EOF'
#include "port/pick.h"
#include <sub/other.h>
struct one { int size; };
struct two { int size; };
int f(PICK *p) { return p->size; }
int g(OTHER *p) { return p->size; }
EOF

build() { expect_status 0 "$TRACESMITH" site -o "$1"; }
stamp() { stat -c %y "$XDG_CACHE_HOME"/tracesmith/*/*.stamp; }

# change FILE TEXT: a run after a run with nothing to do sees it, and gives a cold run's site.
change() {
    local before
    build site
    sleep 0.02
    build site
    before=$(stamp)
    build site
    [ "$(stamp)" = "$before" ] || fail "a run with nothing to do did something"
    cp site/a_8c_source.html "$scratch/before"
    mkdir -p "$(dirname "$1")"
    echo "$2" >"$1"
    build site
    ! cmp -s site/a_8c_source.html "$scratch/before" || fail "$1 was not noticed"
    rm -rf "$scratch"/cold*
    XDG_CACHE_HOME=$scratch/cold-cache build "$scratch/cold"
    diff -r site "$scratch/cold" || fail "after $1, a later run differs from a first one"
}
change ports/far/deep/port/pick.h '#define PICK struct one'
change "$scratch/outside/flagged/sub/other.h" '#define OTHER struct one'
change "$scratch/outside/second/sub/other.h" '#define OTHER struct two'
change "$scratch/outside/first/sub/other.h" '#define OTHER struct one'
mkdir src/port
change src/port/pick.h '#define PICK struct two'
echo '#ifdef FLAG
int h(struct two *p) { return p->size; }
#endif' >>src/a.c
change build/compile_commands.json '[{"directory": "..", "file": "src/a.c", "command": "cc -DFLAG"}]'
printf '#include <lib_config.h>\n#include "beside.h"\n' >"$scratch/outside/second/lib.h"
echo '#include <lib.h>
int i(CONFIGURED *p) { return p->size; }
int j(BESIDE *p) { return p->size; }' >>src/a.c
change "$scratch/outside/flagged/lib_config.h" '#define CONFIGURED struct one'
change "$scratch/outside/second/beside.h" '#define BESIDE struct one'
echo '#include <deep.h>' >"$scratch/outside/second/outer.h"
echo '#define DEEP struct one' >"$scratch/outside/second/deep.h"
printf '#include <outer.h>\nint k(DEEP *p) { return p->size; }\n' >>src/a.c
change "$scratch/outside/first/deep.h" '#define DEEP struct two'
probe() { printf '#if __has_include(%s)\n#define %s struct one\n#endif\n' "$@"; }
probe '<option.h>' THEIRS >"$scratch/outside/second/probing.h"
probe '"local.inc"' OURS >>src/a.c
echo '#include <probing.h>
int l(THEIRS *p) { return p->size; }
int m(OURS *p) { return p->size; }' >>src/a.c
change "$scratch/outside/first/option.h" ''
change src/local.inc ''

# Two runs at once on one cache, with other settings, both give what they would alone.
rm -r "$XDG_CACHE_HOME"
for _ in 1 2; do
    "$TRACESMITH" site - -o "$scratch/other" < <(cat Doxyfile && echo PREDEFINED=X) >/dev/null &
    build site
    wait $!
    diff -r site "$scratch/cold"
    diff -r "$scratch/other" "$scratch/cold"
    touch src/a.c
done

# Old files of ours go, and so do the oldest past the limit on size. Nothing else does.
top=$XDG_CACHE_HOME/tracesmith
zeros=0000000000000000000000000000000
mkdir "$top/site-$zeros"{1,2,3,4} "$top/mine" "$scratch/linked"
ln -s "$scratch/linked" "$top/site-${zeros}5"
touch -d '40 days ago' "$top/site-${zeros}1"/{index,1.stamp} "$top/site-${zeros}2/notes" \
    "$top/mine/index" "$scratch/linked/index"
truncate -s 600M "$top/site-$zeros"{3,4}/index
touch -d '2 days ago' "$top/site-${zeros}3/index"
build site
[ ! -e "$top/site-${zeros}1" ] || fail "an old folder is left"
[ ! -e "$top/site-${zeros}3" ] || fail "the cache is over its size"
ls "$top/site-${zeros}2/notes" "$top/site-${zeros}4/index" "$top/mine/index" "$scratch/linked/index"

# A cache that cannot be written costs a warning, not the site.
mkdir uncached
echo 'int f(void);' >uncached/a.h
XDG_CACHE_HOME=$PWD/uncached/a.h expect_status 0 "$TRACESMITH" site uncached -o uncached-site
expect_text "$scratch/stderr.txt" "so the next run indexes again"
