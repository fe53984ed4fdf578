// Shades many hits on one core. Plain ones that are matte, metal or plastic go through the stages
// of `shade` eight at a time, and the others one by one.
#pragma once

#include "schedule/stream/slots.h"

namespace rekindle {

/// Does to each slot what `shade` would. `features` are those that the render needs.
void shade_stream(const SceneView& scene, const Estimator& estimator, Features features,
                  const SlotList& slots);

}  // namespace rekindle
