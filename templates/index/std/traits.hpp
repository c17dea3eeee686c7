// <type_traits>, <limits> and <ratio>, on top of Clang's own traits.
namespace std {
template <class T, T V> struct integral_constant {
    static constexpr T value = V;
    using value_type = T;
    using type = integral_constant;
    constexpr operator T() const { return V; }
    constexpr T operator()() const { return V; }
};
template <bool B> using bool_constant = integral_constant<bool, B>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <class...> using void_t = void;
template <class T, class R = T &&> R __value(int);
template <class T> T __value(long);
template <class T> decltype(__value<T>(0)) declval() noexcept;
template <bool, class = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <bool, class T, class> struct conditional { using type = T; };
template <class T, class F> struct conditional<false, T, F> { using type = F; };
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;
template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;

#define __TS_TRAIT(name, ...) template <class T> struct name : bool_constant<__VA_ARGS__> {}; \
    template <class T> constexpr bool name##_v = __VA_ARGS__;
#define __TS_IS(name) __TS_TRAIT(is_##name, __is_##name(T))
#define __TS_IS_WITH(name) \
    template <class T, class... A> struct is_##name : bool_constant<__is_##name(T, A...)> {}; \
    template <class T, class... A> constexpr bool is_##name##_v = __is_##name(T, A...);
#define __TS_RELATION(name) \
    template <class A, class B> struct is_##name : bool_constant<__is_##name(A, B)> {}; \
    template <class A, class B> constexpr bool is_##name##_v = __is_##name(A, B);
#define __TS_SPECIAL_MEMBERS(is) \
    __TS_TRAIT(is##_default_constructible, __##is##_constructible(T)) \
    __TS_TRAIT(is##_copy_constructible, __##is##_constructible(T, const T &)) \
    __TS_TRAIT(is##_move_constructible, __##is##_constructible(T, T &&)) \
    __TS_TRAIT(is##_copy_assignable, __##is##_assignable(T &, const T &)) \
    __TS_TRAIT(is##_move_assignable, __##is##_assignable(T &, T &&)) \
    __TS_TRAIT(is##_destructible, __##is##_destructible(T))
#define __TS_TRANSFORM(name, ...) template <class T> struct name { using type = __VA_ARGS__; }; \
    template <class T> using name##_t = typename name<T>::type;
#define __TS_BUILT_IN(name) __TS_TRANSFORM(name, __##name(T))
__TS_IS(abstract) __TS_IS(aggregate) __TS_IS(arithmetic) __TS_IS(array) __TS_IS(class)
__TS_IS(compound) __TS_IS(const) __TS_IS(empty) __TS_IS(enum) __TS_IS(final) __TS_IS(floating_point)
__TS_IS(function) __TS_IS(fundamental) __TS_IS(integral) __TS_IS(lvalue_reference)
__TS_IS(member_function_pointer) __TS_IS(member_object_pointer) __TS_IS(member_pointer)
__TS_IS(object) __TS_IS(pod) __TS_IS(pointer) __TS_IS(polymorphic) __TS_IS(reference)
__TS_IS(rvalue_reference) __TS_IS(scalar) __TS_IS(signed) __TS_IS(standard_layout) __TS_IS(trivial)
__TS_IS(trivially_copyable) __TS_IS(union) __TS_IS(unsigned) __TS_IS(void) __TS_IS(volatile)
__TS_IS_WITH(constructible) __TS_IS_WITH(nothrow_constructible)
__TS_IS_WITH(trivially_constructible)
__TS_RELATION(same) __TS_RELATION(base_of) __TS_RELATION(convertible) __TS_RELATION(assignable)
__TS_RELATION(nothrow_assignable) __TS_RELATION(trivially_assignable)
__TS_SPECIAL_MEMBERS(is) __TS_SPECIAL_MEMBERS(is_nothrow) __TS_SPECIAL_MEMBERS(is_trivially)
__TS_BUILT_IN(add_lvalue_reference) __TS_BUILT_IN(add_pointer) __TS_BUILT_IN(add_rvalue_reference)
__TS_BUILT_IN(decay) __TS_BUILT_IN(make_signed) __TS_BUILT_IN(make_unsigned)
__TS_BUILT_IN(remove_all_extents) __TS_BUILT_IN(remove_const) __TS_BUILT_IN(remove_cv)
__TS_BUILT_IN(remove_cvref) __TS_BUILT_IN(remove_extent) __TS_BUILT_IN(remove_pointer)
__TS_BUILT_IN(remove_volatile)
__TS_TRAIT(is_null_pointer, __is_same(__remove_cv(T), nullptr_t))
__TS_TRAIT(has_virtual_destructor, __has_virtual_destructor(T))
__TS_TRANSFORM(remove_reference, __remove_reference_t(T))
__TS_TRANSFORM(add_const, const T)
__TS_TRANSFORM(add_volatile, volatile T)
__TS_TRANSFORM(add_cv, const volatile T)
template <class T, bool = __is_enum(T)> struct underlying_type {};
template <class T> struct underlying_type<T, true> { using type = __underlying_type(T); };
template <class T> using underlying_type_t = typename underlying_type<T>::type;
template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T> struct rank : integral_constant<size_t, __array_rank(T)> {};
template <class T, unsigned N = 0>
struct extent : integral_constant<size_t, __array_extent(T, N)> {};
template <size_t N, size_t A = alignof(max_align_t)> struct aligned_storage {
    struct type { alignas(A) unsigned char __bytes[N]; };
};
template <size_t N, size_t A = alignof(max_align_t)>
using aligned_storage_t = typename aligned_storage<N, A>::type;

template <class...> struct conjunction : true_type {};
template <class B, class... R>
struct conjunction<B, R...> : conditional_t<bool(B::value), conjunction<R...>, B> {};
template <class...> struct disjunction : false_type {};
template <class B, class... R>
struct disjunction<B, R...> : conditional_t<bool(B::value), B, disjunction<R...>> {};
template <class B> struct negation : bool_constant<!bool(B::value)> {};
template <class... B> constexpr bool conjunction_v = conjunction<B...>::value;
template <class... B> constexpr bool disjunction_v = disjunction<B...>::value;
template <class B> constexpr bool negation_v = !bool(B::value);

template <class T, class...> struct common_type { using type = __decay(T); };
template <class A, class B, class... R> struct common_type<A, B, R...>
    : common_type<decltype(true ? declval<A>() : declval<B>()), R...> {};
template <class... T> using common_type_t = typename common_type<T...>::type;

template <class F, class... A>
auto invoke(F &&f, A &&...a) -> decltype(static_cast<F &&>(f)(static_cast<A &&>(a)...));
template <class M, class C, class... A>
auto invoke(M C::*m, A &&...) -> enable_if_t<!__is_function(M), M &>;
template <class R, class C, class... P, class... A> R invoke(R (C::*)(P...), A &&...);
template <class R, class C, class... P, class... A> R invoke(R (C::*)(P...) const, A &&...);
template <class F, class... A>
using invoke_result_t = decltype(std::invoke(declval<F>(), declval<A>()...));
template <class, class, class...> struct __call { static constexpr bool __valid = false; };
template <class F, class... A> struct __call<void_t<invoke_result_t<F, A...>>, F, A...> {
    static constexpr bool __valid = true;
    using type = invoke_result_t<F, A...>;
};
template <class F, class... A> struct invoke_result : __call<void, F, A...> {};
template <class> struct result_of;
template <class F, class... A> struct result_of<F(A...)> : __call<void, F, A...> {};
template <class T> using result_of_t = typename result_of<T>::type;
template <class F, class... A>
struct is_invocable : bool_constant<__call<void, F, A...>::__valid> {};
template <class F, class... A> constexpr bool is_invocable_v = __call<void, F, A...>::__valid;

enum float_round_style {
    round_indeterminate = -1, round_toward_zero, round_to_nearest, round_toward_infinity,
    round_toward_neg_infinity
};
enum float_denorm_style { denorm_indeterminate = -1, denorm_absent, denorm_present };
template <class T> struct numeric_limits {
    static constexpr bool is_specialized = __is_arithmetic(T), is_signed = __is_signed(T),
        is_integer = __is_integral(T), is_exact = is_integer, is_bounded = true,
        is_modulo = !is_signed, is_iec559 = __is_floating_point(T), has_infinity = is_iec559,
        has_quiet_NaN = is_iec559, has_signaling_NaN = is_iec559;
    static constexpr int radix = 2,
        digits = __is_same(__remove_cv(T), bool) ? 1 : is_integer ? sizeof(T) * 8 - is_signed
            : sizeof(T) == 4 ? 24 : sizeof(T) == 8 ? 53 : 64,
        digits10 = (digits - !is_integer) * 301 / 1000, max_digits10 = digits10 + 2,
        max_exponent = sizeof(T) == 4 ? 128 : 1024, min_exponent = 3 - max_exponent,
        max_exponent10 = max_exponent * 301 / 1000, min_exponent10 = 1 - max_exponent10;
    static constexpr float_round_style round_style = round_to_nearest;
    static constexpr T max() { return is_integer ? T(~0ULL >> (64 - digits)) : T(FLT_MAX); }
    static constexpr T min() { return is_integer ? lowest() : T(FLT_MIN); }
    static constexpr T lowest() { return is_signed ? T(-max() - 1) : T(); }
    static constexpr T epsilon() { return T(FLT_EPSILON); }
    static constexpr T denorm_min() { return T(); }
    static constexpr T infinity() { return has_infinity ? T(INFINITY) : T(); }
    static constexpr T quiet_NaN() { return has_quiet_NaN ? T(NAN) : T(); }
    static constexpr T signaling_NaN() { return quiet_NaN(); }
};

template <intmax_t N, intmax_t D = 1> struct ratio { static constexpr intmax_t num = N, den = D; };
using nano = ratio<1, 1000000000>;
using micro = ratio<1, 1000000>;
using milli = ratio<1, 1000>;
using kilo = ratio<1000>;
using mega = ratio<1000000>;
}
