// <random>.
namespace std {
template <class T, int Kind> struct __engine {
    using result_type = T;
    explicit __engine(...);
    T operator()();
    void seed(...);
    void discard(unsigned long long);
    static constexpr T min() { return 0; }
    static constexpr T max() { return T(-1); }
};
using random_device = __engine<unsigned, 0>;
using mt19937 = __engine<uint_fast32_t, 1>;
using mt19937_64 = __engine<uint_fast64_t, 2>;
using minstd_rand = __engine<uint_fast32_t, 3>;
using default_random_engine = __engine<uint_fast32_t, 4>;
struct seed_seq { explicit seed_seq(...); };
template <class T> struct __distribution {
    using result_type = T;
    explicit __distribution(...);
    template <class G> T operator()(G &);
    T min() const;
    T max() const;
    void reset();
};
#define __TS_DISTRIBUTION(name, usual) template <class T = usual> \
    struct name##_distribution : __distribution<T> { explicit name##_distribution(...); };
__TS_DISTRIBUTION(uniform_int, int) __TS_DISTRIBUTION(uniform_real, double)
__TS_DISTRIBUTION(normal, double) __TS_DISTRIBUTION(exponential, double)
__TS_DISTRIBUTION(binomial, int) __TS_DISTRIBUTION(poisson, int) __TS_DISTRIBUTION(discrete, int)
using bernoulli_distribution = __distribution<bool>;
}
