// <string> and <string_view>.
namespace std {
struct __collection : __ordered {
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    size_t size() const;
    size_t max_size() const;
    size_t capacity() const;
    bool empty() const;
    void clear();
    void reserve(size_t);
    void shrink_to_fit();
    void swap(__collection &);
    void pop_back();
    void pop_front();
};
#define __TS_RANGE(element, kind) \
    using reference = element &; \
    using const_reference = const element &; \
    using pointer = element *; \
    using const_pointer = const element *; \
    using iterator = __iterator<element, kind>; \
    using const_iterator = __iterator<const element, kind>; \
    using reverse_iterator = std::reverse_iterator<iterator>; \
    using const_reverse_iterator = std::reverse_iterator<const_iterator>; \
    iterator begin(); const_iterator begin() const; const_iterator cbegin() const; \
    iterator end(); const_iterator end() const; const_iterator cend() const; \
    reverse_iterator rbegin(); const_reverse_iterator rbegin() const; \
    reverse_iterator rend(); const_reverse_iterator rend() const; \
    const_reverse_iterator crbegin() const; const_reverse_iterator crend() const;
#define __TS_SEQUENCE(T, kind) using value_type = __remove_cv(T); __TS_RANGE(T, kind) \
    T &operator[](size_t); const T &operator[](size_t) const; \
    T &at(size_t); const T &at(size_t) const; T *data(); const T *data() const; \
    T &front(); const T &front() const; T &back(); const T &back() const;

template <class C> struct char_traits {
    using char_type = C;
    using int_type = int;
    using pos_type = long;
    using off_type = long;
    static constexpr size_t length(const C *s) { return *s ? 1 + length(s + 1) : 0; }
    static int compare(const C *, const C *, size_t);
    static C *copy(C *, const C *, size_t);
    static const C *find(const C *, size_t, const C &);
    static bool eq(C, C);
    static bool eq_int_type(int, int);
    static C to_char_type(int);
    static int to_int_type(C);
    static int not_eof(int);
    static constexpr int eof() { return -1; }
};

struct __text : __collection {
    static constexpr size_t npos = size_t(-1);
    size_t length() const;
    size_t find(...) const;
    size_t rfind(...) const;
    size_t find_first_of(...) const;
    size_t find_last_of(...) const;
    size_t find_first_not_of(...) const;
    size_t find_last_not_of(...) const;
    size_t copy(...) const;
    int compare(...) const;
    bool starts_with(...) const;
    bool ends_with(...) const;
    __TS_COMPARISONS(friend, const __text &, const void *)
    __TS_COMPARISONS(friend, const void *, const __text &)
};
template <class C, class T = char_traits<C>> struct basic_string_view : __text {
    __TS_SEQUENCE(const C, 1)
    constexpr basic_string_view() {}
    constexpr basic_string_view(const C *) {}
    constexpr basic_string_view(const C *, size_t) {}
    basic_string_view substr(size_t = 0, size_t = 0) const;
    void remove_prefix(size_t);
    void remove_suffix(size_t);
};
template <class C, class T = char_traits<C>, class A = allocator<C>> struct basic_string : __text {
    __TS_SEQUENCE(C, 1)
    using traits_type = T;
    using allocator_type = A;
    basic_string();
    basic_string(const C *);
    basic_string(const C *, size_t);
    basic_string(size_t, C);
    basic_string(initializer_list<C>);
    basic_string(const basic_string &, size_t, size_t = 0);
    template <class I, class = decltype(*declval<I &>())> basic_string(I, I, ...);
    explicit basic_string(const A &);
    template <class V, enable_if_t<__is_same(V, basic_string_view<C, T>), int> = 0>
    explicit basic_string(const V &);
    ~basic_string();
    operator basic_string_view<C, T>() const;
    basic_string &operator=(const basic_string &);
    basic_string &operator=(const C *);
    basic_string &operator=(C);
    template <class U> basic_string &operator+=(const U &);
    const C *c_str() const;
    basic_string substr(size_t = 0, size_t = 0) const;
    basic_string &append(...);
    basic_string &assign(...);
    basic_string &replace(...);
    basic_string &insert(size_t, ...);
    iterator insert(const_iterator, ...);
    basic_string &erase(size_t = 0, size_t = 0);
    iterator erase(const_iterator, ...);
    void push_back(C);
    void resize(size_t, C = C());
    friend basic_string operator+(const basic_string &, const basic_string &);
    friend basic_string operator+(const basic_string &, const C *);
    friend basic_string operator+(const C *, const basic_string &);
    friend basic_string operator+(const basic_string &, C);
    friend basic_string operator+(C, const basic_string &);
};
#define __TS_STRINGS(prefix, C) \
    using prefix##string = basic_string<C>; using prefix##string_view = basic_string_view<C>;
__TS_STRINGS(, char) __TS_STRINGS(w, wchar_t) __TS_STRINGS(u16, char16_t)
__TS_STRINGS(u32, char32_t)
string to_string(long double);
wstring to_wstring(long double);
int stoi(const string &, ...);
long stol(const string &, ...);
long long stoll(const string &, ...);
unsigned long stoul(const string &, ...);
unsigned long long stoull(const string &, ...);
float stof(const string &, ...);
double stod(const string &, ...);
long double stold(const string &, ...);
inline namespace literals {
inline namespace string_literals { string operator""s(const char *, size_t); }
inline namespace string_view_literals {
constexpr string_view operator""sv(const char *, size_t) { return {}; }
}
}
}
