// A scene as plain data, whatever file it came from. Readers make one; a `Scene` checks and owns
// it.
#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "rekindle/media.h"
#include "rekindle/path_options.h"

namespace rekindle {

/// The way in which a normal map's red leans, as glTF's `TANGENT`. Its green leans along
/// `sign` × cross(normal, direction).
struct Tangent {
    Vec3 direction{1, 0, 0};  ///< of any length; zero stands for the way in which u grows
    float sign = 1;           ///< 1 or −1
};

/// Triangles in world space. Seen from its front, a triangle's corners run anticlockwise.
struct Mesh {
    std::vector<Vec3d> positions;
    /// One for each position, or none for flat shading. Where there are normals, they decide which
    /// side is the front, unless `faces_by_winding`. They need not have unit length, and zero
    /// stands for the face's normal.
    std::vector<Vec3> normals = {};
    std::vector<Vec2> uvs = {};  ///< one for each position, or none for barycentric coordinates
    std::vector<std::array<uint32_t, 3>> triangles;
    /// Linear, one for each position, or none. Only a `VertexColourTexture` reads them.
    std::vector<Rgb> colours = {};
    std::vector<float> alphas = {};  ///< likewise, for a `VertexAlphaTexture`
    /// One for each position, or none. Bitmaps with `second_uvs` read them, or else `uvs`.
    std::vector<Vec2> second_uvs = {};
    /// One for each position, or none to follow `uvs` across each triangle. They orient normal maps
    /// and anisotropy. A mesh under a bump map must have none.
    std::vector<Tangent> tangents = {};
    /// As in glTF: the order of the corners alone decides the front, and normals only shade.
    bool faces_by_winding = false;
    /// Normals and normal maps leave no steps at the edge of the mesh's own shadow and no black
    /// patches, as they do in Mitsuba. `faces_by_winding` and a `PbrMaterial` imply it.
    bool smooth_terminator = false;
};

/// The unit sphere, moved, turned and scaled evenly. Its poles are on z.
struct Sphere {
    Transform to_world = {};
    bool faces_inward = false;
};

/// The unit disk in the xy plane, whose front is +z.
struct Disk {
    Transform to_world = {};
    bool flip_normals = false;
};

/// The open tube of radius 1 around z, from z = 0 to 1. Its cross-section must stay a circle.
struct Cylinder {
    Transform to_world = {};
    bool faces_inward = false;
};

struct Shape {
    std::variant<Mesh, Sphere, Disk, Cylinder> geometry;
    MaterialId material = 0;
    std::optional<Parameter> radiance = {};  ///< what its front emits
    bool visible = true;
    std::string name = {};
    bool emits_both_sides = false;  ///< its back emits `radiance` too
    /// What a ray is in once it leaves the back or the front; none is a vacuum. A shape with
    /// neither leaves a ray in the medium that it came in. A mask of opacity 0 makes a bare
    /// boundary.
    std::optional<MediumId> interior = {};
    std::optional<MediumId> exterior = {};
};

using GroupId = uint32_t;

/// Kernels hold positions as floats: (position − centre) × scale. The choice decides how they are
/// rounded, and so the last bits of an image.
struct SpacePin {
    Vec3d centre = {};
    double scale = 1;  ///< a power of two

    friend bool operator==(const SpacePin&, const SpacePin&) = default;
};

/// Kernels hold a group's shapes as `pose` would put them into a scene with this space.
struct GroupPin {
    SpacePin space;
    std::optional<Transform> pose = {};
};

/// Shapes in a space of their own, which are stored once however often instances place them.
struct ShapeGroup {
    std::vector<Shape> shapes;
    /// The first move of a large object pins it as it stood, so that a renderer can keep its
    /// triangles. A `Scene` drops a pin that floats would serve badly.
    std::optional<GroupPin> pin = {};
};

/// Any affine map will do. One that mirrors keeps the outside of a solid outside. The only instance
/// of a group renders as fast as its shapes would in world space, unless it is `movable`.
struct Instance {
    GroupId group = 0;
    Transform to_world = {};
    bool visible = true;
    /// Its group keeps a tree of its own, so that moving or hiding it again builds none.
    bool movable = false;
    std::string name = {};
};

struct PointLight {
    Vec3d position = {};
    Rgb intensity{1, 1, 1};
};

/// Shines along +z. Its light falls linearly with the angle, from `beam_degrees` to the cut-off.
struct SpotLight {
    Transform to_world = {};
    Parameter intensity = {};  ///< a texture is projected onto the square around the cone
    double cutoff_degrees = 20;
    double beam_degrees = 15;
    /// With it, it is a projector. The texture fills a screen of this half width and half height at
    /// z = 1, which it lights evenly. The cut-off must reach the screen's corners.
    std::optional<Vec2> screen = {};
};

struct DirectionalLight {
    Vec3d direction{0, 0, 1};  ///< the way that the light travels
    Rgb irradiance{1, 1, 1};
};

using LightDescription = std::variant<PointLight, SpotLight, DirectionalLight>;

/// What a ray sees if it hits nothing: `radiance`, times the map if there is one.
struct Sky {
    Rgb radiance{1, 1, 1};
    std::optional<BitmapId> map = {};  ///< latitude and longitude, with +y up, as in Mitsuba
    Transform to_world = {};
};

/// The side of the image that a field of view spans.
enum class FovAxis : uint8_t { X, Y, Diagonal, Smaller, Larger };

/// It looks along +z, with +y up and +x to the left of the image. An orthographic camera sees from
/// −1 to 1 along x, so the scale of `to_world` sets its width.
struct CameraDescription {
    std::string name = {};
    Projection projection = Projection::Perspective;
    Transform to_world = {};
    double fov_degrees = 40;
    FovAxis fov_axis = FovAxis::X;
    double aperture_radius = 0;  ///< above zero, a thin lens
    double focus_distance = 1;
    double near_clip = 0;
    double far_clip = std::numeric_limits<double>::infinity();
    /// Mitsuba's `principal_point_offset`, as fractions of the image's width and height.
    Vec2 shift{0, 0};
    /// The width over the height of the view that it was set up for. An image of another shape
    /// shows more than that view, never less.
    std::optional<double> aspect_ratio = {};
};

struct FilterDescription {
    PixelFilter kind = PixelFilter::Gaussian;
    /// A tent's radius or a Gaussian's standard deviation, in pixels. By default 1 and 0.5.
    std::optional<float> width = {};
};

/// A window of the image, in pixels from its top left.
struct Crop {
    int x = 0, y = 0, width = 0, height = 0;
};

/// What a scene file says about rendering it. Options override these.
struct SceneSettings {
    std::optional<int> width, height;
    std::optional<Crop> crop;
    std::optional<uint32_t> spp;
    std::optional<int> max_depth;  ///< −1 for no limit
    std::optional<int> roulette_depth;
    std::optional<FilterDescription> filter;
    bool hide_emitters = false;  ///< camera rays pass through lights and see a black sky
};

struct SceneDescription {
    std::filesystem::path file;  ///< for messages
    /// Every file that it was read from, each once: `file`, includes, meshes, materials and images.
    std::vector<std::filesystem::path> files;
    std::vector<Bitmap> bitmaps;
    std::vector<TextureDescription> textures;
    std::vector<MaterialDescription> materials;
    std::vector<std::string> material_names;  ///< by `MaterialId`; the list may be shorter
    std::vector<Medium> media;
    std::optional<MediumId> camera_medium;  ///< that every camera is in
    std::vector<Shape> shapes;
    std::vector<ShapeGroup> groups;
    std::vector<Instance> instances;
    std::vector<LightDescription> lights;
    std::optional<Sky> sky;
    std::vector<CameraDescription> cameras;  ///< the first is the default
    SceneSettings settings;
    std::vector<std::string> warnings;  ///< all that the reader ignored or approximated
    /// If empty, it is fitted to the shapes. Empty it after moving or scaling them all by hand.
    std::optional<SpacePin> space;
    /// Version 1 of the estimator read its file otherwise, so its checkpoints hold another image.
    bool corrected = false;

    MaterialId add(const MaterialDescription& material) {
        materials.push_back(material);
        return MaterialId(materials.size() - 1);
    }

    void name_material(MaterialId id, const std::string& name) {
        if (material_names.size() <= id) material_names.resize(id + 1);
        material_names[id] = name;
    }

    TextureId add(const TextureDescription& texture) {
        textures.push_back(texture);
        return TextureId(textures.size() - 1);
    }
};

}  // namespace rekindle
