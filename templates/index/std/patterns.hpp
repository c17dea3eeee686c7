// <regex>.
namespace std {
namespace regex_constants {
enum syntax_option_type { ECMAScript, basic, extended, icase, nosubs, optimize, multiline };
syntax_option_type operator|(syntax_option_type, syntax_option_type);
}
template <class C> struct basic_regex {
    static constexpr regex_constants::syntax_option_type ECMAScript{}, basic{}, extended{}, icase{},
        nosubs{}, optimize{}, multiline{};
    explicit basic_regex(...);
};
using regex = basic_regex<char>;
using wregex = basic_regex<wchar_t>;
class regex_error : public runtime_error {};
template <class I> struct sub_match : __text {
    I first, second;
    bool matched;
    string str() const;
    operator string() const;
};
template <class I> struct match_results : __collection {
    __TS_SEQUENCE(const sub_match<I>, 10)
    string str(size_t = 0) const;
    ptrdiff_t position(size_t = 0) const;
    ptrdiff_t length(size_t = 0) const;
    const sub_match<I> &prefix() const;
    const sub_match<I> &suffix() const;
};
using cmatch = match_results<const char *>;
using smatch = match_results<__iterator<const char, 1>>;
using ssub_match = sub_match<__iterator<const char, 1>>;
template <class T> struct __matches : __iterator<const T, 10> { explicit __matches(...); };
using sregex_iterator = __matches<smatch>;
using sregex_token_iterator = __matches<ssub_match>;
bool regex_match(...);
bool regex_search(...);
string regex_replace(...);
}
