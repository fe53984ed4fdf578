// What `render_views` and `render_dataset` both do for their views.
#pragma once

#include "api/result_data.h"
#include "dataset/view_files.h"

namespace rekindle {

/// The automatic exposure of all the views together, in stops, from small renders of some of them.
/// It does not depend on the device, nor on which views are finished.
float common_exposure(const CompiledScene& scene, const RenderSettings& base,
                      std::span<const PlannedView> views);

/// Whether the views' files need that.
bool needs_common_exposure(const Options& options, const PlannedView& view);

/// The same settings, with this in place of their exposure.
RenderSettings with_exposure(RenderSettings settings, float stops);

/// Tries all of the view's files, and throws an `Error` that names each failure.
void save_view(const std::shared_ptr<const Result::Data>& image, const PlannedView& view,
               const std::filesystem::path& folder, const Observer& observer);

}  // namespace rekindle
