// Boost.Test.
#pragma once
#include "common.hpp"
#define BOOST_AUTO_TEST_SUITE(...) namespace __TS_UNIQUE {
#define BOOST_FIXTURE_TEST_SUITE(name, ...) \
    namespace __TS_UNIQUE { using __ts_fixture = __VA_ARGS__;
#define BOOST_AUTO_TEST_SUITE_END() }
#define BOOST_AUTO_TEST_CASE(...) __TS_TEST_WITH(__ts_fixture)
#define BOOST_FIXTURE_TEST_CASE(name, ...) __TS_TEST_WITH(__VA_ARGS__)
#define BOOST_AUTO_TEST_CASE_TEMPLATE(name, T, ...) template <class T> __TS_TEST_CASE
#define BOOST_GLOBAL_FIXTURE(...) using __TS_UNIQUE = __VA_ARGS__
struct __ts_fixture {};
#define BOOST_TEST(condition, ...) __TS_EVALUATE(condition)
#define BOOST_TEST_REQUIRE(condition, ...) __TS_EVALUATE(condition)
#define BOOST_WARN(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_EQUAL(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_NE(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_LT(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_LE(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_GT(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_GE(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_CLOSE(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_CLOSE_FRACTION(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_SMALL(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_EQUAL_COLLECTIONS(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_EQUAL(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_NE(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_LT(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_LE(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_GT(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_GE(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_CLOSE(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_CLOSE_FRACTION(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_SMALL(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_REQUIRE_EQUAL_COLLECTIONS(...) __TS_EVALUATE(__VA_ARGS__)
#define BOOST_CHECK_NO_THROW(...) do { __VA_ARGS__; } while (0)
#define BOOST_REQUIRE_NO_THROW(...) do { __VA_ARGS__; } while (0)
#define BOOST_CHECK_THROW(statement, ...) __TS_THROWS(statement, __VA_ARGS__)
#define BOOST_REQUIRE_THROW(statement, ...) __TS_THROWS(statement, __VA_ARGS__)
#define BOOST_CHECK_EXCEPTION(statement, type, test) __TS_THROWS(statement; (void)(test), type)
#define BOOST_REQUIRE_EXCEPTION(statement, type, test) __TS_THROWS(statement; (void)(test), type)
#define BOOST_CHECK_MESSAGE(condition, text) __TS_EVALUATE((condition), __ts_log() << text)
#define BOOST_REQUIRE_MESSAGE(condition, text) __TS_EVALUATE((condition), __ts_log() << text)
#define BOOST_WARN_MESSAGE(condition, text) __TS_EVALUATE((condition), __ts_log() << text)
#define BOOST_ERROR(...) __TS_EVALUATE(__ts_log() << __VA_ARGS__)
#define BOOST_FAIL(...) __TS_EVALUATE(__ts_log() << __VA_ARGS__)
#define BOOST_TEST_CHECKPOINT(...) __TS_EVALUATE(__ts_log() << __VA_ARGS__)
#define BOOST_TEST_ERROR(...) __TS_EVALUATE(__ts_log() << __VA_ARGS__)
#define BOOST_TEST_FAIL(...) __TS_EVALUATE(__ts_log() << __VA_ARGS__)
#define BOOST_TEST_INFO(...) __TS_EVALUATE(__ts_log() << __VA_ARGS__)
#define BOOST_TEST_MESSAGE(...) __TS_EVALUATE(__ts_log() << __VA_ARGS__)
namespace boost { namespace test_tools {
struct predicate_result {
    predicate_result(bool);
    operator bool() const;
    std::stringstream &message() const;
};
using assertion_result = predicate_result;
struct output_test_stream : std::stringstream {};
} }
