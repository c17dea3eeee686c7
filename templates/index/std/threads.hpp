// <chrono>, <thread>, <mutex>, <condition_variable>, <atomic> and <future>.
namespace std {
namespace chrono {
struct __span_of_time : __ordered {};
template <class R, class P = ratio<1>> struct duration : __span_of_time {
    using rep = R;
    using period = P;
    constexpr duration() {}
    constexpr explicit duration(long double) {}
    template <class S, class Q> constexpr duration(const duration<S, Q> &) {}
    constexpr R count() const { return 1; }
    static constexpr duration zero() { return {}; }
    static constexpr duration min() { return {}; }
    static constexpr duration max() { return {}; }
    constexpr duration operator-() const { return {}; }
    constexpr duration operator+(const __span_of_time &) const { return {}; }
    constexpr duration operator-(const __span_of_time &) const { return {}; }
    constexpr duration operator*(long double) const { return {}; }
    constexpr duration operator/(long double) const { return {}; }
    constexpr R operator/(const __span_of_time &) const { return 1; }
    friend constexpr duration operator*(long double, duration) { return {}; }
    duration &operator+=(const __span_of_time &); duration &operator-=(const __span_of_time &);
    duration &operator*=(long double); duration &operator/=(long double);
};
using nanoseconds = duration<int64_t, nano>;
using microseconds = duration<int64_t, micro>;
using milliseconds = duration<int64_t, milli>;
using seconds = duration<int64_t>;
using minutes = duration<int64_t, ratio<60>>;
using hours = duration<int64_t, ratio<3600>>;
template <class D> constexpr D duration_cast(const __span_of_time &) { return {}; }
template <class C, class D = typename C::duration> struct time_point : __ordered {
    using clock = C;
    using duration = D;
    constexpr time_point() {}
    explicit time_point(const D &);
    template <class E> time_point(const time_point<C, E> &);
    D time_since_epoch() const;
    static time_point min();
    static time_point max();
    D operator-(const time_point &) const;
    time_point operator+(const __span_of_time &) const;
    time_point &operator+=(const __span_of_time &);
    time_point operator-(const __span_of_time &) const;
    time_point &operator-=(const __span_of_time &);
};
template <class E, class C, class D> time_point<C, E> time_point_cast(const time_point<C, D> &);
#define __TS_CLOCK(name) struct name { \
    using duration = nanoseconds; using rep = int64_t; using period = nano; \
    using time_point = chrono::time_point<name, duration>; static constexpr bool is_steady = true; \
    static time_point now(); static time_t to_time_t(const time_point &); \
    static time_point from_time_t(time_t); };
__TS_CLOCK(system_clock) __TS_CLOCK(steady_clock)
using high_resolution_clock = system_clock;
}
inline namespace literals {
inline namespace chrono_literals {
#define __TS_UNIT(suffix, unit) \
    constexpr chrono::unit operator""suffix(unsigned long long) { return {}; } \
    constexpr chrono::unit operator""suffix(long double) { return {}; }
__TS_UNIT(ns, nanoseconds) __TS_UNIT(us, microseconds) __TS_UNIT(ms, milliseconds)
__TS_UNIT(s, seconds) __TS_UNIT(min, minutes) __TS_UNIT(h, hours)
}
}
namespace chrono { using namespace chrono_literals; }

struct thread {
    struct id : __ordered, __manipulator {};
    using native_handle_type = unsigned long;
    thread();
    template <class F, class... A> explicit thread(F &&, A &&...);
    ~thread();
    bool joinable() const;
    void join(); void detach(); void swap(thread &);
    id get_id() const;
    native_handle_type native_handle();
    static unsigned hardware_concurrency();
};
namespace this_thread { thread::id get_id(); void yield(); void sleep_for(...);
    void sleep_until(...); }

struct __lockable {
    void lock(); bool try_lock(); bool try_lock_for(...); bool try_lock_until(...); void unlock();
    void lock_shared(); bool try_lock_shared(); void unlock_shared();
};
struct mutex : __lockable {};
struct recursive_mutex : __lockable {};
struct timed_mutex : __lockable {};
struct shared_mutex : __lockable {};
struct shared_timed_mutex : __lockable {};
constexpr struct defer_lock_t {} defer_lock{};
constexpr struct adopt_lock_t {} adopt_lock{};
constexpr struct try_to_lock_t {} try_to_lock{};
#define __TS_LOCK(name) template <class M> struct name : __lockable { \
    name(); explicit name(M &, ...); ~name(); bool owns_lock() const; M *release(); \
    explicit operator bool() const; };
__TS_LOCK(lock_guard) __TS_LOCK(unique_lock) __TS_LOCK(shared_lock)
template <class... M> struct scoped_lock { explicit scoped_lock(M &...); ~scoped_lock(); };
template <class... M> void lock(M &...);
struct once_flag {};
void call_once(once_flag &, ...);
enum class cv_status { no_timeout, timeout };
struct condition_variable {
    void notify_one(); void notify_all(); void wait(...);
    template <class L, class D> cv_status wait_for(L &, D);
    template <class L, class D> cv_status wait_until(L &, D);
    template <class L, class D, class F> bool wait_for(L &, D, F);
    template <class L, class D, class F> bool wait_until(L &, D, F);
};
struct condition_variable_any : condition_variable {};

enum memory_order {
    memory_order_relaxed, memory_order_consume, memory_order_acquire, memory_order_release,
    memory_order_acq_rel, memory_order_seq_cst
};
void atomic_thread_fence(memory_order);
template <class T> struct atomic {
    atomic();
    constexpr atomic(T) {}
    operator T() const;
    T operator=(T);
    T load(...) const; void store(T, ...); T exchange(T, ...);
    bool compare_exchange_weak(...); bool compare_exchange_strong(...); bool is_lock_free() const;
    T fetch_add(...); T fetch_sub(...); T fetch_and(...); T fetch_or(...); T fetch_xor(...);
    T operator++(); T operator++(int); T operator--(); T operator--(int);
    T operator+=(long); T operator-=(long); T operator&=(long); T operator|=(long);
};
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_size_t = atomic<size_t>;
struct atomic_flag { atomic_flag(bool = false); bool test_and_set(...); void clear(...); };
#define ATOMIC_FLAG_INIT {false}
#define ATOMIC_VAR_INIT(value) {value}

enum class launch { async, deferred };
enum class future_status { ready, timeout, deferred };
struct __awaited {
    bool valid() const;
    void wait() const;
    future_status wait_for(...) const;
    future_status wait_until(...) const;
};
template <class T> struct shared_future : __awaited {
    shared_future();
    shared_future(const __awaited &);
    T get() const;
};
template <class T> struct future : __awaited { T get(); shared_future<T> share(); };
template <class T> struct promise {
    future<T> get_future();
    void set_value(...);
    void set_exception(exception_ptr);
};
template <class> struct packaged_task;
template <class R, class... A> struct packaged_task<R(A...)> {
    explicit packaged_task(...);
    future<R> get_future();
    void operator()(A...);
};
template <class F, class... A> future<invoke_result_t<F, A...>> async(F &&, A &&...);
template <class F, class... A> future<invoke_result_t<F, A...>> async(launch, F &&, A &&...);
}
