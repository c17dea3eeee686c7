# shellcheck shell=bash
# What the site's end-to-end tests share. Sourcing it enters a copy of the fixture project.
# shellcheck source=../support/script.sh
. "$SOURCE_DIR/tests/support/script.sh"

cp -r "$SOURCE_DIR/tests/site/fixtures/shapes" project
cd project || exit

# build FOLDER [SETTING...]: builds the site with these lines added to the Doxyfile.
build() {
    local folder=$1
    shift
    expect_status 0 "$TRACESMITH" site - -o "$folder" < <(cat Doxyfile && printf '%s\n' "$@")
}

check_site() {
    "$SOURCE_DIR/tests/site/check_site.py" "$@" || fail "the site has faults"
}

# expect_words PAGE TEXT...: the page reads so, once its markup is gone and its spaces are single.
expect_words() {
    local page=$1 text
    shift
    xmllint --xpath 'normalize-space(/)' "$page" >"$scratch/words.txt"
    for text in "$@"; do
        grep -qF -- "$text" "$scratch/words.txt" ||
            fail "$page does not say '$text': $(cat "$scratch/words.txt")"
    done
}

# expect_link PAGE TEXT URL: a link with this text leads to a URL that starts so.
expect_link() {
    local found
    found=$(xmllint --xpath "count(//*[local-name()='a'][.='$2'][starts-with(@href,'$3')])" "$1")
    [ "$found" -gt 0 ] || fail "$1 has no link from '$2' to $3"
}
