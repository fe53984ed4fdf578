#include "import/import.h"

#include <algorithm>

#include "import/bitmap_file.h"
#include "import/float_formats.h"
#include "import/gltf/gltf_scene.h"
#include "import/mitsuba/xml_scene.h"
#include "import/model_light.h"
#include "import/obj/obj_scene.h"
#include "import/pbrt/pbrt_scene.h"
#include "import/ply/ply_file.h"
#include "import/text.h"
#include "rekindle/error.h"
#include "scene/framing.h"

namespace rekindle {
namespace {

constexpr const char* dark_warning = ": nothing emits light, so the image is black";
constexpr const char* sky_warning =
    ": its own lamps would leave it black, so it got a sky; `env_strength` 0 turns that off";

using Reader = SceneDescription (*)(const std::filesystem::path&, const ImportOptions&);

SceneDescription load_without_defines(Reader read, const std::filesystem::path& file,
                                      const ImportOptions& options) {
    if (!options.defines.empty()) {
        throw OptionError("`defines` " + options.defines.begin()->first + ": " + file.string() +
                          " has no parameters; only Mitsuba XML scenes do");
    }
    return read(file, options);
}

SceneDescription load_model(Reader read, const std::filesystem::path& file,
                            const ImportOptions& options) {
    SceneDescription scene = load_without_defines(read, file, options);
    if (!emits_light(scene)) {
        add_studio_sky(scene);
    } else if (lamps_leave_it_dark(scene)) {
        add_studio_sky(scene);
        scene.corrected = true;
        scene.warnings.push_back(file.string() + sky_warning);
    }
    return scene;
}

bool is_gltf(const std::filesystem::path& file) {
    return is_one_of(lower_case(file.extension().string()), {".gltf", ".glb"});
}

SceneDescription read_by_extension(const std::filesystem::path& file,
                                   const ImportOptions& options) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".xml") return mitsuba::read_xml_scene(file, options);
    if (extension == ".pbrt" || lower_case(file.filename().string()).ends_with(".pbrt.gz")) {
        return load_without_defines(read_pbrt_scene, file, options);
    }
    if (extension == ".obj") return load_model(read_obj_scene, file, options);
    if (extension == ".ply") return load_model(read_ply_scene, file, options);
    if (is_gltf(file)) return load_model(read_gltf_scene, file, options);
    throw InputError(file,
                     "the extension names no scene format; Rekindle reads Mitsuba XML (.xml), pbrt "
                     "(.pbrt, .pbrt.gz), OBJ (.obj), PLY (.ply) and glTF (.gltf, .glb)");
}

/// A texture that cannot be decoded gives the scene that a missing one would.
SceneDescription read_despite_bad_textures(const std::filesystem::path& file,
                                           ImportOptions options) {
    while (true) {
        try {
            return read_by_extension(file, options);
        } catch (UndecodableTextures& textures) {
            const size_t known = options.undecodable.size();
            options.undecodable.merge(textures.reasons);
            if (options.undecodable.size() == known) {
                throw InputError(file, textures.reasons.begin()->second);
            }
        }
    }
}

bool is_texture(const SceneDescription& scene, BitmapId bitmap) {
    return std::ranges::any_of(scene.textures, [&](const TextureDescription& texture) {
        const auto* image = std::get_if<BitmapTexture>(&texture);
        return image != nullptr && image->bitmap == bitmap;
    });
}

}  // namespace

SceneDescription load_scene(const std::filesystem::path& file, const ImportOptions& options) try {
    if (options.animation && !is_gltf(file)) {
        throw OptionError("`animation`: " + file.string() + " has none; only glTF models do");
    }
    if (options.variant && !is_gltf(file)) {
        throw OptionError("`variant`: " + file.string() + " has none; only glTF models do");
    }
    SceneDescription scene = read_despite_bad_textures(file, options);
    if (options.seconds && !is_gltf(file)) {
        scene.warnings.push_back(file.string() +
                                 ": it has no animation for `at` to choose a pose of");
    }
    if (scene.cameras.empty()) scene.cameras.push_back(framing_camera(scene));
    if (!emits_light(scene)) scene.warnings.push_back(file.string() + dark_warning);
    return scene;
} catch (const std::bad_alloc&) {
    throw InputError(file, "there is not enough memory to read it");
}

void set_sky_map(SceneDescription& scene, const std::filesystem::path& image) {
    Bitmap bitmap = read_bitmap(image, false, &scene.warnings);
    std::optional<BitmapId> slot = scene.sky ? scene.sky->map : std::nullopt;
    if (!slot || is_texture(scene, *slot)) {
        slot = BitmapId(scene.bitmaps.size());
        scene.bitmaps.emplace_back();
    }
    scene.bitmaps[*slot] = std::move(bitmap);
    scene.corrected |= has_other_primaries(image);
    replace_sky(scene, {.map = slot});
    if (std::ranges::find(scene.files, image) == scene.files.end()) scene.files.push_back(image);
}

void replace_sky(SceneDescription& scene, const Sky& sky) {
    scene.sky = sky;
    std::erase(scene.warnings, scene.file.string() + dark_warning);
    std::erase(scene.warnings, scene.file.string() + sky_warning);
}

}  // namespace rekindle
