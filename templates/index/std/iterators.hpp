// <iterator>, and the one iterator that serves all containers.
namespace std {
struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};
template <class C, class T, class D = ptrdiff_t, class P = T *, class R = T &> struct iterator {
    using iterator_category = C;
    using value_type = T;
    using difference_type = D;
    using pointer = P;
    using reference = R;
};
template <class I, class = void> struct __iterator_types {};
template <class I> struct __iterator_types<I, void_t<typename I::iterator_category>>
    : iterator<typename I::iterator_category, typename I::value_type, typename I::difference_type,
               typename I::pointer, typename I::reference> {};
template <class I> struct iterator_traits : __iterator_types<I> {};
template <class T> struct iterator_traits<T *>
    : iterator<random_access_iterator_tag, __remove_cv(T), ptrdiff_t, T *, T &> {};

struct __position : __ordered {
    using iterator_category = random_access_iterator_tag;
    using difference_type = ptrdiff_t;
    friend ptrdiff_t operator-(const __position &, const __position &);
};
#define __TS_STEPS(self) \
    self &operator++(); self operator++(int); self &operator--(); self operator--(int); \
    self &operator+=(ptrdiff_t); self &operator-=(ptrdiff_t); \
    self operator+(ptrdiff_t) const; self operator-(ptrdiff_t) const;
// The number tells the kinds of container apart, for functions that are overloaded on iterators.
template <class T, int Container> struct __iterator : __position {
    using value_type = __remove_cv(T);
    using pointer = T *;
    using reference = T &;
    __iterator();
    __iterator(const __iterator<value_type, Container> &);
    T &operator*() const;
    T *operator->() const;
    T &operator[](ptrdiff_t) const;
    __TS_STEPS(__iterator)
};
#define __TS_ADAPTOR(name) template <class I> struct name : __position { \
        using value_type = typename iterator_traits<I>::value_type; \
        using pointer = typename iterator_traits<I>::pointer; \
        using reference = typename iterator_traits<I>::reference; \
        name(); explicit name(I); template <class J> name(const name<J> &); \
        I base() const; reference operator*() const; pointer operator->() const; __TS_STEPS(name) \
    }; template <class I> name<I> make_##name(I);
__TS_ADAPTOR(reverse_iterator) __TS_ADAPTOR(move_iterator)

struct __sink : iterator<output_iterator_tag, void, ptrdiff_t, void, void> {
    explicit __sink(...);
    __ignored &operator*();
    __sink &operator++();
    __sink operator++(int);
};
#define __TS_INSERTER(name, maker) \
    template <class C> struct name : __sink { using container_type = C; explicit name(C &, ...); \
    protected: C *container; }; \
    template <class C> name<C> maker(C &, ...);
__TS_INSERTER(back_insert_iterator, back_inserter)
__TS_INSERTER(front_insert_iterator, front_inserter)
__TS_INSERTER(insert_iterator, inserter)
template <class T, class...> struct ostream_iterator : __sink { using __sink::__sink; };
template <class T, class...> struct ostreambuf_iterator : __sink { using __sink::__sink; };
template <class T, class...>
    struct istream_iterator : __iterator<const T, 0> { explicit istream_iterator(...); };
template <class T, class...>
struct istreambuf_iterator : __iterator<const T, 0> { explicit istreambuf_iterator(...); };

template <class I> I next(I, ptrdiff_t = 1);
template <class I> I prev(I, ptrdiff_t = 1);
template <class I, class N> void advance(I &, N);
template <class I> ptrdiff_t distance(I, I);
#define __TS_RANGE_ACCESS(name) \
    template <class C> auto name(C &c) -> decltype(c.name()); \
    template <class C> auto name(const C &c) -> decltype(c.name()); \
    template <class T, size_t N> T *name(T (&)[N]);
__TS_RANGE_ACCESS(begin) __TS_RANGE_ACCESS(end) __TS_RANGE_ACCESS(cbegin) __TS_RANGE_ACCESS(cend)
__TS_RANGE_ACCESS(rbegin) __TS_RANGE_ACCESS(rend) __TS_RANGE_ACCESS(data)
template <class C> constexpr auto size(const C &c) -> decltype(c.size()) { return c.size(); }
template <class T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }
template <class C> auto empty(const C &c) -> decltype(c.empty());
}
