// The parts that come from C.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

namespace std {
using ::size_t, ::ptrdiff_t, ::max_align_t, ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t,
    ::uint16_t, ::uint32_t, ::uint64_t, ::intptr_t, ::uintptr_t, ::intmax_t, ::uintmax_t,
    ::int_least8_t, ::int_least16_t, ::int_least32_t, ::int_least64_t, ::uint_least8_t,
    ::uint_least16_t, ::uint_least32_t, ::uint_least64_t, ::int_fast8_t, ::int_fast16_t,
    ::int_fast32_t, ::int_fast64_t, ::uint_fast8_t, ::uint_fast16_t, ::uint_fast32_t,
    ::uint_fast64_t, ::va_list, ::FILE, ::fpos_t, ::fopen, ::freopen, ::fclose, ::fflush, ::fread,
    ::fwrite, ::fseek, ::ftell, ::rewind, ::feof, ::ferror, ::clearerr, ::fgetc, ::fgets, ::fputc,
    ::fputs, ::getc, ::getchar, ::putc, ::putchar, ::puts, ::ungetc, ::printf, ::fprintf, ::sprintf,
    ::snprintf, ::vprintf, ::vfprintf, ::vsprintf, ::vsnprintf, ::scanf, ::fscanf, ::sscanf,
    ::perror, ::remove, ::rename, ::setbuf, ::setvbuf, ::tmpfile, ::malloc, ::calloc, ::realloc,
    ::aligned_alloc, ::free, ::abort, ::exit, ::_Exit, ::quick_exit, ::atexit, ::getenv, ::system,
    ::atoi, ::atol, ::atoll, ::atof, ::strtol, ::strtoll, ::strtoul, ::strtoull, ::strtof, ::strtod,
    ::strtold, ::rand, ::srand, ::qsort, ::bsearch, ::abs, ::labs, ::llabs, ::div, ::div_t,
    ::mbstowcs, ::wcstombs, ::memcpy, ::memmove, ::memset, ::memcmp, ::memchr, ::strlen, ::strcpy,
    ::strncpy, ::strcat, ::strncat, ::strcmp, ::strncmp, ::strcoll, ::strchr, ::strrchr, ::strstr,
    ::strspn, ::strcspn, ::strpbrk, ::strtok, ::strerror, ::isalnum, ::isalpha, ::isblank,
    ::iscntrl, ::isdigit, ::isgraph, ::islower, ::isprint, ::ispunct, ::isspace, ::isupper,
    ::isxdigit, ::tolower, ::toupper, ::time_t, ::clock_t, ::tm, ::timespec, ::time, ::clock,
    ::difftime, ::mktime, ::asctime, ::ctime, ::gmtime, ::localtime, ::strftime, ::mbstate_t,
    ::wint_t, ::wcslen, ::wcscmp, ::wcsncmp, ::wcscpy, ::wcsftime, ::wmemcpy, ::fputws,
    ::swprintf, ::setlocale;
using nullptr_t = decltype(nullptr);
enum class byte : unsigned char {};
}

// The system's math.h is slow to read, so these stand in for it.
#define __TS_UNARY(f) extern "C" { double f(double) noexcept; float f##f(float) noexcept; } \
    namespace std { using ::f, ::f##f; float f(float); long double f(long double); \
    template <class T, class = typename __integer<T>::type> double f(T); }
#define __TS_BINARY(f) \
    extern "C" { double f(double, double) noexcept; float f##f(float, float) noexcept; } \
    namespace std { using ::f, ::f##f; float f(float, float); \
    template <class A, class B, class R = decltype(A() + B() + 0.0), \
              class = typename __number<A>::type> R f(A, B); }
#define __TS_CLASSIFIES(f) namespace std { template <class T, class = typename __number<T>::type> \
    bool f(T); } using std::f;
namespace std {
template <class T, bool = __is_integral(T)> struct __integer {};
template <class T> struct __integer<T, true> { using type = T; };
template <class T, bool = __is_arithmetic(T)> struct __number {};
template <class T> struct __number<T, true> { using type = T; };
long abs(long); long long abs(long long); float abs(float); double abs(double);
long double abs(long double);
template <class T, class = typename __number<T>::type> T frexp(T, int *);
template <class T, class = typename __number<T>::type> T ldexp(T, int);
template <class T, class = typename __number<T>::type> T scalbn(T, int);
template <class T, class = typename __number<T>::type> T modf(T, T *);
template <class T, class = typename __number<T>::type> T fma(T, T, T);
template <class T, class = typename __number<T>::type> T remquo(T, T, int *);
template <class T, class = typename __number<T>::type> int fpclassify(T);
template <class T, class = typename __number<T>::type> long lround(T);
template <class T, class = typename __number<T>::type> long lrint(T);
template <class T, class = typename __number<T>::type> long long llround(T);
}
__TS_UNARY(acos) __TS_UNARY(acosh) __TS_UNARY(asin) __TS_UNARY(asinh) __TS_UNARY(atan)
__TS_UNARY(atanh) __TS_UNARY(cbrt) __TS_UNARY(ceil) __TS_UNARY(cos) __TS_UNARY(cosh) __TS_UNARY(erf)
__TS_UNARY(erfc) __TS_UNARY(exp) __TS_UNARY(exp2) __TS_UNARY(expm1) __TS_UNARY(fabs)
__TS_UNARY(floor) __TS_UNARY(lgamma) __TS_UNARY(log) __TS_UNARY(log10) __TS_UNARY(log1p)
__TS_UNARY(log2) __TS_UNARY(nearbyint) __TS_UNARY(rint) __TS_UNARY(round) __TS_UNARY(sin)
__TS_UNARY(sinh) __TS_UNARY(sqrt) __TS_UNARY(tan) __TS_UNARY(tanh) __TS_UNARY(tgamma)
__TS_UNARY(trunc)
__TS_BINARY(atan2) __TS_BINARY(copysign) __TS_BINARY(fdim) __TS_BINARY(fmax) __TS_BINARY(fmin)
__TS_BINARY(fmod) __TS_BINARY(hypot) __TS_BINARY(nextafter) __TS_BINARY(pow) __TS_BINARY(remainder)
__TS_CLASSIFIES(isfinite) __TS_CLASSIFIES(isinf) __TS_CLASSIFIES(isnan)
__TS_CLASSIFIES(isnormal) __TS_CLASSIFIES(signbit)
using std::frexp, std::ldexp, std::scalbn, std::modf, std::fma, std::remquo, std::fpclassify,
    std::lround, std::lrint, std::llround;
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define M_E 2.718281828459045
#define M_PI 3.141592653589793
#define M_PI_2 1.570796326794897
#define M_PI_4 0.785398163397448
#define M_SQRT2 1.414213562373095
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
