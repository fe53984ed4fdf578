// The files that `Options::checkpoint` writes. docs/checkpoints.md describes them.
#pragma once

#include "rekindle/result.h"

namespace rekindle {

/// Throws what `Renderer::render` would for a checkpoint that is in the way or is damaged. So such
/// a mistake can be found before a large scene is loaded.
void check_checkpoint(const Options& options);

/// Whether the file begins as a checkpoint does.
bool is_checkpoint(const std::filesystem::path& file);

/// Adds up the parts of a render, in any order. Gaps between them become warnings. Of `options`,
/// those for finishing apply, and the sum is written to `checkpoint` if that is set. Denoising and
/// the layers that need the scene give an `OptionError`.
Result merge_checkpoints(const Paths& files, const Options& options = {},
                         const Observer& observer = {});

}  // namespace rekindle
