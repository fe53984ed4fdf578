#pragma once

#include "import/import.h"

namespace rekindle::mitsuba {

/// A scene in Mitsuba's 3.x or 0.5 dialect, with Mitsuba 3.9.1's meaning. It may have no camera.
SceneDescription read_xml_scene(const std::filesystem::path& file, const ImportOptions& options);

}  // namespace rekindle::mitsuba
