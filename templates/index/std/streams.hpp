// The streams, their manipulators and <locale>.
namespace std {
using streamsize = ptrdiff_t;
using streamoff = long;
using streampos = long;
struct locale : __ordered {
    struct facet {};
    locale();
    explicit locale(const char *);
    template <class F> locale(const locale &, F *);
    string name() const;
    static const locale &classic();
    static locale global(const locale &);
};
template <class F> const F &use_facet(const locale &);
template <class C> struct numpunct : locale::facet {
    C decimal_point() const;
    C thousands_sep() const;
    string grouping() const;
};

class ios_base {
public:
    enum __bits {};
    friend constexpr __bits operator|(__bits a, __bits) { return a; }
    friend constexpr __bits operator&(__bits a, __bits) { return a; }
    friend constexpr __bits operator~(__bits a) { return a; }
    friend __bits &operator|=(__bits &, __bits);
    friend __bits &operator&=(__bits &, __bits);
    using fmtflags = __bits;
    using iostate = __bits;
    using openmode = __bits;
    using seekdir = __bits;
    static constexpr __bits app{}, ate{}, binary{}, in{}, out{}, trunc{}, beg{}, cur{}, end{},
        goodbit{}, badbit{}, eofbit{}, failbit{}, boolalpha{}, dec{}, fixed{}, hex{}, internal{},
        left{}, oct{}, right{}, scientific{}, showbase{}, showpoint{}, showpos{}, skipws{},
        unitbuf{}, uppercase{}, adjustfield{}, basefield{}, floatfield{};
    class failure : public system_error { public: explicit failure(const string &, ...); };
    virtual ~ios_base();
    fmtflags flags(...) const;
    fmtflags setf(...);
    void unsetf(fmtflags);
    streamsize precision(...) const;
    streamsize width(...) const;
    locale imbue(const locale &);
    locale getloc() const;
    static bool sync_with_stdio(bool = true);
};
#define __TS_STREAM template <class C, class T = char_traits<C>> class
#define __TS_CHARACTERS public: using char_type = C; using traits_type = T; using int_type = int; \
    using pos_type = streampos; using off_type = streamoff;
__TS_STREAM basic_streambuf {
    __TS_CHARACTERS
    virtual ~basic_streambuf();
    int sgetc(); int sbumpc(); int sputc(C); int pubsync();
    streamsize sgetn(C *, streamsize); streamsize sputn(const C *, streamsize);
    streamsize in_avail();
protected:
    C *eback() const; C *gptr() const; C *egptr() const;
    C *pbase() const; C *pptr() const; C *epptr() const;
    void setg(C *, C *, C *); void setp(C *, C *); void gbump(int); void pbump(int);
    virtual int sync();
    virtual int underflow();
    virtual int uflow();
    virtual int overflow(int = -1);
    virtual streamsize xsgetn(C *, streamsize);
    virtual streamsize xsputn(const C *, streamsize);
    virtual pos_type seekoff(off_type, ios_base::seekdir, ios_base::openmode = {});
    virtual pos_type seekpos(pos_type, ios_base::openmode = {});
};
__TS_STREAM basic_ios : public ios_base {
    __TS_CHARACTERS
    explicit operator bool() const;
    bool good() const; bool eof() const; bool fail() const; bool bad() const;
    iostate rdstate() const; iostate exceptions(...) const;
    void clear(...); void setstate(iostate); void copyfmt(...);
    C fill(...) const;
    basic_streambuf<C, T> *rdbuf(...) const;
};
struct __manipulator {};
__TS_STREAM basic_ostream : public virtual basic_ios<C, T> {
public:
    explicit basic_ostream(basic_streambuf<C, T> * = nullptr);
    basic_ostream &put(C); basic_ostream &write(const C *, streamsize); basic_ostream &flush();
    basic_ostream &seekp(...);
    streampos tellp();
#define __TS_WRITES(...) basic_ostream &operator<<(__VA_ARGS__);
    __TS_WRITES(bool) __TS_WRITES(int) __TS_WRITES(unsigned) __TS_WRITES(long)
    __TS_WRITES(unsigned long) __TS_WRITES(long long) __TS_WRITES(unsigned long long)
    __TS_WRITES(double) __TS_WRITES(long double) __TS_WRITES(const void *) __TS_WRITES(const C *)
    __TS_WRITES(const __text &) __TS_WRITES(const __pointer &) __TS_WRITES(const __manipulator &)
    __TS_WRITES(const error_code &) __TS_WRITES(basic_ostream &(*)(basic_ostream &))
    __TS_WRITES(ios_base &(*)(ios_base &))
};
__TS_STREAM basic_istream : public virtual basic_ios<C, T> {
public:
    explicit basic_istream(basic_streambuf<C, T> * = nullptr);
    int get(); int peek(); int sync();
    basic_istream &get(C &); basic_istream &getline(...); basic_istream &ignore(...);
    basic_istream &read(C *, streamsize); basic_istream &seekg(...);
    basic_istream &putback(C); basic_istream &unget();
    streamsize gcount() const; streamsize readsome(C *, streamsize);
    streampos tellg();
    template <class N, enable_if_t<__is_scalar(N), int> = 0> basic_istream &operator>>(N &);
    basic_istream &operator>>(C *);
    basic_istream &operator>>(__text &);
    basic_istream &operator>>(const __manipulator &);
    basic_istream &operator>>(basic_istream &(*)(basic_istream &));
    basic_istream &operator>>(ios_base &(*)(ios_base &));
};
__TS_STREAM basic_iostream : public basic_istream<C, T>, public basic_ostream<C, T> {
public:
    explicit basic_iostream(basic_streambuf<C, T> * = nullptr);
};
#define __TS_STRING_STREAM(name, base) __TS_STREAM name : public base<C, T> { public: \
    explicit name(...); basic_string<C, T> str() const; void str(const basic_string<C, T> &); };
#define __TS_FILE_STREAM(name, base) __TS_STREAM name : public base<C, T> { public: \
    explicit name(...); void open(...); bool is_open() const; void close(); };
__TS_STRING_STREAM(basic_stringbuf, basic_streambuf)
__TS_FILE_STREAM(basic_filebuf, basic_streambuf)
__TS_STRING_STREAM(basic_istringstream, basic_istream)
__TS_FILE_STREAM(basic_ifstream, basic_istream)
__TS_STRING_STREAM(basic_ostringstream, basic_ostream)
__TS_FILE_STREAM(basic_ofstream, basic_ostream)
__TS_STRING_STREAM(basic_stringstream, basic_iostream)
__TS_FILE_STREAM(basic_fstream, basic_iostream)
#define __TS_NARROW_AND_WIDE(name) \
    using name = basic_##name<char>; using w##name = basic_##name<wchar_t>;
__TS_NARROW_AND_WIDE(ios) __TS_NARROW_AND_WIDE(streambuf) __TS_NARROW_AND_WIDE(istream)
__TS_NARROW_AND_WIDE(ostream) __TS_NARROW_AND_WIDE(iostream) __TS_NARROW_AND_WIDE(stringbuf)
__TS_NARROW_AND_WIDE(istringstream) __TS_NARROW_AND_WIDE(ostringstream)
__TS_NARROW_AND_WIDE(stringstream) __TS_NARROW_AND_WIDE(filebuf) __TS_NARROW_AND_WIDE(ifstream)
__TS_NARROW_AND_WIDE(ofstream) __TS_NARROW_AND_WIDE(fstream)
extern istream cin;
extern ostream cout, cerr, clog;
extern wistream wcin;
extern wostream wcout, wcerr, wclog;

template <class C, class T> basic_ostream<C, T> &endl(basic_ostream<C, T> &);
template <class C, class T> basic_ostream<C, T> &ends(basic_ostream<C, T> &);
template <class C, class T> basic_ostream<C, T> &flush(basic_ostream<C, T> &);
template <class C, class T> basic_istream<C, T> &ws(basic_istream<C, T> &);
template <class C, class T>
    basic_istream<C, T> &getline(const basic_istream<C, T> &, __text &, ...);
using __flag = ios_base &(ios_base &);
__flag boolalpha, noboolalpha, dec, hex, oct, fixed, scientific, defaultfloat, hexfloat, left,
    right, internal, showbase, noshowbase, showpoint, noshowpoint, showpos, noshowpos, skipws,
    noskipws, uppercase, nouppercase, unitbuf;
using __setting = __manipulator(...);
__setting setw, setfill, setprecision, setbase, setiosflags, resetiosflags, put_time, get_time,
    quoted;
}
