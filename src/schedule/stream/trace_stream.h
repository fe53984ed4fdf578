// Traces many rays on one core. Alone, a ray waits for each node's memory and arithmetic, and
// mispredicts what comes next. Here all rays take a step before any takes another, so the
// processor overlaps their waits, and the distances of triangles are found eight at a time.
#pragma once

#include "schedule/stream/slots.h"

namespace rekindle {

/// Gives each slot the `hit` that `trace` would: of its path's ray for a closest hit, or of its
/// shadow ray for any hit.
void trace_stream(const SceneView& scene, Query query, SlotList& slots);

}  // namespace rekindle
