// What a reduction computes. An operation has
//
//     Input, Result      the items' type, and one that is wide enough for the answer
//     identity()         the result for no items
//     lift(item)         the result for one item
//     combine(a, b)      the result for two sets; the same bits as combine(b, a)
//     publish(to, b)     an atomic `*to = combine(*to, b)`
#pragma once

#include "core/math.h"
#include "device/atomic.h"

namespace rekindle::op {

template <class Item, class Total>
struct Addition {
    using Input = Item;
    using Result = Total;

    RK_INLINE static Result identity() { return 0; }
    RK_INLINE static Result lift(Input item) { return item; }
    RK_INLINE static Result combine(Result a, Result b) { return a + b; }
    RK_INLINE static void publish(Result* to, Result b) { atomic_add(to, b); }
};

/// Rounds at every addition, so its last bits depend on their order.
struct Sum : Addition<float, float> {};

/// Exact: 64 bits hold the sum of 2^32 items.
struct IntegerSum : Addition<uint32_t, uint64_t> {};

/// How many items are not zero.
struct Count : Addition<uint32_t, uint64_t> {
    RK_INLINE static Result lift(Input item) { return item != 0 ? 1 : 0; }
};

/// Exact, though 0 and -0 count as equal. It passes over NaN.
struct Min {
    using Input = float;
    using Result = float;

    RK_INLINE static Result identity() { return infinity; }
    RK_INLINE static Result lift(Input item) { return min(item, identity()); }
    RK_INLINE static Result combine(Result a, Result b) { return min(a, b); }
    RK_INLINE static void publish(Result* to, Result b) { atomic_min(to, b); }
};

/// Exact, though 0 and -0 count as equal. It passes over NaN.
struct Max {
    using Input = float;
    using Result = float;

    RK_INLINE static Result identity() { return -infinity; }
    RK_INLINE static Result lift(Input item) { return max(item, identity()); }
    RK_INLINE static Result combine(Result a, Result b) { return max(a, b); }
    RK_INLINE static void publish(Result* to, Result b) { atomic_max(to, b); }
};

}  // namespace rekindle::op
