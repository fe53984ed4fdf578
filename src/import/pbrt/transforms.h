#pragma once

#include "import/pbrt/tokens.h"

namespace rekindle::pbrt {

/// Reads the numbers of a statement such as `Rotate`, and applies it to the current transform.
/// Gives nothing, and reads nothing, for a keyword of another kind.
std::optional<Transform> read_transform(std::string_view keyword, Tokens& tokens,
                                        const Transform& current);

bool is_invertible(const Transform& transform);

/// Throws `InputError` for a transform that has no inverse.
void require_invertible(const Transform& transform, const Place& place);
Transform inverse(const Transform& transform, const Place& place);

}  // namespace rekindle::pbrt
