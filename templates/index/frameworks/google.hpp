// GoogleTest and its mocks.
#pragma once
#include "common.hpp"
#define TEST(...) __TS_TEST_CASE
#define TEST_F(fixture, name) __TS_TEST_WITH(fixture)
#define TEST_P(fixture, name) __TS_TEST_WITH(fixture)
#define TYPED_TEST(...) template <class TypeParam, class TestFixture> __TS_TEST_CASE
#define TYPED_TEST_SUITE(...)
#define INSTANTIATE_TEST_SUITE_P(...)
#define INSTANTIATE_TEST_CASE_P(...)
#define FRIEND_TEST(...)
#define RUN_ALL_TESTS() 0
#define __TS_EXPECT(...) __TS_EVALUATE(__VA_ARGS__), __ts_log()
#define __TS_RUN(...) if (true) { __VA_ARGS__; } else __ts_log()
#define EXPECT_TRUE(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_FALSE(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_EQ(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_NE(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_LT(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_LE(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_GT(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_GE(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_STREQ(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_STRNE(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_FLOAT_EQ(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_DOUBLE_EQ(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_NEAR(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_TRUE(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_FALSE(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_EQ(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_NE(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_LT(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_LE(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_GT(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_GE(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_STREQ(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_STRNE(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_FLOAT_EQ(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_DOUBLE_EQ(...) __TS_EXPECT(__VA_ARGS__)
#define ASSERT_NEAR(...) __TS_EXPECT(__VA_ARGS__)
#define SCOPED_TRACE(...) __TS_EXPECT(__VA_ARGS__)
#define EXPECT_NO_THROW(...) __TS_RUN(__VA_ARGS__)
#define EXPECT_ANY_THROW(...) __TS_RUN(__VA_ARGS__)
#define EXPECT_NO_FATAL_FAILURE(...) __TS_RUN(__VA_ARGS__)
#define ASSERT_NO_THROW(...) __TS_RUN(__VA_ARGS__)
#define ASSERT_ANY_THROW(...) __TS_RUN(__VA_ARGS__)
#define ASSERT_NO_FATAL_FAILURE(...) __TS_RUN(__VA_ARGS__)
#define EXPECT_THROW(statement, type) __TS_RUN(__TS_THROWS(statement, type))
#define ASSERT_THROW(statement, type) __TS_RUN(__TS_THROWS(statement, type))
#define EXPECT_DEATH(statement, pattern) __TS_RUN(statement)
#define ASSERT_DEATH(statement, pattern) __TS_RUN(statement)
#define ADD_FAILURE() __ts_log()
#define FAIL() __ts_log()
#define GTEST_SKIP() __ts_log()
#define SUCCEED() __ts_log()
#define MOCK_METHOD(result, name, parameters, ...) result name parameters
#define EXPECT_CALL(mock, call) (mock).call
#define ON_CALL(mock, call) (mock).call
#define EXPECT_THAT(value, matcher) __TS_EXPECT(value)
#define ASSERT_THAT(value, matcher) __TS_EXPECT(value)
namespace testing {
constexpr __ts_any _;
template <class T> struct NiceMock : T { using T::T; };
template <class T> struct StrictMock : T { using T::T; };
class Test {
protected:
    virtual ~Test();
    virtual void SetUp();
    virtual void TearDown();
};
template <class T> struct WithParamInterface {
    using ParamType = T;
    static const T &GetParam();
};
template <class T> class TestWithParam : public Test, public WithParamInterface<T> {};
template <class...> struct Types {};
struct AssertionResult {
    explicit operator bool() const;
    template <class T> AssertionResult &operator<<(const T &);
};
AssertionResult AssertionSuccess();
AssertionResult AssertionFailure();
void InitGoogleTest(...);
}
