#!/usr/bin/env bash
# What each kind of page shows, and the settings that change it.
# shellcheck source=common.sh
. "$SOURCE_DIR/tests/site/common.sh"

build site
[ ! -s "$scratch/stderr.txt" ] || fail "warnings: $(cat "$scratch/stderr.txt")"
check_site site
! grep -rqF "$scratch" site || fail "a page shows an absolute path"

circle=site/classshapes_1_1Circle.xhtml
shape=site/classshapes_1_1Shape.xhtml
expect_words $circle 'Shapes: shapes::Circle Class Reference' 'Shapes 2.1' \
    'Plane figures & their <measures>' '#include <shapes/circle.hpp>' \
    'Inheritance diagram for shapes::Circle' \
    'Public Member Functions inherited from shapes::Shape' \
    'Definition at line 13 of file circle.hpp.' 'Constructor & Destructor Documentation' \
    'scale()[2/2]' 'Implements shapes::Shape.' \
    'References shapes::computeRoundArea() and radius_.' \
    '16 if (radius_ < 0) {' \
    'generated from the following files: include/shapes/circle.hppsrc/circle.cpp'
expect_link $circle 'List of all members' classshapes_1_1Circle-members.xhtml
expect_link $circle shapes/circle.hpp circle_8hpp_source.xhtml
expect_link $circle shapes namespaceshapes.xhtml
expect_no_text $circle '~Shape'
expect_no_text $shape secretSerial
expect_words $shape 'Placement' 'Implemented in shapes::Circle.' 'abstract' 'pure virtual' \
    'void shapes::Shape::moveTo( Point to, Stroke stroke = Stroke::Solid)'
expect_link $shape Point structshapes_1_1Point.xhtml
expect_words site/classshapes_1_1Circle-members.xhtml 'centreshapes::Shapeprotected'
expect_words site/structshapes_1_1Box.xhtml 'Struct Template Reference' \
    'template <typename T, int N = 1> struct Box'

expect_words site/namespaceshapes.xhtml 'enum class Stroke { Solid, Dashed }' \
    'Dashed = 4With gaps.' 'Referenced by shapes::Circle::area().'
expect_words site/group__measures.xhtml '#define SHAPES_MAX_CORNERS 64'
expect_words site/shape_8hpp.xhtml 'include/shapes/shape.hpp File Reference' '#include <string>' \
    'Include diagram for shape.hpp' 'Go to the source code of this file.'
expect_link "site/dir_$(printf src/ | md5sum | cut -c-32).xhtml" circle.cpp circle_8cpp.xhtml
expect_words site/hierarchy.xhtml 'shapes::Shape Any closed figure. cshapes::Circle'
expect_link site/functions_func.xhtml shapes::Circle 'classshapes_1_1Circle.xhtml#'
expect_link site/globals_defs.xhtml shape.hpp 'group__measures.xhtml#'
expect_link site/examples.xhtml demo.cpp demo_8cpp-example.xhtml
expect_words site/todo.xhtml 'Animate the move.'
expect_words site/index.xhtml 'Shapes measures plane figures.'
expect_link site/modules.xhtml Topics topics.xhtml

listing=site/circle_8cpp_source.xhtml
expect_words $listing '5/* Text such as <script>alert(1)</script> & ]]> 6 stays text. */'
expect_text $listing '<span class="keywordflow">return</span>'
expect_link $listing 14 'classshapes_1_1Circle.xhtml#'
expect_link $listing computeRoundArea 'namespaceshapes.xhtml#'
# Without its line numbers, a listing is the file.
sed -E 's|<a id="l[0-9]+"[^>]*>[0-9]+</a>||' $listing |
    xmllint --xpath 'string(//*[local-name()="pre"])' - | sed '$d' | cmp - src/circle.cpp

build terse STRIP_CODE_COMMENTS=YES EXTRACT_ALL=NO SOURCE_BROWSER=NO INLINE_SOURCES=NO \
    REFERENCES_RELATION=NO REFERENCED_BY_RELATION=NO HIDE_SCOPE_NAMES=YES \
    OPTIMIZE_OUTPUT_FOR_C=YES USE_MDFILE_AS_MAINPAGE= SEARCHENGINE=NO GENERATE_TREEVIEW=NO
expect_words terse/shape_8hpp_source.xhtml '25 27struct Point { 28 double x; 29 double y; 30};'
expect_words terse/structshapes_1_1Point.xhtml ': Point Struct Reference' 'Data Fields'
expect_no_text terse/structshapes_1_1Point.xhtml memitem
expect_no_text terse/index.xhtml search-box
expect_link terse/index.xhtml Measures group__measures.xhtml
build nested CREATE_SUBDIRS=YES HTML_FILE_EXTENSION=.html INLINE_SIMPLE_STRUCTS=YES
expect_words nested/*/*/namespaceshapes.html 'Class Documentation' 'double xTo the right.'
expect_text nested/*/*/namespaceshapes.html 'id="structshapes_1_1Point"'
printf '/** @defgroup g G */\n/** @ingroup g */ struct s { struct { int x; } cap; };\n' >s.h
printf '/** @page faq FAQ\n@verbatim\n/* Quoted. */\n@endverbatim\nAfter it. */\n' >faq.doxy
build inner 'INPUT = s.h faq.doxy' INLINE_SIMPLE_STRUCTS=YES USE_MDFILE_AS_MAINPAGE= EXAMPLE_PATH=
expect_text inner/group__g.xhtml 'id="a49b969c68db2065593e5ba6a0c007810"'
expect_words inner/faq.xhtml 'After it.'
check_site terse nested inner

# A layout file, call diagrams, inherited constructors, and what examples and licences add.
mkdir more
cat >more/more.hpp <<'EOF'
/** Copyright 2020 Someone. */
namespace odds {}
/** A remark on this file. It goes on. */
namespace odds {
struct Error { /** With a text. */ Error(const char *); /** Reads. */ int get(); virtual int get() const; };
class Lost : public Error { using Error::Error; int get() const override; };
}
/** Peg is a class in this file. */
namespace pegs { struct Peg {}; }
/** Holes for pegs. */
namespace holes {}
namespace pegs {}
struct Gone : odds::Lost { using Lost::Lost; };
EOF
echo '/** @page notes Notes */' >more/notes.dox
cat >layout.xml <<'EOF'
<doxygenlayout version="1.0"><navindex>
  <tab type="user" url="@ref guide" title="Start &amp; go"/>
  <tab type="usergroup" title="Reference">
    <tab type="classes" title="Types"><tab type="classindex" visible="no"/></tab>
    <tab type="user" url="https://example.org/" title="Elsewhere"/>
  </tab>
  <tab type="modules" title="Subjects" intro="By subject."/>
  <tab type="files" visible="no"/>
  <tab type="user" url="javascript:alert(1)" title="Script"/>
</navindex><class><detaileddescription/><memberdecl><publicmethods/></memberdecl></class></doxygenlayout>
EOF
build laid LAYOUT_FILE=layout.xml CALL_GRAPH=YES CALLER_GRAPH=YES 'INPUT += more' \
    REFERENCES_RELATION=NO REFERENCED_BY_RELATION=NO
expect_text "$scratch/stderr.txt" "line 9 is left out, as 'javascript:alert(1)' leads to no page"
check_site laid
expect_words laid/index.xhtml 'Start & goReferenceSubjectsMain PageRelated PagesNamespacesExamples'
expect_link laid/index.xhtml 'Start & go' guide.xhtml
expect_link laid/usergroup0.xhtml Elsewhere https://example.org/
expect_link laid/usergroup0.xhtml Types annotated.xhtml
expect_no_text laid/annotated.xhtml 'Class Index'
expect_words laid/topics.xhtml 'By subject.'
circle=laid/classshapes_1_1Circle.xhtml
expect_text $circle '"usergroup0.xhtml" aria-current'
[ "$(grep -o 'id="\(details\|pub-methods\)"' $circle | head -1)" = 'id="details"' ] ||
    fail "the description is not first"
expect_words $circle 'Call diagram for shapes::Circle::area' 'Examplesdemo.cpp'
expect_words laid/classodds_1_1Lost.xhtml 'With a text.' 'get()Reads.'
expect_words laid/structGone.xhtml 'With a text.'
expect_words laid/namespaceodds.xhtml 'A remark on this file. It goes on.'
expect_no_text laid/more_8hpp.xhtml 'A remark'
expect_no_text laid/more_8hpp.xhtml 'is a class'
expect_words laid/more_8hpp.xhtml 'Holes for pegs.'
expect_text laid/notes_8dox_source.xhtml notes_8dox.xhtml

# A layout orders, names and hides the parts of a page, but none that a link leads into.
mkdir parts
cat >parts/box.hpp <<'EOF'
/// A <b id="crate">box</b>.
struct Box {
    /** @brief Opens <a name="lid"></a>it. @details <div id="size">So.</div> */ void open();
    /** @copydoc open */ void reopen();
    int size; ///< In full.
    /** @brief Size. @details See <a href="#crate">above</a>. */ using Size = int;
};
EOF
expect_parts() {
    local version=$1 parts=$2 expected=$3 found
    echo "<doxygenlayout version='$version'><class>$parts</class></doxygenlayout>" >parts.xml
    build parted INPUT=parts LAYOUT_FILE=parts.xml EXTRACT_ALL=NO SOURCE_BROWSER=NO \
        INLINE_SOURCES=NO USE_MDFILE_AS_MAINPAGE= EXAMPLE_PATH=
    check_site parted
    found=$(xmllint --xpath "//*[local-name()='h2']/text()" parted/structBox.xhtml | tr '\n' /)
    [ "$found" = "$expected" ] || fail "the parts are $found"
}
usual='Member Typedef Documentation/Member Function Documentation/'
expect_parts 1.0 '' "Public Attributes/Detailed Description/$usual"
expect_no_text parted/structBox.xhtml 'List of all members'
expect_parts 2.0 '<memberdecl><publictypes visible="no"/></memberdecl>' \
    "Public Member Functions/Public Attributes/Detailed Description/$usual"
expect_text parted/structBox.xhtml 'List of all members'
# shellcheck disable=SC2016
expect_parts 2.0 '<detaileddescription/><memberdecl><publictypes visible="$EXTRACT_ALL"/>
    <publicmethods visible="false"/></memberdecl>' "Detailed Description/Public Attributes/$usual"
expect_parts 1.0 '<memberdef><functions title="Calls|Fortran=Subroutines"/><typedefs/></memberdef>
    <memberdecl><publicattributes title="A &amp; B"/><publictypes/></memberdecl>
    <detaileddescription title="About"/>' \
    'Calls/Member Typedef Documentation/A &amp; B/Public Types/About/'
for id in crate lid size size-2; do expect_text parted/structBox.xhtml "id=\"$id\""; done

# Signatures read as written.
mkdir written
cat >written/a.hpp <<'EOF'
struct Other { void look(); };
template <class T> struct Opt {
    T get() const requires (sizeof(T) > 4);
    template <class U> requires (sizeof(U) > 1) void put(U u);
    template <class U> using Pair = U[2];
    friend class Stranger;
    friend void Other::look();
    friend void swap(Opt &a);
};
EOF
build signed INPUT=written USE_MDFILE_AS_MAINPAGE= EXAMPLE_PATH=
expect_words signed/structOpt.xhtml 'T Opt::get() const requires (sizeof(T) > 4)' \
    'template <class U> requires (sizeof(U) > 1) void Opt::put(U u)' \
    'template <class U>using Pair = U[2]' 'friend class Stranger' 'friend void swap(Opt &a)' \
    'friend void Other::look()'

# A comment overrules the settings for its own symbol.
mkdir extras
cat >extras/a.cpp <<'EOF'
/** @file */
/** Leaf. @showrefby */ int leaf() { return 4711; }
/** @brief Asks. */ int asks();
/** @callgraph */ int asks() { return leaf(); }
/** Quiet. @hiderefs @hideinlinesource */ int quiet() { return leaf() + 815; }
/** Base. */ struct Base {};
/** Heir. @inheritancegraph{NO} */ struct Heir : Base {};
/** @headerfile all.h "lib/all.h" */ struct Named {};
/** @struct Worded is no file */ struct Worded {};
EOF
echo '/** @class Own "all.h" <own> */ class Own {};' >extras/all.h
extras=(INPUT=extras SOURCE_BROWSER=NO USE_MDFILE_AS_MAINPAGE= EXAMPLE_PATH= HAVE_DOT=YES)
build asked "${extras[@]}" INLINE_SOURCES=NO REFERENCES_RELATION=NO REFERENCED_BY_RELATION=NO
expect_words asked/a_8cpp.xhtml 'Call diagram for asks' 'Referenced by asks()'
expect_no_text asked/a_8cpp.xhtml 'diagram for quiet'
expect_text asked/structBase.xhtml 'Inheritance diagram'
expect_no_text asked/structHeir.xhtml 'Inheritance diagram'
expect_words asked/structNamed.xhtml '#include "lib/all.h"'
expect_link asked/structNamed.xhtml lib/all.h all_8h
expect_words asked/classOwn.xhtml '#include <own>'
expect_no_text asked/structWorded.xhtml '#include'
build asked "${extras[@]}"
expect_words asked/a_8cpp.xhtml 4711
expect_no_text asked/a_8cpp.xhtml 815
[ "$(grep -o 'References <' asked/a_8cpp.xhtml | wc -l)" = 1 ] || fail "hiderefs is not honoured"

# Every file that pages draw on gives the same site however it was saved.
# shellcheck disable=SC2016
printf '<body><b>Café\n$title</b>\n' >header.html
own=(LAYOUT_FILE=layout.xml HTML_HEADER=header.html)
build saved "${own[@]}"
for encoding in UTF-8 UTF-16; do
    rm -rf "$scratch/copy"
    mkdir "$scratch/copy"
    cp -r Doxyfile header.html layout.xml docs examples include src "$scratch/copy"
    (
        cd "$scratch/copy"
        for file in header.html layout.xml docs/*.md examples/*; do
            { [ $encoding = UTF-16 ] || printf '\xef\xbb\xbf'; sed 's/$/\r/' "$OLDPWD/$file"; } |
                iconv -f UTF-8 -t $encoding >"$file"
        done
        LC_ALL=C build site "${own[@]}"
    )
    diff -r saved "$scratch/copy/site" || fail "$encoding with CRLF gives another site"
done

iconv -f UTF-8 -t LATIN1 header.html >latin.html
build saved HTML_HEADER=latin.html
expect_text "$scratch/stderr.txt" 'latin.html: warning: some characters are lost'

# Names that the generator would otherwise use itself, and an index too long for one page.
mkdir odd
{
    echo '/** @page files Our files */'
    echo '/** Brief. More. */ struct details { int details, files, top; };'
    for initial in a b c; do seq -f "int $initial%g(void);" 80; done
} >odd/odd.h
build odd-site INPUT=odd USE_MDFILE_AS_MAINPAGE= EXAMPLE_PATH=
expect_words odd-site/files.xhtml 'Our files'
expect_link odd-site/index.xhtml Files files-2.xhtml
expect_link odd-site/globals_func.xhtml B 'globals_func_b.xhtml#index_b'
expect_status 0 "$TRACESMITH" site include src -o plain
expect_words plain/classshapes_1_1Circle.xhtml 'All points at one distance'
check_site odd-site plain

# The checker finds each kind of fault.
mkdir faulty
echo '<html><i id="a"/><b id="a">&nbsp;</b></html>' >faulty/a.xhtml
echo '<html><a href="c.xhtml">c</a><a href="a.xhtml#z">z</a><img src="//x.invalid/i"/></html>' \
    >faulty/b.xhtml
expect_status 1 "$SOURCE_DIR/tests/site/check_site.py" faulty
for fault in 'not well-formed' 'used twice' 'stays open' 'dead link' 'dead anchor' 'network'; do
    expect_text "$scratch/stdout.txt" "$fault"
done
