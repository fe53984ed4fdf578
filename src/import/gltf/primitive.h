// The triangles and vertices of one primitive of a glTF mesh, compressed or not.
#pragma once

#include <span>

#include "import/gltf/draco.h"

namespace rekindle::gltf {

/// Whether a primitive is of triangles, not of points or lines, and has positions.
bool has_triangles(Value primitive);

/// From its counts, without reading any vertex.
uint64_t count_triangles(Document& document, Value primitive);

/// One attribute of the vertices, with the changes that morph targets make to it.
class Attribute {
public:
    explicit Attribute(Accessor base) : base_(std::move(base)) {}

    void add_target(Accessor changes, double weight) {
        targets_.emplace_back(std::move(changes), weight);
    }
    const Accessor& base() const { return base_; }

    /// False if a component is not finite.
    bool read(size_t vertex, Accessor::Element& result) const;

private:
    Accessor base_;
    std::vector<std::pair<Accessor, double>> targets_;
};

class Primitive {
public:
    /// For one that `has_triangles`. `weights` are those of its morph targets.
    Primitive(Document& document, Value primitive, std::span<const double> weights);
    Primitive(const Primitive&) = delete;
    Primitive& operator=(const Primitive&) = delete;

    size_t vertex_count() const { return vertex_count_; }

    /// Throws for an index that is out of range, and for corners that are left over.
    std::vector<std::array<uint32_t, 3>> triangles(int mesh) const;

    /// Throws unless its elements have from `least` to `most` components, one for each vertex. It
    /// is valid as long as the primitive is.
    std::optional<Attribute> attribute(const std::string& name, int least, int most) const;

private:
    std::optional<Accessor> open(const std::string& name, int least, int most) const;

    Document& document_;
    Value source_;
    std::span<const double> weights_;
    std::optional<DracoArrays> draco_;
    size_t vertex_count_ = 0;
};

}  // namespace rekindle::gltf
