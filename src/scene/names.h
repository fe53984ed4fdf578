// What the ids of the object and material layers stand for.
#pragma once

#include "rekindle/look.h"
#include "rekindle/scene.h"

namespace rekindle {

/// By the ids of the layers. A name may be empty.
using Names = std::map<uint32_t, std::string>;

struct IdNames {
    Names objects, materials;

    const Names& of(Layer layer) const { return layer == Layer::Object ? objects : materials; }
};

/// Every object, and every material that a shape has.
IdNames all_names(const Scene& scene);
/// Only those that have a name.
IdNames given_names(const Scene& scene);

}  // namespace rekindle
