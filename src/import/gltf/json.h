// A glTF file's JSON, parsed once and checked against rules.h.
#pragma once

#include <memory>

#include "import/gltf/value.h"
#include "import/scene_builder.h"

namespace rekindle::gltf {

class CheckedJson {
public:
    /// Throws `InputError` for bad JSON, another version, a required extension that is not
    /// supported, and any value against the rules. So every index in the result is in range.
    CheckedJson(const Place& place, std::string_view text);
    ~CheckedJson();

    /// Valid as long as this object is.
    Value root() const { return Value(*root_); }

    /// The `uri` of a buffer or an image that has one. A data URI is decoded here, in place, so
    /// that its text and its bytes never take memory together.
    std::string& uri_storage(const char* list, int index);

private:
    std::unique_ptr<nlohmann::json> root_;
};

}  // namespace rekindle::gltf
