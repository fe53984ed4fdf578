#include "import/mitsuba/xml_scene.h"

#include "import/mitsuba/emitters.h"
#include "import/mitsuba/groups.h"
#include "import/mitsuba/sensors.h"
#include "import/mitsuba/sunsky.h"
#include "scene/framing.h"

namespace rekindle::mitsuba {
namespace {

/// Ignoring it would give a different picture.
void refuse_subsurface(Document& document) {
    for (const Element& element : document.elements) {
        if (element.tag == "scene") continue;  // a declaration alone does nothing
        for (Element* child : element.children) {
            if (child->resolved().tag != "subsurface") continue;
            child->fail("<subsurface> is not supported; give the shape an interior <medium>");
        }
    }
}

/// Version 1 of the estimator took a disk's bumps to be too steep along v.
bool may_have_bumpy_disk(const SceneDescription& scene) {
    const auto is_disk = [](const Shape& shape) {
        return std::holds_alternative<Disk>(shape.geometry);
    };
    const auto is_bumpy = [](const MaterialDescription& material) {
        return std::holds_alternative<BumpMapMaterial>(material);
    };
    return std::ranges::any_of(scene.shapes, is_disk) &&
           std::ranges::any_of(scene.materials, is_bumpy);
}

bool is_empty(const Shape& shape) {
    const auto* mesh = std::get_if<Mesh>(&shape.geometry);
    return mesh != nullptr && mesh->triangles.empty();
}

}  // namespace

SceneDescription read_xml_scene(const std::filesystem::path& file, const ImportOptions& options) {
    Document document = read_document(file, options);
    refuse_subsurface(document);
    SceneBuilder builder(file, options);
    for (const std::filesystem::path& part : document.files) builder.add_file(part);
    TextureReader textures(document, builder);
    MediumReader media(document, builder);
    ShapeReader shapes(document, builder, textures, media);
    GroupReader groups(shapes, builder);

    const Plugin root(document.elements.front());
    // These are declarations, which are read when something refers to them.
    for (const std::string_view tag : {"bsdf", "texture", "spectrum", "medium", "phase", "volume"})
        root.take_all(tag);
    root.ignore({"embree_use_robust_intersections", "allow_thread_reordering"});
    if (Element* integrator = root.take_one("integrator")) {
        read_integrator(Plugin(*integrator), builder);
    }
    for (Element* sensor : root.take_all("sensor")) {
        const std::optional<MediumId> medium = media.read(Plugin(*sensor).take_one("medium"));
        if (builder.scene.cameras.empty()) builder.scene.camera_medium = medium;
        if (medium != builder.scene.camera_medium) {
            builder.warn(sensor->place(), "every camera is in the first one's medium");
        }
        read_sensor(Plugin(*sensor), builder);
    }
    for (Element* emitter : root.take_all("emitter")) {
        read_emitter(Plugin(*emitter), document, builder, textures);
    }
    for (Element* shape : root.take_all("shape")) groups.read(*shape);
    warn_of_unused(document, builder);

    builder.run_deferred();
    builder.scene.corrected |= may_have_bumpy_disk(builder.scene);
    groups.finish();
    std::erase_if(builder.scene.shapes, is_empty);
    if (root.element().legacy && !emits_light(builder.scene)) add_default_daylight(builder);
    return std::move(builder.scene);
}

}  // namespace rekindle::mitsuba
