#include "import/mitsuba/xml_scene.h"

#include "import/mitsuba/emitters.h"
#include "import/mitsuba/groups.h"
#include "import/mitsuba/sensors.h"
#include "import/mitsuba/sunsky.h"
#include "scene/framing.h"

namespace rekindle::mitsuba {
namespace {

/// Throws for media and subsurface scattering, since ignoring them would give a different picture.
void refuse_media(Document& document) {
    for (const Element& element : document.elements) {
        if (element.tag == "scene") continue;  // a declaration alone does nothing
        for (Element* child : element.children) {
            if (is_one_of(child->resolved().tag, {"medium", "subsurface"})) {
                child->fail("<" + child->resolved().tag +
                            "> is not supported; Rekindle renders surfaces only");
            }
        }
    }
}

bool is_empty(const Shape& shape) {
    const auto* mesh = std::get_if<Mesh>(&shape.geometry);
    return mesh != nullptr && mesh->triangles.empty();
}

}  // namespace

SceneDescription read_xml_scene(const std::filesystem::path& file, const ImportOptions& options) {
    Document document = read_document(file, options);
    refuse_media(document);
    SceneBuilder builder(file, options);
    for (const std::filesystem::path& part : document.files) builder.add_file(part);
    TextureReader textures(document, builder);
    ShapeReader shapes(document, builder, textures);
    GroupReader groups(shapes, builder);

    const Plugin root(document.elements.front());
    // These are declarations, which are read when something refers to them.
    for (const std::string_view tag : {"bsdf", "texture", "spectrum", "medium"}) root.take_all(tag);
    root.ignore({"embree_use_robust_intersections", "allow_thread_reordering"});
    if (Element* integrator = root.take_one("integrator")) {
        read_integrator(Plugin(*integrator), builder);
    }
    for (Element* sensor : root.take_all("sensor")) read_sensor(Plugin(*sensor), builder);
    for (Element* emitter : root.take_all("emitter")) {
        read_emitter(Plugin(*emitter), document, builder, textures);
    }
    for (Element* shape : root.take_all("shape")) groups.read(*shape);
    warn_of_unused(document, builder);

    builder.run_deferred();
    groups.finish();
    std::erase_if(builder.scene.shapes, is_empty);
    if (root.element().legacy && !emits_light(builder.scene)) add_default_daylight(builder);
    return std::move(builder.scene);
}

}  // namespace rekindle::mitsuba
