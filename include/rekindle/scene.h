// A scene that has been checked, and can be edited between renders.
#pragma once

#include <map>
#include <memory>

#include "rekindle/shapes.h"

namespace rekindle {

/// Names a part of the scene that returned it. A description refers to that part by `id`.
template <class Part>
struct Handle {
    uint32_t id = 0;

    friend auto operator<=>(const Handle&, const Handle&) = default;
};

/// Objects and lights count from 1, and the id of one that was removed is not used again.
using ObjectHandle = Handle<Shape>;
using LightHandle = Handle<LightDescription>;
/// These are positions in the description's lists.
using MaterialHandle = Handle<MaterialDescription>;
using TextureHandle = Handle<TextureDescription>;
using BitmapHandle = Handle<Bitmap>;
using MediumHandle = Handle<Medium>;
using CameraHandle = Handle<CameraDescription>;

/// A box along the world's axes.
struct BoundingBox {
    Vec3d low, high;

    Vec3d centre() const { return (low + high) * 0.5; }
    Vec3d size() const { return high - low; }
};

/// What a camera sees at one place of its image.
struct Pick {
    double depth = 0;  ///< along the camera's axis, in the world's units
    ObjectHandle object;
    MaterialHandle material;
};

/// What `Scene::load` makes of a file.
struct LoadOptions {
    std::map<std::string, std::string> defines = {};  ///< the values of `$name` in a Mitsuba scene
    /// An image in latitude and longitude, to replace the file's sky.
    std::optional<std::filesystem::path> sky_map = {};
    /// These two turn the sky about its up axis and scale it. The scene must have one.
    double sky_degrees = 0;
    double sky_strength = 1;
    /// Moves and scales the scene so that its box is centred on the origin, with a longest side of
    /// 1. Its cameras and lights go along, so it looks as it did.
    bool normalize = false;
    /// With either of these, a glTF model takes a pose of one of its animations, by name or by
    /// number from 0. By default that is the first one, at 0 seconds.
    std::optional<std::string> animation = {};
    std::optional<double> animation_seconds = {};
    /// One of a glTF model's `KHR_materials_variants`, by name or by number from 0.
    std::optional<std::string> variant = {};
};

/// How a scene was loaded.
struct SceneOrigin {
    std::string name;  ///< as it was given
    LoadOptions options;
    double seconds = 0;
};

/// Several renderers may read one scene at once, but none while it is edited. A renderer rebuilds
/// only what the edits touched, and gives the same bytes as for `Scene(edited.description())`.
///
/// A call with a value that cannot be used, or with a handle that names nothing, throws an
/// `InputError` that says which, and changes nothing. References last until the next edit.
class Scene {
public:
    /// Each of the description's shapes becomes an object, and then each of its instances. Throws
    /// an `InputError` that names the first part that cannot be used.
    explicit Scene(SceneDescription description = {}, std::optional<SceneOrigin> origin = {});
    /// Afterwards, `other` can only be assigned to or destroyed.
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    /// Reads a Mitsuba XML, pbrt, OBJ, PLY or glTF file, or else the bundled scene of that name.
    /// Throws `InputError` for a file that cannot be used, and `OptionError` for a define that it
    /// lacks.
    static Scene load(const std::string& name, const LoadOptions& options = {});

    const SceneDescription& description() const;
    /// Empty if it was built in memory.
    const std::optional<SceneOrigin>& origin() const;
    /// Whether it has changed since it was made.
    bool edited() const;

    // Objects

    ObjectHandle add_shape(Shape shape);
    ObjectHandle add_mesh(Mesh mesh, MaterialHandle material,
                          const std::optional<Parameter>& emission = {});
    /// Copies what is visible in `model` as one object, with its materials, textures and media. Its
    /// cameras and the medium around them, its sky and its lights that have no shape are left out.
    ObjectHandle add_model(const Scene& model, const Transform& to_world = {});
    /// A model's materials, textures and bitmaps go with it, unless something else uses them.
    void remove(ObjectHandle object);

    std::vector<ObjectHandle> objects() const;
    bool contains(ObjectHandle object) const;
    /// As the file names it, or empty. A model has the stem of its file's name.
    std::string name(ObjectHandle object) const;
    std::string name(MaterialHandle material) const;

    /// The identity for a shape that has not been moved.
    Transform transform(ObjectHandle object) const;
    /// Replaces the object's transform. The first call gives the object a tree of its own, and
    /// later ones only place that tree. An object that emits light is built again each time.
    void set_transform(ObjectHandle object, const Transform& to_world);

    bool visible(ObjectHandle object) const;
    void set_visible(ObjectHandle object, bool visible);

    /// The materials of the object's shapes, each once.
    std::vector<MaterialHandle> materials_of(ObjectHandle object) const;
    /// What the first of its shapes that emits light emits.
    std::optional<Parameter> emission(ObjectHandle object) const;
    /// These two change all of the object's shapes. Instances of one group change together.
    void assign_material(ObjectHandle object, MaterialHandle material);
    void set_emission(ObjectHandle object, const std::optional<Parameter>& radiance);

    /// Around all that is visible, or around one object even if it is hidden. Empty if there is
    /// nothing.
    std::optional<BoundingBox> bounds() const;
    std::optional<BoundingBox> bounds(ObjectHandle object) const;

    /// Fits `description().space` to what is visible now, which makes renderers rebuild everything.
    /// An edit does so by itself if it puts something about 100 times as far out as the space was
    /// fitted for, or once as many triangles have been added or removed as it was fitted to.
    void refit();

    // Materials and textures. Each may refer only to those that were added before it.

    MaterialHandle add_material(const MaterialDescription& material);
    const MaterialDescription& material(MaterialHandle material) const;
    void set_material(MaterialHandle material, const MaterialDescription& value);

    /// The main colour, beneath any sides, masks, maps and blends: what a diffuse or plastic base
    /// reflects, or the tint of a metal or of glass. Where there is a texture, this multiplies it.
    Rgb colour_of(MaterialHandle material) const;
    /// Changes the innermost materials, so all that wrap them change too.
    void set_colour(MaterialHandle material, Rgb colour);

    /// From 0, a mirror, to 1: the square root of the facets' alpha. Empty for a material that has
    /// no such number, such as a diffuse one or thin glass.
    std::optional<float> roughness_of(MaterialHandle material) const;
    /// A diffuse material gets a clear coat of that roughness, so it becomes a plastic of the same
    /// colour. Returns false, and changes nothing, if the material cannot be rough.
    bool set_roughness(MaterialHandle material, float roughness);

    TextureHandle add_texture(const TextureDescription& texture);
    const TextureDescription& texture(TextureHandle texture) const;
    void set_texture(TextureHandle texture, const TextureDescription& value);

    BitmapHandle add_bitmap(Bitmap bitmap);
    const Bitmap& bitmap(BitmapHandle bitmap) const;
    void set_bitmap(BitmapHandle bitmap, Bitmap value);

    // Media. A `Shape` names those on its two sides.

    MediumHandle add_medium(Medium medium);
    const Medium& medium(MediumHandle medium) const;
    void set_medium(MediumHandle medium, Medium value);
    /// Puts the cameras in this medium, or in none. Shapes whose `exterior` was the cameras'
    /// follow.
    void set_surrounding_medium(std::optional<MediumHandle> medium);

    // Lights, the sky and cameras

    LightHandle add_light(const LightDescription& light);
    void remove(LightHandle light);
    std::vector<LightHandle> lights() const;
    const LightDescription& light(LightHandle light) const;
    void set_light(LightHandle light, const LightDescription& value);

    const std::optional<Sky>& sky() const;
    /// Turning the sky or changing its `radiance` keeps the tables of its map.
    void set_sky(const std::optional<Sky>& sky);
    /// With `map` in place of `sky.map`. It overwrites the bitmap that the last such call added,
    /// unless a texture uses that.
    void set_sky(Sky sky, Bitmap map);

    /// The first camera is the default. A scene needs none.
    CameraHandle add_camera(const CameraDescription& camera);
    const CameraDescription& camera(CameraHandle camera) const;
    void set_camera(CameraHandle camera, const CameraDescription& value);

    void set_settings(const SceneSettings& settings);

    /// Counts a file among those that the scene was read from, which no output may replace.
    /// `add_model` does so for the model's files.
    void add_source(const std::filesystem::path& file);

    /// The library's own view of it.
    struct State;
    const State& state() const { return *state_; }

private:
    std::shared_ptr<State> state_;
};

}  // namespace rekindle
