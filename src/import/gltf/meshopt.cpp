#include "import/gltf/meshopt.h"

#include <fmt/core.h>
#include <meshoptimizer.h>

namespace rekindle::gltf {
namespace {

/// The library asserts these.
bool suits_meshopt(std::string_view mode, std::string_view filter, size_t count, size_t stride) {
    if (mode != "ATTRIBUTES") {
        return (stride == 2 || stride == 4) && filter == "NONE" &&
               (mode == "INDICES" || count % 3 == 0);
    }
    if (filter == "OCTAHEDRAL") return stride == 4 || stride == 8;
    return filter == "QUATERNION" ? stride == 8 : stride % 4 == 0;
}

}  // namespace

std::string unpack_meshopt(const Document& document, int view, Value extension,
                           std::string_view packed) {
    const auto fail = [&](const std::string& cause) { document.fail("bufferViews", view, cause); };
    const std::string_view mode = extension["mode"].text();
    const std::string_view filter = extension["filter"].text("NONE");
    const size_t count = extension["count"].byte_count();
    const size_t stride = extension["byteStride"].byte_count();
    if (!suits_meshopt(mode, filter, count, stride)) {
        fail(fmt::format("meshopt cannot hold {} elements of {} bytes as {} with the filter {}",
                         count, stride, mode, filter));
    }
    std::string bytes(count * stride, '\0');
    const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
    const int status =
        mode == "ATTRIBUTES"
            ? meshopt_decodeVertexBuffer(bytes.data(), count, stride, source, packed.size())
        : mode == "TRIANGLES"
            ? meshopt_decodeIndexBuffer(bytes.data(), count, stride, source, packed.size())
            : meshopt_decodeIndexSequence(bytes.data(), count, stride, source, packed.size());
    if (filter == "COLOR" || (status != 0 && packed.starts_with('\xA1'))) {
        fail(
            "its compression is newer than this build's meshoptimizer; export it with "
            "EXT_meshopt_compression");
    }
    if (status != 0) fail("its meshopt data is damaged or cut short");
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

}  // namespace rekindle::gltf
