// Options by name, as text. Flags, keywords, reports and the identity of checkpoints all come from
// this one table.
//
// Messages of the library name an option by its keyword in backticks, such as `max_depth`.
#pragma once

#include <span>

#include "rekindle/options.h"
#include "rekindle/scene.h"

namespace rekindle {

/// All that a command says about a render, apart from the files to write.
struct RenderRequest {
    std::string scene = {};  ///< a file, or the name of a bundled scene
    LoadOptions load = {};
    DeviceOptions device = {};
    Options options = {};
    ViewOptions views = {};
    DatasetOptions dataset = {};
};

/// Throws an `OptionError` for a value that is past its limit, or for options that do not go
/// together. Rendering does so too, but this needs no scene.
void check_request(const RenderRequest& request);

/// `Scene::load`, on as many threads as the request allows.
Scene load_requested_scene(const RenderRequest& request);

/// What an option decides, and so what must be done again when it changes.
enum class OptionGroup : uint8_t {
    Image,
    Scene,
    Camera,
    Device,
    Scheduling,
    Stopping,
    Finishing,
    Checkpoints,
    Views,
    Dataset,
};

struct OptionInfo {
    std::string name;  ///< the keyword, such as "max_depth"
    OptionGroup group = OptionGroup::Image;
    std::string placeholder;   ///< such as "WxH"; a switch has none, and takes "true" or "false"
    std::string help;          ///< ends with the default in parentheses, if there is one
    bool in_identity = false;  ///< films that differ in it cannot be added or resumed
};

std::span<const OptionInfo* const> option_table();

/// Reads a value as people type it. `defines` and `aov` add up, and the others replace. Throws an
/// `OptionError` that names the option and says what it takes.
void set_option(RenderRequest& request, std::string_view name, std::string_view text);

/// The texts from which `set_option` gives the same value again. A default has none.
std::vector<std::string> option_texts(const RenderRequest& request, std::string_view name);

/// The names that `count_with` takes.
std::vector<std::string_view> counting_methods();

// Values as people type them, for a front end's own options. Each throws an `OptionError` that says
// what it takes.

/// Splits at `separator`, and trims the spaces around each part.
std::vector<std::string> split_list(std::string_view text, char separator);
int64_t parse_integer(std::string_view text, int64_t low, int64_t high);
/// A finite number.
double parse_real(std::string_view text);
double parse_albedo_scale(std::string_view text);
/// "1280x720"
ImageSize parse_size(std::string_view text);

}  // namespace rekindle
