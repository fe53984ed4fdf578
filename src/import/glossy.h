// The materials of older renderers: diffuse reflection, with a highlight that is simply added.
#pragma once

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// The Beckmann lobe that matches a Phong exponent (Walter et al. 2007).
Roughness phong_roughness(float exponent);

/// The sum of the two, scaled down if it would reflect more light than arrives. It is a blend that
/// picks each in proportion to its brightness, and its parts are added to the scene.
MaterialDescription sum_of_lobes(SceneDescription& scene, DiffuseMaterial diffuse,
                                 ConductorMaterial gloss);

}  // namespace rekindle
