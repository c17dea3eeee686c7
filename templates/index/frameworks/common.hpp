// What the replacements share. A check keeps only its arguments, and a test is a function whose
// name no page shows. Like the real frameworks, they bring in the standard library.
#pragma once
#ifndef __TS_BUILT_IN_LIBRARY
#include <algorithm>
#include <cassert>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>
#endif
#define __TS_TEST_CASE static void __TS_UNIQUE()
#define __TS_TEST_NAMED(name, ...) struct name : __VA_ARGS__ { void __ts_run(); }; \
    void name::__ts_run()
#define __TS_TEST_WITH(...) __TS_TEST_NAMED(__TS_UNIQUE, __VA_ARGS__)
#define __TS_EVALUATE(...) (void)(__VA_ARGS__)
#define __TS_THROWS(statement, ...) do { statement; using __ts_thrown = __VA_ARGS__; } while (0)
struct __ts_log { template <class T> const __ts_log &operator<<(const T &) const; };
