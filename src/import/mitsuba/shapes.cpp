#include "import/mitsuba/shapes.h"

#include "import/mitsuba/serialized.h"
#include "import/mitsuba/transforms.h"
#include "import/obj/obj_mesh.h"
#include "import/ply/ply_file.h"
#include "scene/shapes.h"

namespace rekindle::mitsuba {

void ShapeReader::read(const Plugin& plugin) {
    const std::string_view type = plugin.type();
    if (!is_one_of(type, {"obj", "ply", "serialized", "rectangle", "cube", "disk", "sphere",
                          "cylinder"})) {
        plugin.fail_unsupported(
            "obj, ply, serialized, rectangle, cube, disk, sphere, cylinder, shapegroup and "
            "instance");
    }
    plugin.ignore({"silhouette_sampling_weight"});
    const Transform to_world = read_to_world(plugin, builder_);
    const bool flip_normals = plugin.flag("flip_normals").value_or(false);
    Element* bsdf = plugin.take_one("bsdf");

    Shape shape{.geometry = Mesh{}, .radiance = read_radiance(plugin)};
    shape.name = plugin.element().get("id");
    shape.interior = media_.read(plugin.take("interior"));
    shape.exterior = media_.read(plugin.take("exterior"));
    shape.material =
        bsdf != nullptr ? materials_.read(*bsdf) : materials_.fallback(shape.radiance.has_value());
    if (bsdf == nullptr && plugin.element().legacy && (shape.interior || shape.exterior) &&
        !shape.radiance) {
        shape.material = builder_.scene.add(MaskMaterial{shape.material, uniform(0)});
    }
    const std::string_view attribute = attribute_within(plugin.element());
    if (type != "ply" && !attribute.empty() && attribute != "vertex_color") {
        builder_.warn(plugin.element().place(),
                      "only PLY files have attributes such as " + in_quotes(attribute));
    }
    if (is_one_of(type, {"obj", "ply", "serialized"})) {
        const int index = type == "serialized" ? plugin.integer("shape_index", 0).value_or(0) : 0;
        request_mesh(plugin,
                     {.shape = builder_.scene.shapes.size(),
                      .to_world = to_world,
                      .flip_normals = flip_normals,
                      .face_normals = plugin.flag("face_normals").value_or(false),
                      .flip_tex_coords = plugin.flag("flip_tex_coords").value_or(type == "obj"),
                      .has_bsdf = bsdf != nullptr,
                      .shape_index = uint32_t(index),
                      .attribute = attribute});
    } else if (type == "sphere") {
        shape.geometry = read_sphere(plugin, to_world, flip_normals);
    } else if (type == "cylinder") {
        shape.geometry = Cylinder{read_cylinder(plugin, to_world), flip_normals};
    } else if (type == "disk") {
        shape.geometry = Disk{to_world, flip_normals};
    } else {
        plugin.ignore({"face_normals"});  // these are flat anyway
        Mesh mesh = type == "cube" ? make_cube(to_world) : make_rectangle(to_world);
        if (flip_normals) flip_mesh(mesh);
        shape.geometry = std::move(mesh);
    }
    builder_.scene.shapes.push_back(std::move(shape));
}

std::optional<Parameter> ShapeReader::read_radiance(const Plugin& shape) {
    Element* element = shape.take_one("emitter");
    if (element == nullptr) return std::nullopt;
    const Plugin emitter(*element);
    if (emitter.type() != "area") emitter.fail_unsupported("only area inside a shape");
    if (emitter.has("to_world")) emitter.fail("to_world", "belongs on the shape");
    emitter.ignore({"sampling_weight"});
    return textures_.read(emitter, "radiance", Role::Emission);
}

/// The name in the first `mesh_attribute` that was read for this element, since a mesh holds one.
std::string_view ShapeReader::attribute_within(Element& element) {
    if (!element.opened) return {};
    const auto [entry, is_new] = attributes_.try_emplace(&element);
    std::string_view& name = entry->second;
    if (!is_new) return name;
    if (element.get("type") == "mesh_attribute") name = Plugin(element).text("name").value_or("");
    for (Element* child : element.children) {
        const std::string_view inner = child->used ? attribute_within(child->resolved()) : "";
        if (name.empty()) name = inner;
        if (inner.empty() || inner == name) continue;
        builder_.warn(child->place(), "a shape holds one attribute, so " + in_quotes(name) +
                                          " stands for " + in_quotes(inner));
    }
    return name;
}

Sphere ShapeReader::read_sphere(const Plugin& plugin, const Transform& to_world,
                                bool flip_normals) {
    const double radius = plugin.number("radius").value_or(1);
    if (radius == 0) plugin.fail("radius", "must not be zero");
    const Transform placed = to_world *
                             Transform::translate(plugin.vector("center").value_or(Vec3d{})) *
                             Transform::scale({radius, radius, radius});
    const double size = length(placed.x);
    if (!scales_evenly(placed, size)) {
        builder_.warn(plugin.element().place(),
                      "a sphere cannot be stretched or sheared, so it took its radius along x");
    }
    // Rebuilding the axes also removes the rounding of a matrix that was written with few digits.
    const Vec3d z = normalize(placed.z);
    const Vec3d y = normalize(cross(z, placed.x));
    const bool mirrored = placed.determinant() < 0;
    return {{cross(y, z) * size, y * size, z * size, placed.origin}, flip_normals != mirrored};
}

Transform ShapeReader::read_cylinder(const Plugin& plugin, const Transform& to_world) {
    const double radius = plugin.positive("radius").value_or(1);
    const Vec3d start = plugin.vector("p0").value_or(Vec3d{});
    const Vec3d axis = plugin.vector("p1").value_or(Vec3d{0, 0, 1}) - start;
    if (!is_finite(normalize(axis))) plugin.fail("p1", "must differ from \"p0\"");
    const Frame across = Frame::around(to_float(normalize(axis)));
    const Transform placed = to_world * Transform{to_double(across.x) * radius,
                                                  to_double(across.y) * radius, axis, start};
    const double size = length(placed.x);
    if (!scales_evenly({placed.x, placed.y, normalize(placed.z) * size, {}}, size)) {
        builder_.warn(plugin.element().place(),
                      "a cylinder cannot be flattened or sheared, so it took its radius at u = 0");
    }
    return placed;
}

void ShapeReader::request_mesh(const Plugin& plugin, const Placement& placement) {
    const auto name = plugin.text("filename");
    if (!name) plugin.fail("filename", "is missing");
    const Folders folders = document_.search_path(plugin.element());
    const auto file = builder_.find(*name, folders);
    if (!file) plugin.element().fail("the mesh " + not_found(*name, folders));

    const auto [entry, is_new] = placements_.try_emplace({std::string(plugin.type()), *file});
    entry->second.push_back(placement);
    if (!is_new) return;
    builder_.defer([this, at = entry] {
        const auto& [type, path] = at->first;
        if (type == "obj") return load_obj(path, at->second);
        return type == "ply" ? load_ply(path, at->second) : load_serialized(path, at->second);
    });
}

void ShapeReader::place(Mesh mesh, const Placement& placement) {
    if (placement.face_normals) mesh.normals = {};
    if (placement.flip_tex_coords) flip_uvs(mesh);
    transform_mesh(mesh, placement.to_world);
    if (!placement.face_normals && mesh.normals.empty()) smooth_normals(mesh);
    if (placement.flip_normals) flip_mesh(mesh);
    builder_.scene.shapes[placement.shape].geometry = std::move(mesh);
}

/// Each use of a mesh file is a copy, so all copies are counted against the limits.
void ShapeReader::place_all(Mesh mesh, const std::vector<Placement>& placements) {
    const Place scene{builder_.scene.file};
    limits::triangles.check(triangles_ += mesh.triangles.size() * placements.size(), scene);
    limits::vertices.check(vertices_ += mesh.positions.size() * placements.size(), scene);
    for (size_t i = 0; i + 1 < placements.size(); ++i) place(mesh, placements[i]);
    place(std::move(mesh), placements.back());
}

std::vector<Warning> ShapeReader::load_ply(const std::filesystem::path& file,
                                           const std::vector<Placement>& placements) {
    std::map<std::string_view, std::vector<Placement>> by_attribute;
    for (const Placement& one : placements) by_attribute[one.attribute].push_back(one);
    std::vector<Warning> warnings;
    for (const auto& [attribute, some] : by_attribute) {
        PlyFile ply = read_ply_file(file, attribute);
        if (ply.corrected && !attribute.empty()) builder_.mark_corrected();
        place_all(std::move(ply.mesh), some);
        std::ranges::move(ply.warnings, std::back_inserter(warnings));
    }
    return warnings;
}

std::vector<Warning> ShapeReader::load_serialized(const std::filesystem::path& file,
                                                  const std::vector<Placement>& placements) {
    const std::string bytes = read_file(file);
    std::map<uint32_t, std::vector<Placement>> by_index;
    for (const Placement& one : placements) by_index[one.shape_index].push_back(one);
    std::vector<Warning> warnings;
    for (const auto& [index, some] : by_index) {
        place_all(decode_serialized(file, bytes, index, warnings), some);
    }
    return warnings;
}

std::vector<Warning> ShapeReader::load_obj(const std::filesystem::path& file,
                                           const std::vector<Placement>& placements) {
    ObjFile obj = read_obj_file(file);
    if (obj.triangles.empty()) {
        obj.warnings.push_back({{file}, in_quotes(file.filename().string()) + " has no faces"});
    }
    place_all(make_mesh(obj, obj.triangles), placements);
    for (const Placement& placement : placements) {
        if (!placement.has_bsdf && !obj.libraries.empty()) {
            obj.warnings.push_back(
                {{file, obj.libraries[0].line},
                 "a Mitsuba scene does not read MTL files; give the shape a <bsdf>"});
        }
    }
    return std::move(obj.warnings);
}

}  // namespace rekindle::mitsuba
