// <memory> and <new>.
namespace std {
extern const struct nothrow_t {} nothrow;
enum class align_val_t : size_t {};
void *align(size_t, size_t, void *&, size_t &);
template <class T> T *launder(T *);
template <class T> void destroy_at(T *);

template <class T> struct allocator {
    using value_type = T;
    using size_type = size_t;
    using pointer = T *;
    template <class U> struct rebind { using other = allocator<U>; };
    allocator();
    template <class U> allocator(const allocator<U> &);
    T *allocate(size_t, ...);
    void deallocate(T *, size_t);
};
template <class A> struct allocator_traits {
    using value_type = typename A::value_type;
    using size_type = size_t;
    using pointer = value_type *;
    template <class U> using rebind_alloc = allocator<U>;
    static pointer allocate(A &, size_t);
    static void deallocate(A &, pointer, size_t);
    static void construct(A &, ...);
    static void destroy(A &, ...);
    static size_t max_size(const A &);
};

struct __pointer : __ordered {
    explicit operator bool() const;
    friend bool operator==(const __pointer &, nullptr_t);
    friend bool operator!=(const __pointer &, nullptr_t);
    friend bool operator==(nullptr_t, const __pointer &);
    friend bool operator!=(nullptr_t, const __pointer &);
    void reset(...);
    void swap(__pointer &);
};
#define __TS_POINTS \
    using element_type = __remove_extent(T); \
    element_type *get() const; \
    element_type *operator->() const; \
    __add_lvalue_reference(element_type) operator*() const; \
    __add_lvalue_reference(element_type) operator[](size_t) const;
#define __TS_IF_CONVERTS enable_if_t<__is_convertible(U *, T *), int> = 0

template <class T> struct default_delete { void operator()(__remove_extent(T) *) const; };
template <class T, class D = default_delete<T>> struct unique_ptr : __pointer {
    __TS_POINTS
    using pointer = element_type *;
    using deleter_type = D;
    unique_ptr();
    unique_ptr(nullptr_t);
    explicit unique_ptr(pointer);
    unique_ptr(pointer, D);
    template <class U, class E, __TS_IF_CONVERTS> unique_ptr(unique_ptr<U, E> &&);
    pointer release();
    D &get_deleter() const;
};
template <class T> struct weak_ptr;
template <class T> struct shared_ptr : __pointer {
    __TS_POINTS
    shared_ptr();
    shared_ptr(nullptr_t, ...);
    template <class U> explicit shared_ptr(U *);
    template <class U, class D> shared_ptr(U *, D, ...);
    template <class U> shared_ptr(const shared_ptr<U> &, element_type *);
    template <class U, __TS_IF_CONVERTS> shared_ptr(const shared_ptr<U> &);
    template <class U, __TS_IF_CONVERTS> explicit shared_ptr(const weak_ptr<U> &);
    template <class U, class D, __TS_IF_CONVERTS> shared_ptr(unique_ptr<U, D> &&);
    long use_count() const;
    bool unique() const;
};
template <class T> struct weak_ptr {
    weak_ptr();
    template <class U, __TS_IF_CONVERTS> weak_ptr(const shared_ptr<U> &);
    template <class U, __TS_IF_CONVERTS> weak_ptr(const weak_ptr<U> &);
    shared_ptr<T> lock() const;
    bool expired() const;
    long use_count() const;
    void reset();
};
template <class T> struct enable_shared_from_this {
    shared_ptr<T> shared_from_this();
    shared_ptr<const T> shared_from_this() const;
    weak_ptr<T> weak_from_this() const;
};
template <class T> unique_ptr<T> make_unique(...);
template <class T> shared_ptr<T> make_shared(...);
template <class T> shared_ptr<T> allocate_shared(...);
#define __TS_POINTER_CAST(how) \
    template <class T, class U> shared_ptr<T> how##_pointer_cast(const shared_ptr<U> &);
__TS_POINTER_CAST(static) __TS_POINTER_CAST(dynamic) __TS_POINTER_CAST(const)
__TS_POINTER_CAST(reinterpret)
}
void *operator new(size_t, void *) noexcept;
void *operator new[](size_t, void *) noexcept;
void *operator new(size_t, const std::nothrow_t &) noexcept;
void *operator new[](size_t, const std::nothrow_t &) noexcept;
