#include "import/obj/obj_faces.h"

#include <algorithm>

#include "import/limits.h"
#include "import/polygon.h"

namespace rekindle {

void ObjFaces::add(std::span<const ObjIndices> indices, const Context& context) {
    place_.line = context.line;
    if (indices.size() == 3 && waiting_.empty() && are_plain(indices)) {
        const auto corner = [&](int i) {  // an index of 0 becomes `none`
            const auto [position, uv, normal] = indices[i];
            return ObjCorner{uint32_t(position - 1), uint32_t(uv - 1), uint32_t(normal - 1)};
        };
        return add_triangles(std::array{corner(0), corner(1), corner(2)}, context);
    }
    const size_t first = corners_.size();
    bool must_wait = !waiting_.empty();  // so that the triangles stay in order
    const auto resolve = [&](int64_t index, size_t count, const char* what) {
        must_wait |= index > int64_t(count);
        return from_zero(index, count, what);
    };
    const auto resolve_optional = [&](int64_t index, size_t count, const char* what) {
        if (index == 0) return ObjCorner::none;
        if (index < 0 && count == 0) return drop_stripped(what);
        return resolve(index, count, what);
    };
    for (const auto& [position, uv, normal] : indices) {
        corners_.push_back({resolve(position, obj_.positions.size(), "vertex"),
                            resolve_optional(uv, obj_.uvs.size(), "texture coordinate"),
                            resolve_optional(normal, obj_.normals.size(), "normal")});
    }
    if (must_wait) {
        waiting_.push_back({context, indices.size()});
    } else {
        add_triangles(std::span(corners_).subspan(first), context);
        corners_.resize(first);
    }
}

/// Whether all of them count from 1, and are already in the file.
bool ObjFaces::are_plain(std::span<const ObjIndices> indices) const {
    return std::ranges::all_of(indices, [&](const ObjIndices& corner) {
        return size_t(corner.position) - 1 < obj_.positions.size() &&
               size_t(corner.uv) <= obj_.uvs.size() && size_t(corner.normal) <= obj_.normals.size();
    });
}

void ObjFaces::finish() {
    std::span<ObjCorner> rest = corners_;
    for (const auto& [context, count] : waiting_) {
        place_.line = context.line;
        for (ObjCorner& corner : rest.first(count)) {
            check(corner.position, obj_.positions.size(), "vertex");
            check_optional(corner.uv, obj_.uvs.size(), "texture coordinate");
            check_optional(corner.normal, obj_.normals.size(), "normal");
        }
        add_triangles(rest.first(count), context);
        rest = rest.subspan(count);
    }
}

uint32_t ObjFaces::from_zero(int64_t index, size_t count, const char* what) const {
    if (index > 0) return uint32_t(index - 1);
    if (index == 0 || int64_t(count) + index < 0) {
        place_.fail(std::string("the face refers to ") + what + " " + std::to_string(index) +
                    ", but " + std::to_string(count) + " come before it, numbered from 1");
    }
    return uint32_t(int64_t(count) + index);
}

void ObjFaces::check(uint32_t index, size_t count, const char* what) const {
    if (index < count) return;
    place_.fail(std::string("the face refers to ") + what + " " + std::to_string(index + 1) +
                ", but " + std::to_string(count) + " are in the file");
}

void ObjFaces::check_optional(uint32_t& index, size_t count, const char* what) {
    if (index == ObjCorner::none) return;
    if (count > 0) return check(index, count, what);
    index = drop_stripped(what);
}

/// Some tools strip all normals or texture coordinates but leave their indices.
uint32_t ObjFaces::drop_stripped(const char* what) {
    if (stripped_.insert(what).second) {
        obj_.warnings.push_back(
            {place_, std::string("faces refer to a ") + what + ", but the file gives none"});
    }
    return ObjCorner::none;
}

void ObjFaces::add_triangles(std::span<const ObjCorner> corners, const Context& context) {
    limits::triangles.check(obj_.triangles.size() + corners.size() - 2, place_);
    const auto add_triangle = [&](uint32_t a, uint32_t b, uint32_t c) {
        obj_.triangles.push_back(
            {{corners[a], corners[b], corners[c]}, context.material, context.smoothing_group});
    };
    if (corners.size() == 3) return add_triangle(0, 1, 2);
    outline_.clear();
    for (const ObjCorner& corner : corners) outline_.push_back(obj_.positions[corner.position]);
    for (const auto& [a, b, c] : triangulate(outline_)) add_triangle(a, b, c);
}

}  // namespace rekindle
