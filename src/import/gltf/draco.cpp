#include "import/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "import/text.h"

namespace rekindle::gltf {
namespace {

Value draco_of(Value primitive) { return primitive.extension("KHR_draco_mesh_compression"); }

draco::DecoderBuffer open_draco(Document& document, Value primitive) {
    const std::string_view bytes = document.view(draco_of(primitive)["bufferView"].index());
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    return buffer;
}

[[noreturn]] void fail_draco(const Document& document, Value primitive, const std::string& cause) {
    document.fail("bufferViews", draco_of(primitive)["bufferView"].index(),
                  "as Draco data, " + cause);
}

std::optional<ComponentType> component_type_of(draco::DataType type) {
    switch (type) {
        case draco::DT_INT8: return Int8;
        case draco::DT_UINT8: return Uint8;
        case draco::DT_INT16: return Int16;
        case draco::DT_UINT16: return Uint16;
        case draco::DT_INT32: return Int32;
        case draco::DT_UINT32: return Uint32;
        case draco::DT_FLOAT32: return Float32;
        default: return std::nullopt;
    }
}

/// Draco stores a value once, however many vertices have it.
std::optional<UnpackedArray> values_by_vertex(const draco::PointAttribute* attribute,
                                              uint32_t vertices) {
    if (attribute == nullptr || attribute->num_components() > 4) return std::nullopt;
    const auto type = component_type_of(attribute->data_type());
    if (!type || (!attribute->is_mapping_identity() && attribute->indices_map_size() < vertices))
        return std::nullopt;
    const size_t width =
        size_t{attribute->num_components()} * draco::DataTypeLength(attribute->data_type());
    UnpackedArray array{std::string(width * vertices, '\0'), *type, attribute->num_components(),
                        vertices};
    for (uint32_t i = 0; i < vertices; ++i) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(i));
        if (value.value() >= attribute->size()) return std::nullopt;
        std::memcpy(&array.bytes[i * width], attribute->GetAddress(value), width);
    }
    return array;
}

}  // namespace

bool needs_draco(const Document& document, Value primitive) {
    if (!draco_of(primitive)) return false;
    const Value positions = document.get("accessors", primitive["attributes"]["POSITION"].index());
    return !positions["bufferView"] || document.is_required("KHR_draco_mesh_compression");
}

uint64_t claimed_draco_triangles(Document& document, Value primitive) {
    draco::DecoderBuffer buffer = open_draco(document, primitive);
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) {
        fail_draco(document, primitive, "it has no header");
    }
    if (header.version_major != 2 || header.version_minor != 2 ||
        header.encoder_type != draco::TRIANGULAR_MESH) {
        fail_draco(document, primitive, "it is not a mesh of version 2.2, which glTF requires");
    }
    draco::GeometryMetadata metadata;
    bool whole = (header.flags & METADATA_FLAG_MASK) == 0 ||
                 draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
    uint32_t triangles = 0;
    uint32_t vertices = 0;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        whole = whole && draco::DecodeVarint(&triangles, &buffer) &&
                draco::DecodeVarint(&vertices, &buffer);
    } else {
        uint8_t traversal = 0;
        whole = whole && buffer.Decode(&traversal) && draco::DecodeVarint(&vertices, &buffer) &&
                draco::DecodeVarint(&triangles, &buffer);
    }
    if (!whole) fail_draco(document, primitive, "it is cut short");
    return std::max(triangles, vertices / 3);
}

DracoArrays unpack_draco(Document& document, Value primitive) {
    draco::DecoderBuffer buffer = open_draco(document, primitive);
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        fail_draco(document, primitive, "it is damaged: " + decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();

    DracoArrays arrays{{"", Uint32, 1, size_t{3} * mesh.num_faces()}, {}};
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) {
            const auto bytes = std::bit_cast<std::array<char, 4>>(corner.value());
            arrays.indices.bytes.append(bytes.data(), bytes.size());
        }
    }
    const Value attributes = draco_of(primitive)["attributes"];
    std::set<int> ids;
    for (const std::string& name : attributes.names()) {
        const int id = attributes[name].integer();
        auto array = values_by_vertex(mesh.GetAttributeByUniqueId(id), mesh.num_points());
        if (!array || !ids.insert(id).second) {
            fail_draco(
                document, primitive,
                fmt::format("it has no attribute {} of its own for {}", id, in_quotes(name)));
        }
        arrays.attributes[name] = std::move(*array);
    }
    return arrays;
}

}  // namespace rekindle::gltf
