// Files that the formats' own encoders wrote give what the plain ones give.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>
#include <webp/encode.h>

#include "formats/gltf_test.h"
#include "import/library_formats.h"

namespace rekindle::test {
namespace {

class GltfCompression : public GltfTest {
protected:
    /// Takes the place of the square's accessors. Its colours are bytes.
    void use_draco(const std::string& bytes) {
        merge(R"({"extensionsRequired": ["KHR_draco_mesh_compression"], "accessors": [
            {"type": "VEC3", "componentType": 5126, "count": 4},
            {"type": "VEC3", "componentType": 5121, "count": 4, "normalized": true},
            {"type": "SCALAR", "componentType": 5123, "count": 6}]})");
        set(primitive + "/attributes", R"({"POSITION": 0, "COLOR_0": 1})");
        set(primitive + "/extensions/KHR_draco_mesh_compression",
            R"({"attributes": {"POSITION": 0, "COLOR_0": 1}, "bufferView": )" + add_view(bytes) +
                "}");
    }

    static std::string draco_square(draco::MeshEncoderMethod method) {
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(2);
        const int position =
            builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
        const int colour =
            builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
        const std::array<Vec3, 4> corners{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};
        const std::array<uint8_t, 3> rgb{255, 51, 0};
        for (uint32_t i = 0; i < 2; ++i) {
            builder.SetAttributeValuesForFace(position, draco::FaceIndex(i), corners.data(),
                                              &corners.at(i + 1), &corners.at(i + 2));
            builder.SetPerFaceAttributeValueForFace(colour, draco::FaceIndex(i), rgb.data());
        }
        draco::Encoder encoder;
        encoder.SetEncodingMethod(method);
        draco::EncoderBuffer buffer;
        EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
        return {buffer.data(), buffer.size()};
    }

    /// Makes a buffer view stand for compressed bytes, in a buffer that is only a placeholder.
    void use_meshopt(int view, const std::vector<unsigned char>& packed,
                     const std::string& properties) {
        const std::string pointer = "/bufferViews/" + std::to_string(view);
        set(pointer + "/extensions/EXT_meshopt_compression",
            R"({"buffer": 0, "byteOffset": )" + std::to_string(buffer().size()) +
                R"(, "byteLength": )" + std::to_string(packed.size()) + ", " + properties + "}");
        add_view({packed.begin(), packed.end()});
        set(pointer + "/buffer", "1");
        set("/buffers", R"([{}, {"byteLength": 1000}])");
    }

    void expect_square() const {
        const Mesh mesh = mesh_of(load());
        ASSERT_EQ(mesh.triangles.size(), 2);
        for (const size_t i : {0, 1}) EXPECT_TRUE(near(area_vector(mesh, i), {0, 0, 0.5}));
    }

    void expect_sound_despite_damage() const {
        expect_damage_is_survived(
            glb(), [&](const std::string& bytes) { return load_scene(write("a.glb", bytes)); });
    }
};

TEST_F(GltfCompression, DracoByEitherMethod) {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        use_draco(draco_square(method));
        expect_square();
        EXPECT_TRUE(near_rgb(mesh_of(load()).colours.at(3), {1, 0.2, 0}));
    }
    expect_sound_despite_damage();
}

TEST_F(GltfCompression, DracoThatIsCutShortOrClaimsTooMuchIsRefused) {
    const std::string good = draco_square(draco::MESH_SEQUENTIAL_ENCODING);
    use_draco(good.substr(0, good.size() / 2));
    EXPECT_TRUE(contains(refusal(), "as Draco data, it is damaged"));
    use_draco(good.substr(0, 11) + "\xFF\xFF\xFF\x7F" + good.substr(12));
    EXPECT_TRUE(contains(refusal(), "triangles from so few bytes"));
}

TEST_F(GltfCompression, MeshoptVerticesWithAFilterAndTriangles) {
    // The filter's numbers are a mantissa of 24 bits and an exponent: this is 2 × 2⁻¹.
    constexpr uint32_t one = 0xFF000002;
    const std::array<uint32_t, 12> vertices{0, 0, 0, one, 0, 0, one, one, 0, 0, one, 0};
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(4, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), vertices.data(), 4, 12));
    use_meshopt(0, packed,
                R"("mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12)");
    const std::array<uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    packed.resize(meshopt_encodeIndexBufferBound(6, 4));
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices.data(), 6));
    use_meshopt(2, packed, R"("mode": "TRIANGLES", "count": 6, "byteStride": 2)");
    expect_square();
    expect_sound_despite_damage();

    const std::string count = "/bufferViews/2/extensions/EXT_meshopt_compression/count";
    set(count, "7");
    EXPECT_TRUE(contains(refusal(), "meshopt cannot hold 7 elements"));
    set(count, "2000000001");
    EXPECT_TRUE(contains(refusal(), "unpacked data from so few bytes"));
}

TEST_F(GltfCompression, WebpIsTakenWhereThereIsNoOtherImage) {
    const std::vector<uint8_t> pixel{10, 20, 30};
    uint8_t* encoded = nullptr;
    const size_t size = WebPEncodeLosslessRGB(pixel.data(), 1, 1, 3, &encoded);
    write("a.webp", {encoded, encoded + size});
    WebPFree(encoded);
    use_image(R"({"uri": "a.webp"})");
    merge(R"({"extensionsRequired": ["EXT_texture_webp"],
              "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}]})");
    EXPECT_EQ(std::get<std::vector<uint8_t>>(load().bitmaps.at(0).values), pixel);
    write("a.webp", read("a.webp").substr(0, size - 6));
    EXPECT_TRUE(contains(load().warnings.at(0), "the WebP image is damaged"));
}

TEST_F(GltfCompression, Ktx2SaysWhatIsMissing) {
    write("a.ktx2", "\xABKTX 20\xBB" + std::string(80, '\0'));
    use_image(R"({"uri": "a.ktx2"})");
    merge(R"({"textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}]})");
    EXPECT_TRUE(
        contains(load().warnings.at(0), can_decode_ktx2() ? "not a usable KTX2" : "lacks libktx"));
    merge(R"({"extensionsRequired": ["KHR_texture_basisu"]})");
    EXPECT_TRUE(contains(refusal(), can_decode_ktx2() ? "no error" : "need libktx"));
}

}  // namespace
}  // namespace rekindle::test
