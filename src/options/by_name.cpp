// Setting, reading and checking options through their table.
#include <algorithm>

#include "film/open_image_denoise.h"
#include "options/option_row.h"
#include "parallel/reduce.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

const OptionRow& row_named(std::string_view name) {
    const auto found = std::ranges::find(option_rows(), name, &OptionRow::name);
    if (found == option_rows().end()) throw OptionError(fmt::format("'{}' is not an option", name));
    return *found;
}

}  // namespace

std::span<const OptionInfo* const> option_table() {
    static const std::vector<const OptionInfo*> table = [] {
        std::vector<const OptionInfo*> rows;
        for (const OptionRow& row : option_rows()) rows.push_back(&row);
        return rows;
    }();
    return table;
}

void set_option(RenderRequest& request, std::string_view name, std::string_view text) {
    const OptionRow& row = row_named(name);
    try {
        row.read(request, text);
    } catch (const OptionError& error) {
        throw OptionError(fmt::format("`{}`: {}", name, error.what()));
    }
}

std::vector<std::string> option_texts(const RenderRequest& request, std::string_view name) {
    const OptionRow& row = row_named(name);
    std::vector<std::string> texts = row.write(request);
    if (texts == row.write({})) texts.clear();
    return texts;
}

/// A limit is stated once, where its text is read. So values are checked by way of their texts.
void check_request(const RenderRequest& request) {
    RenderRequest scratch;
    for (const OptionRow& row : option_rows()) {
        for (const std::string& text : option_texts(request, row.name)) {
            set_option(scratch, row.name, text);
        }
    }
    const auto refuse_if = [](bool wrong, const char* message) {
        if (wrong) throw OptionError(message);
    };
    const Options& options = request.options;
    const ViewOptions& views = request.views;
    const bool in_parts = options.part != SamplePart{};
    refuse_if(views.file && views.turntable, "give `views` or `turntable`, not both");
    refuse_if(views.given() && (options.checkpoint || options.resume || in_parts),
              "`views` and `turntable` take no `checkpoint`, `resume` or `part`; the same command "
              "goes on by skipping the finished views");
    refuse_if(views.given() && options.crop,
              "`views` and `turntable` render whole images: drop `crop`");
    refuse_if(views.file && (options.look_at || options.fov_degrees || options.view_width),
              "`views` sets the cameras: drop `look_at`, `fov` and `view_width`");
    refuse_if(!views.given() && !views.formats.empty(),
              "`format` is for `views` and `turntable`; an image's name gives its format");
    refuse_if(
        !views.given() && !options.checkpoint && (options.resume || options.checkpoint_seconds),
        "`resume` and `checkpoint_every` need `checkpoint` FILE");
    refuse_if(in_parts && (options.noise || options.adaptive),
              "`part` cannot go with `noise` or `adaptive`, which look at the whole render; MPI "
              "can");
}

std::vector<std::string_view> counting_methods() {
    std::vector<std::string_view> names;
    std::ranges::transform(reduce_methods, std::back_inserter(names),
                           &MethodName<ReduceMethod>::name);
    return names;
}

Look Options::look() const {
    return {Layer::Colour, tone_map, exposure, auto_exposure,
            denoiser.value_or(denoise ? best_denoiser() : Denoiser::None)};
}

}  // namespace rekindle
