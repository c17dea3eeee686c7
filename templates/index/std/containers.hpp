// The containers and their adaptors.
namespace std {
template <class T, size_t N> struct array {
    T __elements[N ? N : 1];
    __TS_SEQUENCE(T, 2)
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    constexpr size_t size() const { return N; }
    constexpr size_t max_size() const { return N; }
    constexpr bool empty() const { return !N; }
    void fill(const T &);
    void swap(array &);
    __TS_COMPARES_WITH(, const array &)
};
template <class T, class... U> array(T, U...) -> array<T, 1 + sizeof...(U)>;

#define __TS_CONSTRUCTORS(self) \
    using allocator_type = A; \
    self(); self(initializer_list<value_type>, ...); ~self(); \
    template <class I, class = decltype(*declval<I &>())> self(I, I, ...);
#define __TS_GROWS(self, kind) __TS_SEQUENCE(T, kind) __TS_CONSTRUCTORS(self) \
    explicit self(size_t); self(size_t, const T &); \
    void push_back(const T &); T &emplace_back(...); iterator emplace(...); iterator erase(...); \
    iterator insert(const_iterator, const T &); \
    iterator insert(const_iterator, initializer_list<T>); \
    template <class N, class I> iterator insert(const_iterator, N, const I &); \
    void assign(...); void assign(initializer_list<T>); \
    void resize(size_t); void resize(size_t, const T &);
#define __TS_LINKED(self, kind) __TS_GROWS(self, kind) \
    void push_front(const T &); T &emplace_front(...); iterator before_begin(); \
    iterator insert_after(...); iterator erase_after(...); void splice(...); void merge(...); \
    void remove(const T &); void remove_if(...); void sort(...); void unique(...); void reverse();
template <class T, class A = allocator<T>> struct vector : __collection { __TS_GROWS(vector, 3) };
template <class T, class A = allocator<T>> struct deque : __collection { __TS_LINKED(deque, 4) };
template <class T, class A = allocator<T>> struct list : __collection { __TS_LINKED(list, 5) };
template <class T, class A = allocator<T>>
struct forward_list : __collection { __TS_LINKED(forward_list, 6) };

#define __TS_LOOKS_UP(self, element, inserted, kind) \
    using key_type = K; __TS_RANGE(element, kind) __TS_CONSTRUCTORS(self) \
    explicit self(const F &); explicit self(size_t, ...); \
    iterator find(const K &); const_iterator find(const K &) const; \
    size_t count(const K &) const; bool contains(const K &) const; \
    iterator lower_bound(const K &) const; iterator upper_bound(const K &) const; \
    pair<iterator, iterator> equal_range(const K &) const; \
    inserted insert(const value_type &); void insert(initializer_list<value_type>); \
    template <class I, class V = value_type> iterator insert(I, V &&); \
    inserted emplace(...); iterator emplace_hint(...); void merge(...); \
    using key_compare = F; F key_comp() const; \
    size_t erase(const K &); iterator erase(const __position &, ...);
#define __TS_SET(self, inserted, kind) struct self : __collection { \
    using value_type = K; using __once = pair<__iterator<const K, kind>, bool>; \
    __TS_LOOKS_UP(self, const K, inserted, kind) };
#define __TS_MAP(self, inserted, kind) struct self : __collection { \
    using value_type = pair<const K, T>; using mapped_type = T; \
    using __once = pair<__iterator<value_type, kind>, bool>; \
    __TS_LOOKS_UP(self, value_type, inserted, kind) \
    T &operator[](const K &); T &at(const K &); const T &at(const K &) const; \
    __once try_emplace(...); __once insert_or_assign(const K &, const T &); };
#define __TS_SORTED class F = less<K>, class A = allocator<K>
#define __TS_HASHED class F = hash<K>, class E = equal_to<K>, class A = allocator<K>
template <class K, __TS_SORTED> __TS_SET(set, __once, 7)
template <class K, __TS_SORTED> __TS_SET(multiset, iterator, 7)
template <class K, __TS_HASHED> __TS_SET(unordered_set, __once, 8)
template <class K, __TS_HASHED> __TS_SET(unordered_multiset, iterator, 8)
template <class K, class T, __TS_SORTED> __TS_MAP(map, __once, 7)
template <class K, class T, __TS_SORTED> __TS_MAP(multimap, iterator, 7)
template <class K, class T, __TS_HASHED> __TS_MAP(unordered_map, __once, 8)
template <class K, class T, __TS_HASHED> __TS_MAP(unordered_multimap, iterator, 8)

#define __TS_QUEUE(self) struct self : __collection { \
    using value_type = T; using container_type = C; self(); explicit self(const C &); \
    template <class X, class = decltype(declval<X>()(declval<T>(), declval<T>()))> self(X, ...); \
    void push(const T &); T &emplace(...); void pop(); \
    T &top() const; T &front() const; T &back() const; };
template <class T, class C = deque<T>> __TS_QUEUE(queue)
template <class T, class C = deque<T>> __TS_QUEUE(stack)
template <class T, class C = vector<T>, class F = less<T>> __TS_QUEUE(priority_queue)

template <size_t N> struct bitset : __ordered {
    constexpr bitset(unsigned long long = 0) {}
    explicit bitset(const string &);
    bool &operator[](size_t) const;
    bitset &set(...); bitset &reset(...); bitset &flip(...);
    bool test(size_t) const; bool all() const; bool any() const; bool none() const;
    size_t count() const;
    constexpr size_t size() const { return N; }
    unsigned long to_ulong() const;
    unsigned long long to_ullong() const;
    string to_string() const;
    bitset operator~() const;
    bitset operator&(const bitset &) const; bitset &operator&=(const bitset &);
    bitset operator|(const bitset &) const; bitset &operator|=(const bitset &);
};

constexpr size_t dynamic_extent = size_t(-1);
template <class T, size_t N = dynamic_extent> struct span : __collection {
    __TS_SEQUENCE(T, 9)
    span();
    template <class I, class E> span(I, E);
    template <class R, class E = __remove_reference_t(decltype(*std::begin(declval<R &>()))),
              enable_if_t<__is_convertible(E (*)[], T (*)[]), int> = 0>
    span(R &&);
    size_t size_bytes() const;
    span<T> first(size_t) const; span<T> last(size_t) const; span<T> subspan(size_t, ...) const;
};
}
