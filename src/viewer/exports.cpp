#include "viewer/exports.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/loaded_scene.h"
#include "output/file.h"
#include "output/picture_files.h"

namespace rekindle::viewer {
namespace {

namespace fs = std::filesystem;

fs::path with_suffix(const fs::path& file, const std::string& suffix) {
    return file.parent_path() / (file.stem().string() + suffix + file.extension().string());
}

fs::path for_side(const fs::path& image, const Race& race, size_t side) {
    return race.size() == 1 ? image : with_suffix(image, side == 0 ? "-left" : "-right");
}

/// The first of file, file-2, file-3, ... that is not `taken`.
template <class Taken>
fs::path first_free(const fs::path& file, Taken taken) {
    fs::path name = file;
    for (int number = 2; taken(name); ++number)
        name = with_suffix(file, fmt::format("-{}", number));
    return name;
}

bool is_there(const fs::path& file) { return fs::exists(fs::symlink_status(file)); }

}  // namespace

std::string render_commands(Race& race, const Request& request, const fs::path& image) {
    std::string lines;
    for (size_t side = 0; side < race.size(); ++side) {
        const RenderSession& session = race.runner(side).session();
        lines += (side > 0 ? "\n" : "") + render_command(request, side, session.samples(),
                                                         session.estimator().max_depth,
                                                         for_side(image, race, side));
    }
    return lines;
}

std::vector<fs::path> save_images(Race& race, const Request& request, const fs::path& image) {
    require_image_format(image);
    PictureOptions options{request.look, {}};
    options.look.layer = Layer::Colour;
    if (request.look.layer != Layer::Colour) options.layers = {request.look.layer};
    const auto files_of = [&](const fs::path& name) {
        std::vector<fs::path> files;
        for (size_t side = 0; side < race.size(); ++side) {
            std::ranges::copy(picture_files(for_side(name, race, side), options),
                              std::back_inserter(files));
        }
        return files;
    };
    const fs::path name = first_free(image, [&](const fs::path& tried) {
        return std::ranges::any_of(files_of(tried), is_there);
    });

    for (size_t side = 0; side < race.size(); ++side) {
        Runner& runner = race.runner(side);
        const RenderSession& session = runner.session();
        write_picture_files(for_side(name, race, side), runner.post_processor(), options,
                            {find_scene(request.shot.scene), session.settings().seed,
                             session.samples(), session.noise().level});
    }
    return files_of(name);
}

fs::path save_report(const Json& report, const fs::path& file) {
    fs::path name = first_free(file, is_there);
    write_file(name, to_text(report));
    return name;
}

Json report_of(Race& race, const Request& request, const Stage& stage) {
    Provenance provenance = stage.provenance();
    provenance.command = render_commands(race, request, "image.png");
    Json report = report_json(provenance, race.runner(0).settings());
    for (size_t side = 0; side < race.size(); ++side) {
        report["runs"].push_back(run_json(race.runner(side).session().report()));
    }
    report["picture"] = look_json(request.look);
    return report;
}

}  // namespace rekindle::viewer
