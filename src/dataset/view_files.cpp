#include "dataset/view_files.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "output/picture_files.h"

namespace rekindle {

PlannedView plan_view(const View& view, const std::vector<std::string>& formats,
                      const std::vector<Layer>& layers) {
    std::vector<std::string> extensions = formats;
    if (extensions.empty()) {
        extensions = {is_image_name("view" + view.extension) ? view.extension : ".png"};
    }
    PlannedView planned{view, {}};
    for (const std::string& extension : extensions) {
        const std::filesystem::path& image = planned.images.emplace_back(view.name + extension);
        std::ranges::copy(image_files(image, layers), std::back_inserter(planned.files));
    }
    const auto png = std::ranges::find(planned.images, ImageFormat::Png, image_format);
    for (const Layer layer : layers) {
        if (!has_integer_png(layer)) continue;
        const bool lone = png == planned.images.end();
        const std::filesystem::path file = beside(lone ? view.name + ".png" : png->string(), layer);
        const std::string name(layer == Layer::Z ? "depth" : layer_names.at(size_t(layer)));
        planned.view.layer_files.emplace_back(name + "_file_path", file);
        if (!lone) continue;
        planned.lone_layers.emplace_back(layer, file);
        planned.files.push_back(file);
    }
    // The original NeRF lists its PNG files without their extension, and its loader adds that.
    if (!view.extension.empty() || extensions[0] != ".png") planned.view.extension = extensions[0];
    return planned;
}

void add_names(Json& json, Layer layer, const Names& names) {
    // Inserting keys one by one would search for each.
    std::vector<std::pair<std::string, Json>> entries;
    entries.reserve(names.size());
    for (const auto& [id, name] : names) entries.emplace_back(std::to_string(id), name);
    json[std::string(layer_names.at(size_t(layer))) + "_names"] =
        Json::object_t(entries.begin(), entries.end());
}

Json names_json(const Scene& scene, const std::vector<Layer>& layers) {
    Json json = Json::object();
    if (std::ranges::none_of(layers, is_id)) return json;
    const IdNames names = all_names(scene);
    for (const Layer layer : layers) {
        if (is_id(layer)) add_names(json, layer, names.of(layer));
    }
    return json;
}

}  // namespace rekindle
