// <utility>, <tuple>, <functional>, <optional>, <variant> and <any>.
#define __TS_COMPARISONS(head, ...) \
    head bool operator==(__VA_ARGS__); head bool operator!=(__VA_ARGS__); \
    head bool operator<(__VA_ARGS__); head bool operator>(__VA_ARGS__); \
    head bool operator<=(__VA_ARGS__); head bool operator>=(__VA_ARGS__);
#define __TS_COMPARES_WITH(head, other) \
    head bool operator==(other) const; head bool operator!=(other) const; \
    head bool operator<(other) const; head bool operator>(other) const; \
    head bool operator<=(other) const; head bool operator>=(other) const;
namespace std {
// A class derives from this to be comparable. That costs nothing for each instance, and operators
// that are no templates are quick to rule out.
struct __ordered { __TS_COMPARISONS(friend, const __ordered &, const __ordered &) };

template <class T> class initializer_list {
    const T *__first;
    size_t __size;
public:
    using value_type = T;
    using iterator = const T *;
    using const_iterator = const T *;
    using size_type = size_t;
    constexpr initializer_list() : __first(), __size() {}
    constexpr size_t size() const { return __size; }
    constexpr const T *begin() const { return __first; }
    constexpr const T *end() const { return __first + __size; }
};

template <class T> constexpr remove_reference_t<T> &&move(T &&) noexcept;
template <class T> constexpr T &&forward(remove_reference_t<T> &) noexcept;
template <class T> constexpr T &&forward(remove_reference_t<T> &&) noexcept;
template <class T> constexpr T *addressof(T &) noexcept;
template <class T> constexpr const T &as_const(T &) noexcept;
template <class T> void swap(T &, T &) noexcept;
template <class T, class U = T> T exchange(T &, U &&);

template <class T, T... I> struct integer_sequence {
    static constexpr size_t size() { return sizeof...(I); }
};
template <size_t... I> using index_sequence = integer_sequence<size_t, I...>;
template <class T, T N> using make_integer_sequence = __make_integer_seq<integer_sequence, T, N>;
template <size_t N> using make_index_sequence = make_integer_sequence<size_t, N>;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;
constexpr struct piecewise_construct_t {} piecewise_construct{};
constexpr struct in_place_t {} in_place{};

template <class T> struct reference_wrapper {
    using type = T;
    reference_wrapper(T &);
    operator T &() const;
    T &get() const;
    template <class... A> invoke_result_t<T &, A...> operator()(A &&...) const;
};
template <class T> reference_wrapper<T> ref(T &);
template <class T> reference_wrapper<const T> cref(const T &);
template <class T> struct __unwrap { using type = T; };
template <class T> struct __unwrap<reference_wrapper<T>> { using type = T &; };
template <class T> using __stored = typename __unwrap<__decay(T)>::type;

template <class A, class B> struct pair : __ordered {
    using first_type = A;
    using second_type = B;
    A first;
    B second;
    pair();
    constexpr pair(const A &a, const B &b) : first(a), second(b) {}
    template <class X, class Y,
              enable_if_t<__is_constructible(A, X) && __is_constructible(B, Y), int> = 0>
    constexpr pair(X &&a, Y &&b) : first(static_cast<X &&>(a)), second(static_cast<Y &&>(b)) {}
    template <class X, class Y,
              enable_if_t<__is_constructible(A, X) && __is_constructible(B, Y), int> = 0>
    pair(const pair<X, Y> &);
    pair(const pair &);
    pair &operator=(const pair &);
};
template <class A, class B> pair(A, B) -> pair<A, B>;
template <class A, class B> pair<__stored<A>, __stored<B>> make_pair(A &&, B &&);

template <class... T> struct tuple : __ordered {
    tuple(type_identity_t<const T &>...);
    template <class... U, enable_if_t<!sizeof...(U), int> = 0> tuple();
    template <class... U, enable_if_t<sizeof...(U) == sizeof...(T), int> = 0>
    tuple(const tuple<U...> &);
    template <class A, class B> tuple(const pair<A, B> &);
    template <class U> tuple &operator=(const U &);
};
template <class... T> tuple(T...) -> tuple<T...>;
constexpr struct __ignored { template <class T> void operator=(const T &) const; } ignore{};
template <class... T> tuple<__stored<T>...> make_tuple(T &&...);
template <class... T> tuple<T &...> tie(T &...);
template <class... T> tuple<T &&...> forward_as_tuple(T &&...);
template <class T, size_t N> struct array;
template <class> struct tuple_size;
template <class T> struct tuple_size<const T> : tuple_size<T> {};
template <class... T> struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class A, class B> struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <class T, size_t N> struct tuple_size<array<T, N>> : integral_constant<size_t, N> {};
template <class T> constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t, class> struct tuple_element;
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;
template <size_t I, class T>
struct tuple_element<I, const T> { using type = const tuple_element_t<I, T>; };
template <size_t I, class... T>
struct tuple_element<I, tuple<T...>> { using type = __type_pack_element<I, T...>; };
template <size_t I, class A, class B>
struct tuple_element<I, pair<A, B>> { using type = __type_pack_element<I, A, B>; };
template <size_t I, class T, size_t N> struct tuple_element<I, array<T, N>> { using type = T; };
#define __TS_GET(qualifier, reference) \
    template <size_t I, template <class...> class C, class... T> \
    qualifier __type_pack_element<I, T...> reference get(qualifier C<T...> reference); \
    template <class R, template <class...> class C, class... T> \
    qualifier R reference get(qualifier C<T...> reference); \
    template <size_t I, class T, size_t N> \
    qualifier T reference get(qualifier array<T, N> reference);
__TS_GET(, &) __TS_GET(const, &) __TS_GET(, &&)
template <class F, class... T> invoke_result_t<F, T &...> apply(F &&, const tuple<T...> &);

template <class> class function;
template <class R, class... A> class function<R(A...)> {
public:
    using result_type = R;
    function();
    function(nullptr_t);
    template <class F, class G = invoke_result_t<F &, A...>,
              enable_if_t<__is_void(R) || __is_convertible(G, R), int> = 0>
    function(F);
    R operator()(A...) const;
    explicit operator bool() const;
    bool operator==(nullptr_t) const;
    bool operator!=(nullptr_t) const;
    void swap(function &);
};
struct __anything { template <class T> operator T() const; };
struct __bound { __anything operator()(...) const; };
template <class F> __bound bind(F &&, ...);
template <class F> __bound mem_fn(F);
template <class F> __bound mem_fun_ref(F);
namespace placeholders { extern const struct __placeholder {} _1, _2, _3, _4, _5, _6, _7, _8, _9; }
template <class T> struct hash { size_t operator()(const T &) const; };
template <class A, class R> struct unary_function { using argument_type = A;
    using result_type = R; };
template <class A, class B, class R> struct binary_function {
    using first_argument_type = A;
    using second_argument_type = B;
    using result_type = R;
};
#define __TS_OPERATION(name, result) template <class T = void> struct name : \
    binary_function<T, T, result> { result operator()(const T &, const T &) const; }; \
    template <> struct name<void> { template <class T> result operator()(const T &, ...) const; };
__TS_OPERATION(plus, T) __TS_OPERATION(minus, T) __TS_OPERATION(multiplies, T)
__TS_OPERATION(divides, T) __TS_OPERATION(modulus, T) __TS_OPERATION(bit_and, T)
__TS_OPERATION(bit_or, T) __TS_OPERATION(bit_xor, T) __TS_OPERATION(equal_to, bool)
__TS_OPERATION(not_equal_to, bool) __TS_OPERATION(less, bool) __TS_OPERATION(less_equal, bool)
__TS_OPERATION(greater, bool) __TS_OPERATION(greater_equal, bool)
__TS_OPERATION(logical_and, bool) __TS_OPERATION(logical_or, bool)
template <class T = void> struct negate : unary_function<T, T> { T operator()(const T &) const; };
template <class T = void>
struct logical_not : unary_function<T, bool> { bool operator()(const T &) const; };

constexpr struct nullopt_t { constexpr explicit nullopt_t(int) {} } nullopt{0};
template <class T> struct optional {
    using value_type = T;
    constexpr optional() {}
    constexpr optional(nullopt_t) {}
    template <class U = T, enable_if_t<__is_constructible(T, U), int> = 0>
    constexpr optional(U &&) {}
    explicit optional(in_place_t, ...);
    explicit operator bool() const;
    bool has_value() const;
    T &value(); const T &value() const;
    T &operator*(); const T &operator*() const;
    T *operator->(); const T *operator->() const;
    template <class U = T> T value_or(U &&) const;
    T &emplace(...);
    void reset();
    __TS_COMPARES_WITH(template <class U>, const U &)
};
template <class T> optional(T) -> optional<T>;
template <class T> optional<__decay(T)> make_optional(T &&);
template <class T, class... A> optional<T> make_optional(A &&...);

struct monostate {};
template <class... T> struct variant : __ordered {
    variant();
    template <class U, enable_if_t<(__is_constructible(T, U) || ...), int> = 0> variant(U &&);
    size_t index() const;
    template <class U> U &emplace(...);
};
template <class R, class... T> bool holds_alternative(const variant<T...> &);
template <class R, class... T> R *get_if(variant<T...> *);
template <class R, class... T> const R *get_if(const variant<T...> *);
template <class F, class... V>
    invoke_result_t<F, decltype(get<0>(declval<V>()))...> visit(F &&, V &&...);

class type_info {
public:
    virtual ~type_info();
    const char *name() const;
    size_t hash_code() const;
    bool before(const type_info &) const;
    bool operator==(const type_info &) const;
    bool operator!=(const type_info &) const;
};
struct type_index : __ordered {
    type_index(const type_info &);
    const char *name() const;
    size_t hash_code() const;
};
struct any {
    any();
    template <class T> any(T &&);
    bool has_value() const;
    const type_info &type() const;
    void reset();
};
template <class T> T any_cast(const any &);
template <class T> T *any_cast(const any *);
}
