#pragma once

#include <map>

#include "report/compare/findings.h"

namespace rekindle::compare {

struct Page {
    std::string html;  ///< needs no other file, no network and no script
    /// Its plots and images as files of their own, by their path from the page. These name the
    /// scene and the device, and the images are whole.
    std::map<std::string, std::string> files;
};

/// The comparison must hold at least one measurement.
Page make_page(const Provenance& provenance, const Comparison& comparison);

}  // namespace rekindle::compare
