#include "import/pbrt/transforms.h"

namespace rekindle::pbrt {
namespace {

Vec3d read_triple(Tokens& tokens) { return {tokens.number(), tokens.number(), tokens.number()}; }

/// Sixteen numbers, column by column.
Transform read_matrix(Tokens& tokens) {
    const bool bracketed = tokens.take('[');
    std::array<Vec3d, 4> columns;
    std::array<double, 4> last_row{};
    for (size_t i = 0; i < 4; ++i) {
        columns[i] = read_triple(tokens);
        last_row[i] = tokens.number();
    }
    if (bracketed && !tokens.take(']')) tokens.place().fail("a matrix is 16 numbers and a ]");
    const double w = last_row[3];
    if (!(length(Vec3d{last_row[0], last_row[1], last_row[2]}) < 1e-5 * std::abs(w))) {
        tokens.place().fail("the matrix is not affine; its translation belongs in places 13 to 15");
    }
    return Transform::scale({1 / w, 1 / w, 1 / w}) *
           Transform{columns[0], columns[1], columns[2], columns[3]};
}

Transform read_rotation(Tokens& tokens) {
    const double degrees = tokens.number();
    const Vec3d axis = read_triple(tokens);
    if (degrees == 0) return {};
    if (!is_finite(normalize(axis))) tokens.place().fail("a rotation's axis must not be zero");
    return Transform::rotate(axis, degrees);
}

Transform read_look_at(Tokens& tokens) {
    const std::array given{read_triple(tokens), read_triple(tokens), read_triple(tokens)};
    const Transform to_world = Transform::look_at(given[0], given[1], given[2]);
    if (!is_finite(to_world)) {
        tokens.place().fail("LookAt needs a target away from the eye, and an up across the view");
    }
    return inverse(to_world, tokens.place());
}

std::optional<Transform> read_unchecked(std::string_view keyword, Tokens& tokens,
                                        const Transform& current) {
    if (keyword == "Identity") return Transform{};
    if (keyword == "Transform") return read_matrix(tokens);
    if (keyword == "ConcatTransform") return current * read_matrix(tokens);
    if (keyword == "Translate") return current * Transform::translate(read_triple(tokens));
    if (keyword == "Scale") return current * Transform::scale(read_triple(tokens));
    if (keyword == "Rotate") return current * read_rotation(tokens);
    if (keyword == "LookAt") return current * read_look_at(tokens);
    return std::nullopt;
}

double magnitude(const Transform& t) {
    return length(t.x) + length(t.y) + length(t.z) + length(t.origin);
}

}  // namespace

std::optional<Transform> read_transform(std::string_view keyword, Tokens& tokens,
                                        const Transform& current) {
    const auto result = read_unchecked(keyword, tokens, current);
    if (result && !(magnitude(*result) <= 1e30)) {
        tokens.place().fail("the transform grows beyond the limit of 1e30");
    }
    return result;
}

bool is_invertible(const Transform& t) {
    const Transform unit{normalize(t.x), normalize(t.y), normalize(t.z)};
    return std::abs(unit.determinant()) > 1e-12 &&
           std::min({length(t.x), length(t.y), length(t.z)}) > 1e-30;
}

void require_invertible(const Transform& transform, const Place& place) {
    if (!is_invertible(transform)) place.fail("the transform flattens space");
}

Transform inverse(const Transform& t, const Place& place) {
    require_invertible(t, place);
    const double scale = 1 / t.determinant();
    const Vec3d a = cross(t.y, t.z) * scale;
    const Vec3d b = cross(t.z, t.x) * scale;
    const Vec3d c = cross(t.x, t.y) * scale;
    Transform result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    result.origin = -result.vector(t.origin);
    return result;
}

}  // namespace rekindle::pbrt
