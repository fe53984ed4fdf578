// Checks the parts of a description, so that nothing that passes can crash the compiler or a
// kernel.
#pragma once

#include <fmt/format.h>

#include "rekindle/description.h"

namespace rekindle {

/// Names a part in errors, as "groups[1].shapes[2]". It formats nothing until a check fails.
struct PartName {
    const char* list;
    std::optional<size_t> index = {};
    const PartName* outer = nullptr;

    std::string text() const;
};

/// Checks one part, which may refer to those that `scene` has. Throws an `InputError` that names
/// it.
class PartCheck {
public:
    PartCheck(const SceneDescription& scene, PartName name, bool checks_values = true)
        : scene_(scene), name_(name), checks_values_(checks_values) {}

    void operator()(const Bitmap& bitmap) const;
    /// For these two, the name's index says which entries come earlier.
    void operator()(const TextureDescription& texture) const;
    void operator()(const MaterialDescription& material) const;
    void operator()(const Medium& medium) const;
    void operator()(const Shape& shape) const;
    void operator()(const Instance& instance) const;
    void operator()(const Transform& transform) const;
    void operator()(const LightDescription& light) const;
    void operator()(const Sky& sky) const;
    void operator()(const CameraDescription& camera) const;
    void operator()(const SceneSettings& settings) const;
    void operator()(const SpacePin& space) const;

    void emission(const Parameter& radiance) const;
    /// That it refers to one of the `count` parts that are called `what`.
    void reference(const char* what, size_t index, size_t count) const;
    void triangles(const Mesh& mesh) const;

    [[noreturn]] void fail(const std::string& cause) const;

private:
    void mesh(const Mesh& mesh) const;
    void earlier(const char* what, size_t index) const;
    void axes(const Transform& to_world) const;
    void require_value(bool holds, const char* cause) const;

    const SceneDescription& scene_;
    PartName name_;
    bool checks_values_;
};

/// Checks every part. Indices, sizes and positions are always checked. `checks_values` adds the
/// rules whose breach could only spoil an image, for which the readers have rules of their own.
void validate(const SceneDescription& scene, bool checks_values);

}  // namespace rekindle
