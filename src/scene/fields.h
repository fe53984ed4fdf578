// Visits the fields of any plain struct, so that checking, hashing and copying a description need
// no list of its materials.
#pragma once

#include <optional>
#include <type_traits>
#include <variant>

#include "rekindle/materials.h"

namespace rekindle {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

namespace detail {

struct AnyField {
    template <class T>
    operator T() const;
};

/// The most initializers that the struct takes.
template <class Struct, class... Fields>
constexpr size_t count_fields() {
    if constexpr (requires { Struct{Fields{}..., AnyField{}}; }) {
        return count_fields<Struct, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

}  // namespace detail

/// Calls visit(field) for each field of an aggregate, in order.
template <class Struct, class Visit>
void for_each_field(Struct& value, const Visit& visit) {
    constexpr size_t count = detail::count_fields<std::remove_const_t<Struct>>();
    static_assert(count <= 18, "add a line below for this number of fields");
    [[maybe_unused]] const auto all = [&](auto&... fields) { (visit(fields), ...); };
#define RK_FIELDS(n, ...)            \
    if constexpr (count == (n)) {    \
        auto& [__VA_ARGS__] = value; \
        all(__VA_ARGS__);            \
    }
    RK_FIELDS(1, a)
    RK_FIELDS(2, a, b)
    RK_FIELDS(3, a, b, c)
    RK_FIELDS(4, a, b, c, d)
    RK_FIELDS(5, a, b, c, d, e)
    RK_FIELDS(6, a, b, c, d, e, f)
    RK_FIELDS(7, a, b, c, d, e, f, g)
    RK_FIELDS(8, a, b, c, d, e, f, g, h)
    RK_FIELDS(9, a, b, c, d, e, f, g, h, i)
    RK_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    RK_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    RK_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    RK_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    RK_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    RK_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    RK_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    RK_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    RK_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
#undef RK_FIELDS
}

/// Calls visit(x) for each x of type `Wanted` within a material or a texture, at any depth. It does
/// not look inside a `Parameter`. So a `uint32_t` that it finds in a material is a `MaterialId`,
/// and one in a texture is a `BitmapId`.
template <class Wanted, class Value, class Visit>
void for_each_within(Value& value, const Visit& visit) {
    using Type = std::remove_const_t<Value>;
    const auto descend = [&](auto& inner) { for_each_within<Wanted>(inner, visit); };
    if constexpr (std::is_same_v<Type, Wanted>) {
        visit(value);
    } else if constexpr (is_a<Type, std::variant>) {
        std::visit(descend, value);
    } else if constexpr (is_a<Type, std::optional>) {
        if (value) descend(*value);
    } else if constexpr (std::is_class_v<Type> && !std::is_same_v<Type, Parameter>) {
        for_each_field(value, descend);
    }
}

}  // namespace rekindle
