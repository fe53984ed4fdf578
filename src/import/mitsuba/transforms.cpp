#include "import/mitsuba/transforms.h"

namespace rekindle::mitsuba {
namespace {

Transform read_matrix(const Element& element) {
    const std::vector<double> m = element.numbers("value");
    if (m.size() == 9) return {{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}, {}};
    if (m.size() != 16) {
        element.fail("a matrix needs 9 or 16 numbers, not " + std::to_string(m.size()));
    }
    if (std::abs(m[12]) + std::abs(m[13]) + std::abs(m[14]) + std::abs(m[15] - 1) > 1e-4) {
        element.fail("the matrix must end with 0 0 0 1; it is written row by row");
    }
    return {{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}, {m[3], m[7], m[11]}};
}

Transform read_rotation(const Element& element, SceneBuilder& builder) {
    const Vec3d axis = read_vector(element, 0);
    if (length(axis) == 0) element.fail("the rotation has no axis");
    if (!element.legacy && std::abs(length(axis) - 1) > 0.01) {
        builder.warn(
            element.place(),
            "a rotation's axis was made one unit long; Mitsuba 3 would distort the object");
    }
    return Transform::rotate(axis, element.number("angle"));
}

Vec3d read_triple(const Element& element, std::string_view attribute) {
    const std::vector<double> values = element.numbers(attribute);
    if (values.size() != 3) element.fail(in_quotes(attribute) + " must be three numbers");
    return {values[0], values[1], values[2]};
}

Transform read_look_at(const Element& element) {
    const Vec3d origin = read_triple(element, "origin");
    const Vec3d target = read_triple(element, "target");
    Vec3d up = element.get("up").empty() ? Vec3d{} : read_triple(element, "up");
    if (up == Vec3d{}) up = to_double(Frame::around(to_float(normalize(target - origin))).x);
    const Transform transform = Transform::look_at(origin, target, up);
    if (!is_finite(transform)) {
        element.fail("<lookat> needs a target away from the origin, and an up across the view");
    }
    return transform;
}

Transform read_step(const Element& step, SceneBuilder& builder) {
    if (step.tag == "translate") return Transform::translate(read_vector(step, 0));
    if (step.tag == "scale") return Transform::scale(read_vector(step, 1));
    if (step.tag == "rotate") return read_rotation(step, builder);
    if (step.tag == "matrix") return read_matrix(step);
    if (step.tag == "lookat") return read_look_at(step);
    step.fail("<" + step.tag + "> cannot be part of a transform");
}

Transform read_transform(const Plugin& plugin, std::string_view name, SceneBuilder& builder) {
    const Element* element = plugin.take(name);
    if (element == nullptr) return {};
    if (element->tag == "animation" && !element->children.empty()) {
        builder.warn(element->place(), "nothing moves, so an <animation> stays at its first key");
        element = element->children.front();
    }
    if (element->tag != "transform") {
        plugin.fail(name, "must be <transform>, not <" + element->tag + ">");
    }
    Transform transform;
    for (const Element* step : element->children) transform = read_step(*step, builder) * transform;
    for (const Vec3d column : {transform.x, transform.y, transform.z, transform.origin}) {
        if (!is_finite(to_float(column))) plugin.fail(name, "is too large");
    }
    return transform;
}

}  // namespace

Transform read_to_world(const Plugin& plugin, SceneBuilder& builder) {
    const Transform t = read_transform(plugin, "to_world", builder);
    if (std::abs(t.determinant()) <= 1e-12 * length(t.x) * length(t.y) * length(t.z)) {
        plugin.fail("to_world", "is singular: it flattens space");
    }
    return t;
}

UvTransform read_to_uv(const Plugin& plugin, SceneBuilder& builder) {
    Transform t = read_transform(plugin, "to_uv", builder);
    if (t.z.x != 0 || t.z.y != 0) {
        builder.warn(plugin.element().place(),
                     "the third column of to_uv was ignored, as in Mitsuba; use <translate>");
    }
    if (plugin.element().legacy && !plugin.has("to_uv")) {
        const double both = plugin.number("uvscale").value_or(1);
        const Vec3d scale{plugin.number("uscale").value_or(both),
                          plugin.number("vscale").value_or(both), 1};
        const Vec3d offset{plugin.number("uoffset").value_or(0),
                           plugin.number("voffset").value_or(0), 0};
        t = Transform::scale(scale) * Transform::translate(offset);
    }
    if (!is_finite(to_float(t.origin))) plugin.element().fail("the texture's offset is too large");
    const auto flat = [](Vec3d v) { return Vec2{float(v.x), float(v.y)}; };
    return {flat(t.x), flat(t.y), flat(t.origin)};
}

bool scales_evenly(const Transform& t, double scale) {
    const auto near = [&](Vec3d a, Vec3d b, double expected) {
        return std::abs(dot(a, b) / (scale * scale) - expected) < 2e-3;
    };
    return near(t.x, t.x, 1) && near(t.y, t.y, 1) && near(t.z, t.z, 1) && near(t.x, t.y, 0) &&
           near(t.y, t.z, 0) && near(t.z, t.x, 0);
}

}  // namespace rekindle::mitsuba
