// <concepts>, <compare> and <bit>.
namespace std {
template <class A, class B> concept same_as = __is_same(A, B);
template <class D, class B> concept derived_from = __is_base_of(B, D);
template <class A, class B> concept convertible_to = __is_convertible(A, B);
template <class T> concept integral = __is_integral(T);
template <class T> concept signed_integral = integral<T> && __is_signed(T);
template <class T> concept unsigned_integral = integral<T> && !__is_signed(T);
template <class T> concept floating_point = __is_floating_point(T);
template <class T> concept destructible = __is_destructible(T);
template <class T, class... A> concept constructible_from = __is_constructible(T, A...);
template <class T> concept default_initializable = constructible_from<T>;
template <class T> concept move_constructible = constructible_from<T, T>;
template <class T> concept copy_constructible = move_constructible<T> && constructible_from<T, T &>;
template <class T> concept movable = move_constructible<T> && __is_assignable(T &, T);
template <class T> concept copyable = movable<T> && copy_constructible<T>;
template <class T> concept equality_comparable = requires(T a) { a == a; };
template <class T> concept totally_ordered = equality_comparable<T> && requires(T a) { a < a; };
template <class T> concept semiregular = copyable<T> && default_initializable<T>;
template <class T> concept regular = semiregular<T> && equality_comparable<T>;
template <class F, class... A> concept invocable = is_invocable_v<F, A...>;
template <class F, class... A>
concept predicate = invocable<F, A...> && convertible_to<invoke_result_t<F, A...>, bool>;

#define __TS_ORDERING(name, ...) struct name { \
    signed char __value; static const name less, equivalent, greater __VA_ARGS__; \
    __TS_COMPARISONS(friend, name, nullptr_t) friend bool operator==(name, name);
__TS_ORDERING(partial_ordering, , unordered) };
__TS_ORDERING(weak_ordering) operator partial_ordering() const; };
__TS_ORDERING(strong_ordering, , equal)
    operator partial_ordering() const; operator weak_ordering() const; };
inline constexpr partial_ordering partial_ordering::less{-1}, partial_ordering::equivalent{0},
    partial_ordering::greater{1}, partial_ordering::unordered{2};
inline constexpr weak_ordering weak_ordering::less{-1}, weak_ordering::equivalent{0},
    weak_ordering::greater{1};
inline constexpr strong_ordering strong_ordering::less{-1}, strong_ordering::equivalent{0},
    strong_ordering::equal{0}, strong_ordering::greater{1};
strong_ordering operator<=>(const __ordered &, const __ordered &);

enum class endian { little, big, native = little };
template <class T, class F> constexpr T bit_cast(const F &f) { return __builtin_bit_cast(T, f); }
constexpr bool is_constant_evaluated() { return __builtin_is_constant_evaluated(); }
int popcount(unsigned long long);
int countl_zero(unsigned long long);
int countr_zero(unsigned long long);
}
