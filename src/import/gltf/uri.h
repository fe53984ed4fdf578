// The URIs of a glTF file's buffers and images.
#pragma once

#include <string>
#include <string_view>

namespace rekindle::gltf {

/// Whether a URI holds the bytes themselves, in place of a file's name.
bool is_data_uri(std::string_view uri);

/// Replaces a data URI with its bytes, which end before the first character that is no digit of
/// base64. False, with no change, if the URI has another encoding.
bool decode_data_uri(std::string& uri);

/// The path in any other URI, with its percent escapes decoded.
std::string path_of(std::string_view uri);

}  // namespace rekindle::gltf
