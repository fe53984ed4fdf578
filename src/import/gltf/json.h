// A glTF file's JSON, parsed once and checked against rules.h.
#pragma once

#include <memory>
#include <span>

#include "import/gltf/value.h"
#include "import/scene_builder.h"

namespace rekindle::gltf {

struct JsonChange {
    std::string pointer;
    std::vector<double> numbers;
};

class CheckedJson {
public:
    /// Throws `InputError` for bad JSON, another version, a required extension that is not
    /// supported, and any value against the rules that cannot be mended. So every index in the
    /// result is in range.
    CheckedJson(SceneBuilder& builder, std::string_view text);
    ~CheckedJson();

    /// Valid as long as this object is.
    Value root() const { return Value(*root_); }

    /// The `uri` of a buffer or an image that has one. A data URI is decoded here, in place, so
    /// that its text and its bytes never take memory together.
    std::string& uri_storage(const char* list, int index);

    /// The name of an animation, which is empty if it has none. It needs no `check_animations`.
    std::string animation_name(int index) const;
    /// Until this is called, the animations can only be counted.
    void check_animations();

    /// Sets the values at JSON pointers, such as "/nodes/3/rotation", and checks the file again.
    /// Earlier `Value`s become invalid.
    void change(std::span<const JsonChange> changes);

private:
    SceneBuilder& builder_;
    std::unique_ptr<nlohmann::json> root_;
};

}  // namespace rekindle::gltf
