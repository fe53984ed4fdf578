// The options that say how a film becomes image files, for every command that writes them.
#pragma once

#include "cli/command_line.h"
#include "output/picture_files.h"

namespace rekindle {

struct PictureArguments {
    PictureOptions chosen;
    bool denoise = false;
    std::optional<Denoiser> denoiser;

    /// A command without a scene refuses denoising, and the layers that need one. This object must
    /// stay where it is until the command has been read.
    void add_to(Command& command, bool has_scene = true);

    /// With the denoiser decided.
    PictureOptions options() const;

    /// Call it before rendering. It refuses unknown formats, warns of options that no image uses,
    /// and returns every file that `write` will make.
    std::vector<std::filesystem::path> check(std::span<const std::filesystem::path> images) const;

    /// Call it once the scene is read: a layer's file may well have the name of a texture.
    void protect(std::span<const std::filesystem::path> images,
                 std::span<const std::filesystem::path> scene_files) const;

    /// Writes those files, and says on stderr which denoiser, exposure and scales it took.
    void write(std::span<const std::filesystem::path> images, PostProcessor& post_processor,
               const Caption& caption) const;
};

}  // namespace rekindle
