#!/usr/bin/env bash
# However a project's files are saved, and wherever it lies, its site has the same bytes.
source "$SOURCE_DIR/tests/support/script.sh"

# project FOLDER SETTING FILTER...: writes the project through the filter.
project() {
    local folder=$scratch/$1 setting=$2
    shift 2
    mkdir -p "$folder/src"
    printf '%s\n' '# Réglages' "$setting" 'PROJECT_NAME = "Café Ii"' "INPUT = src \\" '  README.md' \
        'EXTRACT_ALL = YES' 'SOURCE_BROWSER = YES' 'CASE_SENSE_NAMES = NO' |
        "$@" >"$folder/Doxyfile"
    printf '%s\n' '# Intérêt' '' 'See INIT().' | "$@" >"$folder/README.md"
    printf '%s\n' '/// Début.' $'#define INIT(a)\t\\' '  (a)' 'struct Item {' \
        $'\tint id; ///< Numéro.' '};' | "$@" >"$folder/src/Item.h"
    printf '%s\n' '#include "Item.h"' '/** Créé à' ' * la fin. */' \
        'int make(struct Item *i) { return INIT(i->id); }' | "$@" >"$folder/src/make.c"
}

same_site() {
    (cd "$scratch/$1" && "$TRACESMITH" site Doxyfile -o out)
    diff -r "$scratch/plain/out" "$scratch/$1/out"
}

with_mark() { printf '\xEF\xBB\xBF' && cat; }
big_endian() { printf '\xFE\xFF' && iconv -f UTF-8 -t UTF-16BE; }

project plain '' cat
same_site plain
grep -q 'Créé' "$scratch/plain/out/make_8c.html"

project mark '' with_mark
project crlf '' sed 's/$/\r/'
project cr '' tr '\n' '\r'
project utf16 '' iconv -f UTF-8 -t UTF-16
project big '' big_endian
project latin $'DOXYFILE_ENCODING = "ISO-8859-1"\nINPUT_ENCODING = ISO-8859-1' iconv -f UTF-8 -t ISO-8859-1
project overruled 'INPUT_ENCODING = ISO-8859-1' with_mark
project "l'été \"2\" \$x" '' cat
for form in mark crlf cr utf16 big latin overruled "l'été \"2\" \$x"; do
    same_site "$form"
done
project turkish '' cat
LC_ALL=tr_TR.UTF-8 same_site turkish 2>/dev/null

# Odd names, and links that loop, still give a sound site.
cd "$scratch/plain"
for name in "a b" "l'été" 'q"<&>#?%41' $'latin\xE9' $'tab\there' '-dash'; do
    mkdir "src/$name"
    echo '/** Doc. */ int odd;' >"src/$name/$name.h"
    ln -s .. "src/$name/up"
done
ln -s self src/self
echo 'RECURSIVE = YES' >>Doxyfile
"$TRACESMITH" site Doxyfile -o out
[ "$(find out -name '*_8h_source.html' | wc -l)" -eq 7 ] || fail 'a header has no listing'
"$SOURCE_DIR/tests/site/check_site.py" out

# A damaged tag file leaves the site as it was.
echo '<tagfile>' >damaged.tag
printf 'TAGFILES = damaged.tag\nPROJECT_NAME = Renamed\n' >>Doxyfile
expect_status 1 "$TRACESMITH" site Doxyfile -o out
expect_no_text out/index.html Renamed
