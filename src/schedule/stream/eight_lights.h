// Eight samples of the lights at once.
#pragma once

#include "schedule/stream/eight.h"
#include "transport/light.h"

namespace rekindle {

/// What `sample_light` takes.
struct LightQuery {
    Vec3 from;
    RandomPair random;
    Vec3 normal;  ///< of a surface that only reflects
};

/// Gives what `sample_light` would. Triangles and spheres of one colour are sampled in vectors, and
/// the others in turn.
void sample_eight_lights(const SceneView& scene, const Eight<LightQuery>& queries,
                         Eight<LightSample>& samples);

}  // namespace rekindle
