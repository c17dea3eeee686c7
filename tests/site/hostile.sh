#!/usr/bin/env bash
# Names that try to leave the site, paths that must not show, and comments that expand without end.
# shellcheck source=common.sh
. "$SOURCE_DIR/tests/site/common.sh"

mkdir -p ../outside/lib odd
echo 'Private words.' >../secret.txt
cp docs/logo.svg ../secret.svg
echo '/** From elsewhere. */ struct Outer { int x; };' >../outside/lib/outer.h
cat >odd/names.dox <<EOF
/** @page ../../p1 A
@include ../secret.txt
@verbinclude $scratch/secret.txt
@htmlinclude ../../secret.txt
@image html ../secret.svg
![x](../../secret.svg) <img src="$scratch/secret.svg" alt="y"> */
/** @page $scratch/p2 B */
/** @page .tracesmith-files C */
/** @defgroup ../../g D */
/** @example ../../e.c */
/** @class ../../c */
/** @page x E
@xrefitem ../../list "F" "G" H */
EOF
echo '# Title {#../../m}' >odd/page.md
ln -s ../../secret.txt odd/link.txt
echo '/** @page y Y
@include link.txt */' >odd/link.dox
find "$scratch" -not -path "$scratch/*.txt" | sort >"$scratch/before.txt"
build out/site 'INPUT = odd' USE_MDFILE_AS_MAINPAGE= HTML_EXTRA_FILES=../project/docs/logo.svg
find "$scratch" -not -path "$scratch/*.txt" -not -path '*/out' -not -path '*/out/site*' \
    -not -path '*/cache*' | sort | diff "$scratch/before.txt" - || fail "wrote outside the site"
! grep -rq 'Private words' out/site || fail "quoted a file from outside the project"
[ -z "$(find out/site -name '*secret*')" ] || fail "copied a file from outside the project"
check_site out/site
expect_status 1 "$TRACESMITH" site - -o out/other < <(cat Doxyfile - <<<'HTML_FILE_EXTENSION=/../../x')
[ ! -e out/x ] || fail "the extension led out of the site"

# Every path is absolute, and one input lies outside the working directory.
build whole "INPUT = $PWD/include $PWD/src $PWD/docs $scratch/outside/lib" STRIP_FROM_INC_PATH= \
    "EXAMPLE_PATH = $PWD/examples" "PROJECT_LOGO = $PWD/docs/logo.svg" GENERATE_TAGFILE=whole/tags.xml
[ -f whole/structOuter.xhtml ] || fail "the outer input is missing"
! grep -rlF "$(basename "$scratch")" whole || fail "a page shows a path of this machine"

# refuse TEXT [SETTING...]: the comments in bomb.dox fail the run quickly, and the site stays.
refuse() {
    local text=$1
    shift
    expect_status 1 timeout 20 "$TRACESMITH" site - -o out/site < <(printf '%s\n' INPUT=bomb.dox "$@")
    expect_text "$scratch/stderr.txt" "$text"
    [ -f out/site/x.xhtml ] || fail "a refused run changed the site"
}
limit="more than this project's limit of"
head -c 1000000 /dev/zero | tr '\0' x >large.txt

for n in {1..30}; do echo "/** @page p$n P
@copydoc p$((n + 1)) @copydoc p$((n + 1)) */"; done >bomb.dox
refuse "$limit"
seq -f '/** @page p%g P
@include large.txt */' 1000 >bomb.dox
refuse "$limit"
for n in {1..30}; do echo "@includedoc $((n + 1)).txt @includedoc $((n + 1)).txt" >"$n.txt"; done
echo '/** @page p P
@includedoc 1.txt */' >bomb.dox
refuse "$limit"
twice='ALIASES = d{1}="\1 \1 \1 \1"'
seq -f '/** @page p%g P
\d{\d{\d{\d{\d{\d{word}}}}}} */' 2000 >bomb.dox
refuse "$limit" "$twice"
echo '/** \d{\d{\d{\d{\d{\d{\d{\d{\d{\d{\d{\d{word}}}}}}}}}}}} */' >bomb.dox
refuse 'bomb.dox:1:1: error: the aliases here pass the limit' "$twice"

# Circles are cut with a warning.
echo 'Again. @includedoc 1.txt @includedoc 1.txt' >1.txt
cat >circles.dox <<'EOF'
/** @page a A
@subpage b @subpage a @copydoc b @includedoc 1.txt \loop */
/** @page b B
@subpage a @copydoc a */
/** @defgroup c C
@ingroup d */
/** @defgroup d D
@ingroup c */
EOF
build circles INPUT=circles.dox USE_MDFILE_AS_MAINPAGE= 'ALIASES = loop="\loop \pool" pool=\loop'
expect_text "$scratch/stderr.txt" 'this copies documentation that copies it'
check_site circles
