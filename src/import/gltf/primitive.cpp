#include "import/gltf/primitive.h"

#include <fmt/core.h>

#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

/// The values of a primitive's `mode`. Lower ones are points and lines.
enum Mode : int { Triangles = 4, TriangleStrip, TriangleFan };

int mode_of(Value primitive) { return primitive["mode"].integer(Triangles); }

size_t triangles_in(int mode, size_t corners) {
    return mode == Triangles ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

std::array<size_t, 3> corners_of(int mode, size_t i) {
    if (mode == TriangleStrip) return {i, i + 1 + i % 2, i + 2 - i % 2};
    if (mode == TriangleFan) return {i + 1, i + 2, 0};
    return {3 * i, 3 * i + 1, 3 * i + 2};
}

}  // namespace

bool has_triangles(Value primitive) {
    return mode_of(primitive) >= Triangles && primitive["attributes"]["POSITION"];
}

uint64_t count_triangles(Document& document, Value primitive) {
    if (needs_draco(document, primitive)) return claimed_draco_triangles(document, primitive);
    const Value indices = primitive["indices"];
    const Accessor corners =
        indices ? Accessor(document, indices.index(), "indices", 1)
                : Accessor(document, primitive["attributes"]["POSITION"].index(), "POSITION", 3);
    return triangles_in(mode_of(primitive), corners.size());
}

bool Attribute::read(size_t vertex, Accessor::Element& result) const {
    if (!base_.read(vertex, result)) return false;
    for (const auto& [changes, weight] : targets_) {
        Accessor::Element change;
        if (!changes.read(vertex, change)) return false;
        for (int i = 0; i < changes.components(); ++i) {
            result[i] += weight * change[i];
            if (std::abs(result[i]) > largest_number) return false;
        }
    }
    return true;
}

Primitive::Primitive(Document& document, Value primitive, std::span<const double> weights)
    : document_(document), source_(primitive), weights_(weights) {
    if (needs_draco(document, primitive)) draco_ = unpack_draco(document, primitive);
    vertex_count_ = open("POSITION", 3, 3).value().size();
}

std::vector<std::array<uint32_t, 3>> Primitive::triangles(int mesh) const {
    const int index = source_["indices"].index();
    std::optional<Accessor> indices;
    if (draco_) {
        indices.emplace(document_, std::max(index, 0), "indices", 1, 1, draco_->indices);
    } else if (index != none) {
        indices.emplace(document_, index, "indices", 1);
    }
    const int mode = draco_ ? Triangles : mode_of(source_);
    const size_t corners = indices ? indices->size() : vertex_count_;
    if (mode == Triangles && corners % 3 != 0) {
        document_.fail("meshes", mesh, fmt::format("{} corners are not whole triangles", corners));
    }
    std::vector<std::array<uint32_t, 3>> triangles(triangles_in(mode, corners));
    for (size_t i = 0; i < triangles.size(); ++i) {
        std::ranges::transform(corners_of(mode, i), triangles[i].begin(), [&](size_t corner) {
            return indices ? indices->index(corner, vertex_count_, "vertices") : uint32_t(corner);
        });
    }
    return triangles;
}

std::optional<Accessor> Primitive::open(const std::string& name, int least, int most) const {
    const int index = source_["attributes"][name].index();
    if (index == none) return std::nullopt;
    if (draco_ && draco_->attributes.contains(name)) {
        return Accessor(document_, index, name, least, most, draco_->attributes.at(name));
    }
    return Accessor(document_, index, name, least, most);
}

std::optional<Attribute> Primitive::attribute(const std::string& name, int least, int most) const {
    const std::optional<Accessor> base = open(name, least, most);
    if (!base) return std::nullopt;
    base->expect_size(vertex_count_);
    Attribute attribute(*base);
    const Value targets = source_["targets"];
    for (int i = 0; i < std::min(int(weights_.size()), targets.size()); ++i) {
        if (weights_[i] == 0 || !targets[i][name]) continue;
        Accessor changes(document_, targets[i][name].index(), name, std::min(least, 3), most);
        changes.expect_size(vertex_count_);
        attribute.add_target(std::move(changes), weights_[i]);
    }
    return attribute;
}

}  // namespace rekindle::gltf
