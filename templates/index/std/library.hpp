// The C++ standard library, reduced to what decides the meaning of a name in its user's code: the
// types of expressions, and which conversions exist. Nothing here is ever run, so functions have no
// bodies, and `...` stands for parameters that make no difference.
//
// Instantiating the real library takes most of a compiler's time. A file that needs more than this
// one offers gets an error, and is then read again with the real one.
#pragma once
#define __TS_BUILT_IN_LIBRARY
#include "c_names.hpp"
#include "traits.hpp"
#include "utility.hpp"
#include "iterators.hpp"
#include "memory.hpp"
#include "strings.hpp"
#include "containers.hpp"
#include "algorithms.hpp"
#include "errors.hpp"
#include "streams.hpp"
#include "threads.hpp"
#include "random.hpp"
#include "patterns.hpp"
#if __cplusplus >= 202002L
#include "concepts.hpp"
#endif
