#include "import/gltf/gltf_scene.h"

#include <algorithm>

#include "import/gltf/animation.h"
#include "import/gltf/cameras_and_lights.h"
#include "import/gltf/meshes.h"
#include "import/limits.h"
#include "import/model_light.h"
#include "scene/framing.h"
#include "scene/shapes.h"

namespace rekindle {
namespace gltf {
namespace {

/// Copies are faster to trace than instances, so a scene may have this many triangles in copies,
/// which take some tens of megabytes. A shape's own overhead counts as a few triangles.
constexpr uint64_t most_copied_triangles = 250'000;
constexpr uint64_t triangles_per_shape = 4;

/// The nodes that show one mesh in one pose.
struct Users {
    std::vector<int> nodes;
    uint64_t copies = 0;
    uint64_t triangles = 0;  ///< of one copy
    bool wants_instances = false;
};

/// By mesh, skin and morph weights.
using UsersByPose = std::map<std::tuple<int, int, std::vector<double>>, Users>;

/// In glTF, a mirroring transform keeps a triangle's front where it was.
void add_in_world(SceneDescription& scene, std::vector<Shape> shapes, const Transform& to_world,
                  const std::string& name) {
    for (Shape& shape : shapes) {
        shape.name = name;
        Mesh& mesh = std::get<Mesh>(shape.geometry);
        transform_mesh(mesh, to_world);
        if (to_world.determinant() < 0) {
            for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
        }
        scene.shapes.push_back(std::move(shape));
    }
}

/// A scale of zero is how files hide a mesh.
bool leaves_no_area(const Transform& t) {
    return length(cross(t.x, t.y)) + length(cross(t.y, t.z)) + length(cross(t.z, t.x)) == 0;
}

class GeometryReader {
public:
    GeometryReader(Document& document, const Hierarchy& hierarchy, int variant)
        : document_(document), hierarchy_(hierarchy), meshes_(document, variant) {}

    /// Everything is counted against the limits before any of it is built.
    void read() {
        UsersByPose all = find_users();
        uint64_t copied = 0;
        for (const auto& [pose, users] : all) {
            const size_t shapes = document_.get("meshes", std::get<0>(pose))["primitives"].size();
            if (users.wants_instances || copied > most_copied_triangles) continue;
            copied += (users.copies - 1) * (users.triangles + triangles_per_shape * shapes);
        }
        for (auto& [pose, users] : all) {
            users.wants_instances |= copied > most_copied_triangles;
            if (users.copies == 1) users.wants_instances = false;
            if (!users.wants_instances) count_triangles((users.copies - 1) * users.triangles);
        }
        for (const auto& [pose, users] : all) {
            const auto& [mesh, skin, weights] = pose;
            place(meshes_.read(mesh, {weights, joints_of(skin)}), users, skin != none);
        }
    }

private:
    void count_triangles(uint64_t more) {
        limits::triangles.check(triangles_ += more, document_.place());
        document_.check_proportion(triangles_, "triangles");
    }

    UsersByPose find_users() {
        UsersByPose all;
        uint64_t instances = 0;
        for (const int index : hierarchy_.shown) {
            const Value node = document_.get("nodes", index);
            const int mesh = node["mesh"].index();
            if (mesh == none || hierarchy_.hidden[index]) continue;
            const Copies copies(document_, index);
            limits::instances.check(instances += copies.size(), document_.place());
            document_.check_proportion(instances, "instances");
            const auto [entry, is_new] =
                all.try_emplace({mesh, node["skin"].index(), node["weights"].numbers()});
            Users& users = entry->second;
            if (is_new) count_triangles(users.triangles = meshes_.triangle_count(mesh));
            users.nodes.push_back(index);
            users.copies += copies.size();
            users.wants_instances |= copies.has_instances();
        }
        std::erase_if(all, [](const auto& entry) {
            return entry.second.copies == 0 || entry.second.triangles == 0;
        });
        return all;
    }

    const std::vector<Transform>* joints_of(int skin) {
        if (skin == none) return nullptr;
        const auto [entry, is_new] = joints_.try_emplace(skin);
        if (is_new) entry->second = read_joints(document_, skin, hierarchy_);
        return &entry->second;
    }

    std::string name_of(Value node) const {
        const Value mesh = document_.get("meshes", node["mesh"].index());
        return std::string(node["name"].text(mesh["name"].text()));
    }

    /// Adds a mesh's shapes at each of its nodes. A skinned mesh ignores its node's transform.
    void place(std::vector<Shape> shapes, const Users& users, bool skinned) {
        SceneDescription& scene = document_.scene();
        const size_t earlier_instances = scene.instances.size();
        for (const int node : users.nodes) {
            const Copies copies(document_, node);
            const std::string name = name_of(document_.get("nodes", node));
            for (size_t i = 0; i < copies.size(); ++i) {
                const Transform to_world =
                    skinned ? copies.at(i) : hierarchy_.to_world[node] * copies.at(i);
                if (leaves_no_area(to_world)) continue;
                if (users.copies == 1) {
                    add_in_world(scene, std::move(shapes), to_world, name);
                    return;
                }
                // An instance needs an invertible transform, so a flattened one is copied.
                if (users.wants_instances && std::isnormal(to_world.determinant())) {
                    scene.instances.push_back({.group = GroupId(scene.groups.size()),
                                               .to_world = to_world,
                                               .name = name});
                } else {
                    if (users.wants_instances) count_triangles(users.triangles);
                    add_in_world(scene, shapes, to_world, name);
                }
            }
        }
        if (scene.instances.size() > earlier_instances) scene.groups.push_back({std::move(shapes)});
    }

    Document& document_;
    const Hierarchy& hierarchy_;
    MeshReader meshes_;
    std::map<int, std::vector<Transform>> joints_;
    uint64_t triangles_ = 0;
};

}  // namespace
}  // namespace gltf

SceneDescription read_gltf_scene(const std::filesystem::path& file, const ImportOptions& options) {
    SceneBuilder builder(file, options);
    gltf::Document document(builder);
    builder.mark_corrected();
    gltf::apply_animation(document, options);
    const gltf::Hierarchy hierarchy = gltf::read_hierarchy(document);
    gltf::add_cameras_and_lights(document, hierarchy);
    gltf::GeometryReader(document, hierarchy, gltf::find_variant(document, options.variant)).read();
    if (builder.scene.shapes.empty() && builder.scene.instances.empty()) {
        const bool hides = std::ranges::count(hierarchy.hidden, true) > 0;
        if (!hides && !options.animation && !options.seconds)
            document.place().fail("its scene has no triangles");
        document.warn("all of its meshes are hidden");
    }
    builder.run_deferred();
    if (has_only_dim_emitters(builder.scene)) add_studio_sky(builder.scene);
    return std::move(builder.scene);
}

}  // namespace rekindle
