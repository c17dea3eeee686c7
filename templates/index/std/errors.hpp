// <exception>, <stdexcept> and <system_error>.
namespace std {
class exception {
public:
    exception() noexcept;
    virtual ~exception() noexcept;
    virtual const char *what() const noexcept;
};
#define __TS_FAILURE(name) class name : public exception {};
__TS_FAILURE(bad_alloc) __TS_FAILURE(bad_any_cast) __TS_FAILURE(bad_cast)
__TS_FAILURE(bad_exception) __TS_FAILURE(bad_function_call) __TS_FAILURE(bad_optional_access)
__TS_FAILURE(bad_typeid) __TS_FAILURE(bad_variant_access) __TS_FAILURE(bad_weak_ptr)
#define __TS_ERROR(name, base) \
    class name : public base { public: explicit name(const string &); \
    explicit name(const char *); };
__TS_ERROR(logic_error, exception) __TS_ERROR(runtime_error, exception)
__TS_ERROR(domain_error, logic_error) __TS_ERROR(invalid_argument, logic_error)
__TS_ERROR(length_error, logic_error) __TS_ERROR(out_of_range, logic_error)
__TS_ERROR(range_error, runtime_error) __TS_ERROR(overflow_error, runtime_error)
__TS_ERROR(underflow_error, runtime_error)

struct exception_ptr : __pointer { exception_ptr(nullptr_t = nullptr); };
exception_ptr current_exception();
exception_ptr make_exception_ptr(...);
[[noreturn]] void rethrow_exception(exception_ptr);
[[noreturn]] void throw_with_nested(...);
void rethrow_if_nested(...);
[[noreturn]] void terminate();
bool uncaught_exception();
int uncaught_exceptions();

enum class errc {
    address_in_use, bad_file_descriptor, broken_pipe, connection_refused, connection_reset,
    device_or_resource_busy, directory_not_empty, file_exists, function_not_supported,
    illegal_byte_sequence, interrupted, invalid_argument, io_error, is_a_directory,
    no_space_on_device, no_such_file_or_directory, not_a_directory, not_enough_memory,
    not_supported, operation_canceled, operation_not_permitted, operation_not_supported,
    operation_would_block, permission_denied, resource_unavailable_try_again,
    result_out_of_range, timed_out, value_too_large
};
template <class> struct is_error_code_enum : false_type {};
class error_category;
struct error_condition : __ordered {
    error_condition();
    error_condition(errc);
    error_condition(int, const error_category &);
    int value() const;
    const error_category &category() const;
    string message() const;
};
class error_category : public __ordered {
public:
    virtual ~error_category();
    virtual const char *name() const noexcept = 0;
    virtual string message(int) const = 0;
    virtual error_condition default_error_condition(int) const noexcept;
};
const error_category &system_category();
const error_category &generic_category();
struct error_code : __ordered {
    error_code();
    error_code(int, const error_category &);
    template <class E, enable_if_t<is_error_code_enum<E>::value, int> = 0> error_code(E);
    int value() const;
    const error_category &category() const;
    string message() const;
    void assign(int, const error_category &);
    void clear();
    explicit operator bool() const;
    bool operator==(errc) const;
    bool operator!=(errc) const;
};
error_code make_error_code(errc);
class system_error : public runtime_error {
public:
    system_error(error_code, ...);
    system_error(int, const error_category &, ...);
    const error_code &code() const;
};
}
