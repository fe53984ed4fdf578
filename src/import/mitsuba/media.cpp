#include "import/mitsuba/media.h"

#include "import/mitsuba/transforms.h"
#include "import/volume/volume_file.h"

namespace rekindle::mitsuba {

std::optional<MediumId> MediumReader::read(Element* medium) {
    if (medium == nullptr) return {};
    if (medium->tag != "medium") medium->fail("this must be a <medium>");
    return cache_.get(
        *medium, [&] { return builder_.add_medium(describe(Plugin(*medium)), medium->place()); });
}

Medium MediumReader::describe(const Plugin& plugin) {
    if (!is_one_of(plugin.type(), {"homogeneous", "heterogeneous"})) {
        plugin.fail_unsupported("homogeneous and heterogeneous");
    }
    plugin.ignore(
        {"sample_emitters", "has_spectral_extinction", "method", "step_size", "strategy"});
    const char* extinction_name = plugin.has("density") ? "density" : "sigma_t";
    Volume extinction = read_volume(plugin, extinction_name, Role::Coefficient, 1);
    Volume albedo = read_volume(plugin, "albedo", Role::Reflectance, 0.75F);
    if (plugin.element().legacy && (plugin.has("sigma_s") || plugin.has("sigma_a"))) {
        const Rgb scattering = read_volume(plugin, "sigma_s", Role::Coefficient, 0).factor;
        extinction = {scattering + read_volume(plugin, "sigma_a", Role::Coefficient, 0).factor};
        albedo = {min(scattering / max(extinction.factor, splat(1e-30F)), splat(1))};
    }
    // Such a medium ends with its volume, even if that is constant. Its unit cube is the default.
    if (plugin.type() == "heterogeneous" && !extinction.grid) {
        Element* volume = plugin.take(extinction_name);
        const bool placed = volume != nullptr && volume->tag == "volume";
        extinction.grid = {1, 1,   1,
                           1, {1}, placed ? read_to_world(Plugin(*volume), builder_) : Transform{}};
    }
    Element* phase = plugin.take_one("phase");
    return {extinction.factor * float(plugin.non_negative("scale").value_or(1)),
            std::move(extinction.grid), albedo.factor, std::move(albedo.grid),
            phase != nullptr ? read_anisotropy(Plugin(*phase)) : 0};
}

MediumReader::Volume MediumReader::read_volume(const Plugin& plugin, std::string_view name,
                                               Role role, float fallback) {
    Element* element = plugin.take(name);
    if (element != nullptr && element->tag == "volume") {
        const Plugin volume(*element);
        if (volume.type() == "gridvolume") return {splat(1), read_grid(volume)};
        if (volume.type() != "constvolume") volume.fail_unsupported("gridvolume and constvolume");
        element = volume.take("value");
        fallback = 1;
    }
    if (element == nullptr) return {splat(fallback)};
    const std::optional<Rgb> colour = read_colour(*element, role, document_, builder_);
    if (!colour) plugin.fail(name, "must be a number, a colour or a <volume>");
    return {*colour};
}

VoxelGrid MediumReader::read_grid(const Plugin& plugin) {
    plugin.ignore({"raw", "accel", "max_value"});
    const auto name = plugin.text("filename");
    if (!name) plugin.fail("filename", "is missing");
    const Folders folders = document_.search_path(plugin.element());
    const auto file = builder_.find(*name, folders);
    if (!file) plugin.element().fail("the grid " + not_found(*name, folders));

    VoxelGrid grid = read_volume_file(*file, builder_);
    const bool own_box =
        plugin.flag("use_grid_bbox").value_or(plugin.element().legacy || is_nanovdb_name(*file));
    grid.to_world = read_to_world(plugin, builder_) * (own_box ? grid.to_world : Transform{});
    constexpr std::array filters{TextureFilter::Bilinear, TextureFilter::Nearest};
    constexpr std::array wraps{TextureWrap::Clamp, TextureWrap::Repeat, TextureWrap::Mirror};
    grid.filter = filters.at(plugin.choice("filter_type", {"trilinear", "nearest"}));
    grid.wrap = wraps.at(plugin.choice("wrap_mode", {"clamp", "repeat", "mirror"}));
    return grid;
}

float MediumReader::read_anisotropy(const Plugin& phase) {
    if (phase.type() == "hg") {
        const double g = phase.number("g").value_or(0.8);
        if (std::abs(g) >= 1) phase.fail("g", "must lie between -1 and 1");
        return float(g);
    }
    if (phase.type() != "isotropic") {
        phase.ignore_rest();
        builder_.warn(phase.element().place(),
                      phase.description() + " is not supported; isotropic takes its place");
    }
    return 0;
}

}  // namespace rekindle::mitsuba
