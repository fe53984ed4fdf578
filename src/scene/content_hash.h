#pragma once

#include "rekindle/scene.h"

namespace rekindle {

/// 16 hexadecimal digits that stand for the scene's description, on any machine. The names of its
/// files and its warnings do not count. It guards against mistakes, not against forgery.
std::string content_hash(const Scene& scene);

}  // namespace rekindle
