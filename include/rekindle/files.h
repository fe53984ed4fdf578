// Writing files, each whole or not at all, and never in the place of one that is still needed.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

#include "rekindle/options.h"

namespace rekindle {

using Paths = std::vector<std::filesystem::path>;

/// Replaces the file in one step, once the bytes are on the disk. If that fails, it throws an
/// `Error` and the old file stays. A symbolic link is followed, and a file keeps its permissions.
/// A device or a pipe cannot be replaced, so it is written in place. A checkpoint is never
/// replaced: that gives an `OptionError`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws the `Error` that `write_file` would throw for a missing folder, a folder or a checkpoint
/// in the file's place, or a lack of permission. It changes nothing, so call it before the work
/// begins.
void require_writable(const std::filesystem::path& path);

/// The same for each output. It also throws an `OptionError` if one has the name of an input or of
/// another output. None of the files need exist. `checkpoint` is one more output, which may be a
/// checkpoint already.
void check_outputs(const Paths& outputs, const Paths& inputs = {},
                   const std::optional<std::filesystem::path>& checkpoint = {});

/// Runs every step even if some fail, and then throws one `Error` that names each failure. It has
/// the code of the first.
void try_each(const std::vector<std::function<void()>>& steps);

/// Throws an `OptionError` if an output is one of the files that the scene was read from.
void require_outside_scene(const Paths& outputs, const SceneDescription& scene);

enum class ImageFormat : uint8_t { Png, Exr, Pfm };

/// By the name's extension, in any case.
std::optional<ImageFormat> image_format(const std::filesystem::path& path);
bool is_image_name(const std::filesystem::path& path);

/// The files that `Result::save` writes for this name: the image, and beside a PNG or a PFM one for
/// each layer. Throws an `OptionError` for an unknown format.
Paths image_files(const std::filesystem::path& image, const std::vector<Layer>& layers);

/// Reads EXR, PFM, HDR, PNG or JPEG as linear RGB. Throws `InputError`.
Image read_image(const std::filesystem::path& file);
/// Reads such a file as a texture or a sky. Its integers are sRGB-encoded colours unless `raw`.
/// What it had to mend is added to `warnings`.
Bitmap read_texture(const std::filesystem::path& file, bool raw,
                    std::vector<std::string>& warnings);
/// Writes PNG, EXR or PFM, by the name. EXR and PFM hold the values as they are.
void write_image(const std::filesystem::path& path, const Image& image);

/// The bytes of a PNG file.
std::string encode_png(const Picture& picture);

/// The scenes that come with the library.
std::vector<std::string> bundled_scenes();
/// A file, or else the bundled scene of that name. Throws `InputError` if a bare name is neither.
std::filesystem::path find_scene(const std::string& name);
/// The folder that holds the library's bin/, lib/ and share/.
std::filesystem::path installation_folder();

}  // namespace rekindle
