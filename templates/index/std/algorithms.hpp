// <algorithm> and <numeric>, grouped by which argument gives the type of the result.
namespace std {
#define __TS_ACTS(f) template <class I> void f(I, I, ...);
#define __TS_TESTS(f) template <class I> bool f(I, I, ...);
#define __TS_COUNTS(f) template <class I> ptrdiff_t f(I, I, ...);
#define __TS_FINDS(f) template <class I> I f(I, I, ...);
#define __TS_FINDS_TWO(f) template <class I> pair<I, I> f(I, I, ...);
#define __TS_GIVES_THIRD(f) template <class I, class R> R f(I, I, R, ...);
#define __TS_MERGES(f) template <class I, class J, class O> O f(I, I, J, J, O, ...);
#define __TS_REPEATS(f) template <class O, class N, class T> O f(O, N, T);
#define __TS_COPIES_N(f) template <class I, class N, class O> O f(I, N, O);
__TS_ACTS(destroy) __TS_ACTS(fill) __TS_ACTS(generate) __TS_ACTS(inplace_merge) __TS_ACTS(iota)
__TS_ACTS(make_heap) __TS_ACTS(nth_element) __TS_ACTS(partial_sort) __TS_ACTS(pop_heap)
__TS_ACTS(push_heap) __TS_ACTS(random_shuffle) __TS_ACTS(replace) __TS_ACTS(replace_if)
__TS_ACTS(reverse) __TS_ACTS(shuffle) __TS_ACTS(sort) __TS_ACTS(sort_heap) __TS_ACTS(stable_sort)
__TS_ACTS(uninitialized_fill)
__TS_TESTS(all_of) __TS_TESTS(any_of) __TS_TESTS(binary_search) __TS_TESTS(equal)
__TS_TESTS(includes) __TS_TESTS(is_heap) __TS_TESTS(is_partitioned) __TS_TESTS(is_permutation)
__TS_TESTS(is_sorted) __TS_TESTS(lexicographical_compare) __TS_TESTS(next_permutation)
__TS_TESTS(none_of) __TS_TESTS(prev_permutation)
__TS_COUNTS(count) __TS_COUNTS(count_if)
__TS_FINDS(adjacent_find) __TS_FINDS(find) __TS_FINDS(find_end) __TS_FINDS(find_first_of)
__TS_FINDS(find_if) __TS_FINDS(find_if_not) __TS_FINDS(is_sorted_until) __TS_FINDS(lower_bound)
__TS_FINDS(max_element) __TS_FINDS(min_element) __TS_FINDS(partition) __TS_FINDS(partition_point)
__TS_FINDS(remove_if) __TS_FINDS(rotate) __TS_FINDS(search) __TS_FINDS(search_n)
__TS_FINDS(stable_partition) __TS_FINDS(unique) __TS_FINDS(upper_bound)
__TS_FINDS_TWO(equal_range) __TS_FINDS_TWO(minmax_element)
__TS_GIVES_THIRD(accumulate) __TS_GIVES_THIRD(adjacent_difference) __TS_GIVES_THIRD(copy)
__TS_GIVES_THIRD(copy_backward) __TS_GIVES_THIRD(copy_if) __TS_GIVES_THIRD(for_each)
__TS_GIVES_THIRD(move) __TS_GIVES_THIRD(move_backward) __TS_GIVES_THIRD(partial_sum)
__TS_GIVES_THIRD(reduce) __TS_GIVES_THIRD(remove_copy) __TS_GIVES_THIRD(remove_copy_if)
__TS_GIVES_THIRD(replace_copy) __TS_GIVES_THIRD(replace_copy_if) __TS_GIVES_THIRD(reverse_copy)
__TS_GIVES_THIRD(swap_ranges) __TS_GIVES_THIRD(uninitialized_copy)
__TS_GIVES_THIRD(uninitialized_move) __TS_GIVES_THIRD(unique_copy)
__TS_MERGES(merge) __TS_MERGES(set_difference) __TS_MERGES(set_intersection)
__TS_MERGES(set_symmetric_difference) __TS_MERGES(set_union)
__TS_REPEATS(fill_n) __TS_REPEATS(generate_n) __TS_REPEATS(uninitialized_fill_n)
__TS_COPIES_N(copy_n) __TS_COPIES_N(uninitialized_copy_n)
template <class I, class T> I remove(I, I, const T &);
template <class I, class J> void iter_swap(I, J);
template <class I, class J> pair<I, J> mismatch(I, I, J, ...);
template <class I, class O, class F> O transform(I, I, O, F);
template <class I, class J, class O, class F> O transform(I, I, J, O, F);
template <class I, class J, class T> T inner_product(I, I, J, T, ...);
template <class A, class B> common_type_t<A, B> gcd(A, B);
template <class A, class B> common_type_t<A, B> lcm(A, B);
template <class T> constexpr const T &min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr const T &max(const T &a, const T &b) { return a < b ? b : a; }
template <class T, class F> const T &min(const T &, const T &, F);
template <class T, class F> const T &max(const T &, const T &, F);
template <class T> T min(initializer_list<T>, ...);
template <class T> T max(initializer_list<T>, ...);
template <class T> pair<const T &, const T &> minmax(const T &, const T &, ...);
template <class T> pair<T, T> minmax(initializer_list<T>, ...);
template <class T> const T &clamp(const T &, const T &, const T &, ...);
}
