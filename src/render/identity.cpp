#include "render/identity.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "options/option_row.h"
#include "rekindle/error.h"
#include "scene/content_hash.h"
#include "scene/scene_space.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// 64-bit FNV-1a, which tells accidents apart, though not forgeries.
class Hash {
public:
    void add(std::string_view bytes) {
        for (const char byte : bytes) value_ = (value_ ^ uint8_t(byte)) * 0x100000001b3;
    }
    std::string text() const { return fmt::format("{:016x}", value_); }

private:
    uint64_t value_ = 0xcbf29ce484222325;
};

/// The scene's own file comes first. The order of the others does not depend on the readers.
std::string hash_files(const SceneDescription& scene, const std::optional<fs::path>& sky_map) {
    const fs::path folder = fs::absolute(scene.file).lexically_normal().parent_path();
    std::map<std::string, fs::path> by_name;
    for (const fs::path& file : scene.files) {
        if (file == scene.file || file == sky_map) continue;
        by_name[fs::absolute(file).lexically_normal().lexically_relative(folder)] = file;
    }
    Hash hash;
    hash.add(hash_file(scene.file));
    for (const auto& [name, file] : by_name) hash.add(hash_file(file));
    return hash.text();
}

/// Adding zero turns −0 into 0.
std::string text_of(Vec3d v) { return fmt::format("{},{},{}", v.x + 0.0, v.y + 0.0, v.z + 0.0); }

std::string depth_text(uint32_t depth) {
    return depth == no_limit ? "none" : std::to_string(depth);
}

/// A stored name, with its option named as messages name it.
std::string spoken_name(std::string name) {
    if (name.starts_with("-D ")) return "`defines`" + name.substr(2);
    const size_t start = name.find("--");
    if (start == std::string::npos) return name;
    const size_t end = std::min(name.find(' ', start), name.size());
    std::string keyword = name.substr(start + 2, end - start - 2);
    std::ranges::replace(keyword, '-', '_');
    return name.replace(start, end - start, "`" + keyword + "`");
}

void add_camera(const CameraDescription& camera, Identity& identity) {
    constexpr std::array axes{"x", "y", "diagonal", "smaller", "larger"};
    const Transform& to_world = camera.to_world;
    identity["the camera's position"] = text_of(to_world.origin);
    identity["the camera's orientation"] =
        text_of(to_world.x) + " " + text_of(to_world.y) + " " + text_of(to_world.z);
    identity["the camera's range"] = fmt::format("{} to {}", camera.near_clip, camera.far_clip);
    identity["the camera's shift"] = fmt::format("{},{}", camera.shift.x, camera.shift.y);
    identity["--fov"] =
        camera.projection == Projection::Orthographic
            ? "orthographic"
            : fmt::format("{} ({})", camera.fov_degrees, axes.at(size_t(camera.fov_axis)));
    if (camera.aperture_radius > 0) {
        identity["--aperture"] = fmt::format("{}", camera.aperture_radius);
        identity["--focus"] = fmt::format("{}", camera.focus_distance);
    }
}

}  // namespace

std::string stored_name(std::string keyword) {
    std::ranges::replace(keyword, '_', '-');
    return "--" + keyword;
}

Identity identify_scene(const Scene& scene) {
    if (!scene.origin() || scene.edited()) return {{"the scene's content", content_hash(scene)}};
    const LoadOptions& load = scene.origin()->options;
    const auto& sky_map = load.sky_map;
    Identity identity{{"the scene's content", hash_files(scene.description(), sky_map)}};
    for (const auto& [name, value] : load.defines) identity["-D " + name] = value;
    if (sky_map) identity["the --env image"] = hash_file(*sky_map);
    for (const char* name :
         {"env_rotation", "env_strength", "normalize", "animation", "at", "variant"}) {
        for (const std::string& text : option_texts({.load = load}, name)) {
            identity[stored_name(name)] = text;
        }
    }
    return identity;
}

Identity identify(Identity scene, const RenderSettings& settings, uint32_t max_depth) {
    Identity identity = std::move(scene);
    const RenderRequest request = settings.as_request();
    for (const OptionRow& row : option_rows()) {
        const bool always = row.identifies == Identifies::Always;
        if (!always && row.identifies != Identifies::UnlessDefault) continue;
        for (const std::string& text :
             always ? row.write(request) : option_texts(request, row.name)) {
            identity[stored_name(row.name)] =
                row.placeholder.empty() && text == "true" ? "set" : text;
        }
    }
    if (settings.filter.width) identity["--filter"] += fmt::format(" {}", *settings.filter.width);
    identity["--max-depth or fixed-k's K"] = depth_text(max_depth);
    identity["--roulette-depth"] = depth_text(settings.roulette_depth);
    add_camera(settings.camera, identity);
    if (const double factor = widening(settings.camera, settings.size.width, settings.size.height);
        factor != 1) {
        identity["the widening of the camera's view"] = fmt::format("{}", factor);
    }
    return identity;
}

Identity identify(Identity scene, const RenderSession& session) {
    const RenderSettings& settings = session.settings();
    Identity identity = identify(std::move(scene), settings, session.estimator().max_depth);
    identity.erase(stored_name("guide"));
    if (session.guide() != nullptr) {
        identity[stored_name("guide")] =
            settings.given.roulette_depth ? "on with a roulette depth" : "on";
    }
    return identity;
}

Identity with_goal(Identity identity, const RenderSettings& settings) {
    identity["goal"] = fmt::format("{} {} {} {}", settings.spp, settings.noise.value_or(0),
                                   settings.seconds.value_or(0), value::part().text(settings.part));
    return identity;
}

void require_same_work(const Team& team, const Identity& work) {
    const std::string own = hash_of(work);
    std::string first = own;
    team.broadcast(first);
    if (own == first) return;
    throw Error("its scene files or its options are not those of rank 0", ExitCode::BadInput);
}

std::string differences(const Identity& a, const std::string& where_a, const Identity& b,
                        const std::string& where_b) {
    Identity either = a;
    either.insert(b.begin(), b.end());
    std::string text;
    for (const auto& entry : either) {
        const std::string& name = entry.first;
        const auto value_in = [&](const Identity& identity) {
            return identity.contains(name) ? identity.at(name) : "not set";
        };
        if (value_in(a) == value_in(b)) continue;
        text += fmt::format("{}{} is {} {} but {} {}", text.empty() ? "" : "; ", spoken_name(name),
                            value_in(a), where_a, value_in(b), where_b);
    }
    return text;
}

std::string hash_file(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    Hash hash;
    std::string chunk(size_t{1} << 16, '\0');
    while (file.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
        hash.add({chunk.data(), size_t(file.gcount())});
    }
    if (!file.eof()) throw InputError(path, "cannot be read again, to take its hash");
    return hash.text();
}

std::string hash_of(const Identity& identity) {
    Hash hash;
    for (const auto& [name, value] : identity) hash.add(name + '\0' + value + '\0');
    return hash.text();
}

}  // namespace rekindle
