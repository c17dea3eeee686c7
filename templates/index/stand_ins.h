{{!What the project uses and nothing declares. Real macros that come later replace these.}}
{{<ornament}}
#define {{name}}
{{/ornament}}
{{<ornament_call}}
#define {{name}}(...)
{{/ornament_call}}
{{<heading}}
#define {{name}}(...) static void __TS_UNIQUE(void)
{{/heading}}
{{<class_key}}
#define {{name}}(...) struct
{{/class_key}}
{{<namespace}}
{{?is_cpp}}
{{!A qualified name finds a real member first, and only otherwise one that is nominated.}}
namespace {{name}} { namespace __ts_missing {
{{>members}}
} using namespace __ts_missing; }
{{/is_cpp}}
{{/namespace}}
{{<type}}
{{?is_cpp}}
struct {{name}} : __ts_any { {{name}}(...);
{{>members}}
};
{{else}}
typedef __ts_any {{name}};
{{/is_cpp}}
{{/type}}
{{<announced}}
{{!It stands in the namespace itself, so that it is the class that the project announces.}}
}
{{>type}}
namespace __ts_missing {
{{/announced}}
{{<template}}
{{?is_cpp}}
template <class...> struct {{name}} : __ts_any { {{name}}(...); };
{{/is_cpp}}
{{/template}}
{{<function}}
{{?is_cpp}}
template <class...> static __ts_any {{name}}(...);
{{/is_cpp}}
{{/function}}
{{<value}}
{{!Values differ, as two equal cases cost their whole switch.}}
{{?is_cpp}}
static constexpr __ts_any {{name}} = __ts_any({{number}});
{{else}}
enum { {{name}} = {{number}} };
{{/is_cpp}}
{{/value}}
{{<members}}
{{#members}}
#ifndef {{name}}
{{>*shape}}
#endif
{{/members}}
{{/members}}
#define __TS_PASTE(a, b) a##b
#define __TS_NUMBERED(a, b) __TS_PASTE(a, b)
#define __TS_UNIQUE __TS_NUMBERED(__ts_, __COUNTER__)
{{#macros}}
#ifndef {{name}}
{{>*shape}}
#endif
{{/macros}}
{{?is_cpp}}
struct __ts_any {
    int __number = 1;
    constexpr __ts_any(...) {}
    constexpr explicit __ts_any(int number) : __number(number) {}
    constexpr operator int() const { return __number; }
    template <class T> operator T() const;
    __ts_any &operator*() const;
    __ts_any &operator[](long) const;
};
{{else}}
typedef int __ts_any;
{{/is_cpp}}
{{>members}}
