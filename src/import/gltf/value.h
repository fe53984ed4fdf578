// Reading the values of a glTF file's JSON.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace rekindle::gltf {

/// The index that stands for no object.
constexpr int none = -1;

/// A view of a JSON value that has passed rules.h, so its type and range are known to be right.
/// Whatever the file leaves out is an absent value, which has absent parts and gives defaults:
///
///     material.extension("KHR_materials_ior")["ior"].number(1.5)
///
/// A property that has no rule is always absent.
class Value {
public:
    Value() = default;
    explicit Value(const nlohmann::json& json) : json_(&json) {}

    /// Whether the value is present.
    explicit operator bool() const { return json_ != nullptr; }

    /// A property of an object.
    Value operator[](std::string_view name) const;
    /// The object of this name among an object's `extensions`.
    Value extension(std::string_view name) const { return (*this)["extensions"][name]; }

    /// The names of an object's properties.
    std::vector<std::string> names() const;

    /// An entry of a list. It is absent past the end, and for `none`.
    Value operator[](int index) const;
    int size() const;
    std::vector<Value> entries() const;
    std::vector<double> numbers() const;
    std::vector<int> indices() const;

    double number(double fallback = 0) const;
    int integer(int fallback = 0) const { return int(number(fallback)); }
    int index() const { return integer(none); }
    /// An offset or a length, which may be too large for an `int`. Zero by default.
    size_t byte_count() const { return size_t(number()); }
    /// False by default.
    bool flag() const;
    std::string_view text(std::string_view fallback = {}) const;

private:
    const nlohmann::json* json_ = nullptr;
};

}  // namespace rekindle::gltf
