// Option values as people type them. Each function throws an `OptionError` that says what it takes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "render/settings.h"

namespace rekindle {

/// Splits at `separator`, and trims the spaces around each part.
std::vector<std::string> split(std::string_view text, char separator);

int64_t parse_integer(std::string_view text, int64_t low, int64_t high);
/// A finite number.
double parse_real(std::string_view text);
/// "2%" or "0.02", strictly between 0 and 1.
double parse_fraction(std::string_view text);
double parse_albedo_scale(std::string_view text);
/// Seconds above zero, from "30", "30s", "500ms", "5min", "1h 30m" or "1:30:00".
double parse_duration(std::string_view text);
/// "1280x720"
ImageSize parse_size(std::string_view text);
/// "X,Y,W,H"
Crop parse_crop(std::string_view text);
/// Three numbers each for the eye, the target and, if it is not +y, the up direction.
Transform parse_look_at(std::string_view text);
/// The target and the up direction alone.
std::pair<Vec3d, Vec3d> parse_target_and_up(std::string_view text);

/// The position of `text` among the names.
size_t parse_name(std::string_view text, std::span<const std::string_view> names);
std::string joined(std::span<const std::string_view> names, std::string_view separator);

}  // namespace rekindle
