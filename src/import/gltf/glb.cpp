#include "import/gltf/glb.h"

#include <fmt/core.h>

#include "import/bytes.h"

namespace rekindle::gltf {

GlbChunks split_glb(const Place& place, std::string_view file) {
    constexpr size_t header_bytes = 12;
    constexpr size_t chunk_header_bytes = 8;
    if (file.size() < header_bytes) place.fail("the file ends within the GLB header");
    const auto version = load_number<uint32_t>(&file[4]);
    const size_t length = load_number<uint32_t>(&file[8]);
    if (version != 2) place.fail(fmt::format("this is GLB {}; Rekindle reads glTF 2.0", version));
    if (length > file.size()) {
        place.fail(fmt::format("its header counts {} bytes, but it has {}; is it truncated?",
                               length, file.size()));
    }
    std::optional<std::string_view> json;
    std::optional<std::string_view> binary;
    for (size_t at = header_bytes; at + chunk_header_bytes <= length;) {
        const size_t size = load_number<uint32_t>(&file[at]);
        const std::string_view type = file.substr(at + 4, 4);
        if (size > length - at - chunk_header_bytes) {
            place.fail(fmt::format("the chunk at byte {} runs past the end of the file", at));
        }
        const std::string_view chunk = file.substr(at + chunk_header_bytes, size);
        if (type == "JSON" && !json) json = chunk;
        if (type == std::string_view("BIN\0", 4) && !binary) binary = chunk;
        at += chunk_header_bytes + size;
    }
    if (!json) place.fail("the GLB file has no JSON chunk");
    return {*json, binary};
}

}  // namespace rekindle::gltf
