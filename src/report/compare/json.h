// A comparison's two JSON files. docs/report.md describes them.
#pragma once

#include "report/compare/findings.h"

namespace rekindle::compare {

/// The schema of `render --report`, with a run for each scheduler.
std::string report_text(const Provenance& provenance, const Comparison& comparison);

/// The profiled launches in the Trace Event Format, which Perfetto opens. Each scheduler has a
/// track, on which its kernels lie end to end.
std::string timeline_text(const Provenance& provenance, const Comparison& comparison);

/// What `rekindle diff --json` prints.
Json error_json(const ImageError& error);

}  // namespace rekindle::compare
