// Checkpoints as files. docs/checkpoints.md gives the format, which every later release must read.
#pragma once

#include "rekindle/checkpoints.h"
#include "render/checkpoint.h"

namespace rekindle {

inline constexpr uint32_t checkpoint_format = 1;

std::string encode_checkpoint(const Checkpoint& checkpoint);

/// Throws an `InputError` that names `file` and says what is wrong with the bytes.
Checkpoint decode_checkpoint(const std::filesystem::path& file, std::string_view bytes);

/// The whole file, if it begins as a checkpoint does. Otherwise it throws `InputError`.
std::string checkpoint_bytes(const std::filesystem::path& file);

inline Checkpoint read_checkpoint(const std::filesystem::path& file) {
    return decode_checkpoint(file, checkpoint_bytes(file));
}

}  // namespace rekindle
