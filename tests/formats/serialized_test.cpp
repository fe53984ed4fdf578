#include <zlib.h>

#include "formats/packing.h"

namespace rekindle::test {
namespace {

const std::string plain =
    pack<uint64_t>({3, 1}) + pack<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + pack<uint32_t>({0, 1, 2});
const std::string full =
    pack<uint64_t>({3, 1}) + pack<double>({0, 0, 1e9 + 0.5, 1, 0, 0, 0, 1, 0}) +
    pack<double>({1, 0, 0, 1, 0, 0, 1, 0, 0}) + pack<double>({0, 0.25, 1, 0, 0, 1}) +
    pack<double>({1, 0.5, 0, 0, 0, 0, 0, 0, 0}) + pack<uint32_t>({2, 1, 0});

/// A file of two meshes: one in floats, and `full`, which has doubles and every attribute.
std::string serialized(uint16_t version, const std::string& first = plain) {
    const auto stream = [&](uint32_t flags, const std::string& mesh) {
        const std::string data = pack({flags}) + std::string("name", version == 4 ? 5 : 0) + mesh;
        uLongf size = compressBound(data.size());
        std::string packed(size, '\0');
        compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                 reinterpret_cast<const Bytef*>(data.data()), data.size());
        return pack<uint16_t>({0x041C, version}) + packed.substr(0, size);
    };
    const std::string start = stream(0x1000, first);
    return start + stream(0x200B, full) +
           (version == 4 ? pack<uint64_t>({0, start.size()})
                         : pack<uint32_t>({0, uint32_t(start.size())})) +
           pack<uint32_t>({2});
}

class Serialized : public ImportTest {
protected:
    SceneDescription load(const std::string& bytes, int index = 0) const {
        write("a.serialized", bytes);
        return load_xml(
            "<shape type='serialized'><string name='filename' value='a.serialized'/>"
            "<integer name='shapeIndex' value='" +
                std::to_string(index) + "'/></shape>",
            "0.6.0");
    }
    std::string refusal(const std::string& bytes, int index = 0) const {
        return error_of([&] { load(bytes, index); });
    }
};

TEST_F(Serialized, ReadsEachShapeOfBothVersions) {
    for (const uint16_t version : {3, 4}) {
        const Mesh first = mesh_of(load(serialized(version)));
        EXPECT_TRUE(near(area_vector(first, 0), {0, 0, 0.5}));
        EXPECT_TRUE(near_rgb(first.normals.at(0), {0, 0, 1}));

        const Mesh second = mesh_of(load(serialized(version), 1));
        EXPECT_EQ(second.positions.at(0).z, 1e9 + 0.5);
        EXPECT_TRUE(near_rgb(second.normals.at(2), {1, 0, 0}));
        EXPECT_EQ(second.uvs.at(0).y, 0.25);
        EXPECT_TRUE(near_rgb(second.colours.at(0), {1, 0.5, 0}));
        EXPECT_EQ(second.triangles, (Triangles{{2, 1, 0}}));
    }
}

TEST_F(Serialized, BadFilesNameTheShapeAndTheCause) {
    const auto changed = [&](const std::string& from, const std::string& to) {
        return refusal(serialized(4, replaced(plain, from, to)));
    };
    const std::string counts = pack<uint64_t>({3, 1});
    EXPECT_TRUE(contains(refusal(serialized(4), 2), "shape_index is 2, but its shapes are 0 to 1"));
    EXPECT_TRUE(contains(refusal(serialized(5)), "a.serialized: its version is 5"));
    EXPECT_TRUE(contains(refusal(serialized(4).substr(0, 30)), "shape 0: the file ends within it"));
    EXPECT_TRUE(contains(refusal(serialized(4).substr(0, 90), 1), "table of shapes"));
    EXPECT_TRUE(contains(changed(counts, pack<uint64_t>({3, 2})), "the data end before"));
    EXPECT_TRUE(contains(changed(counts, pack<uint64_t>({3, 1 << 28})), "too short for"));
    EXPECT_TRUE(contains(changed(counts, pack<uint64_t>({~0ULL, 1})), "which is the limit"));
    EXPECT_TRUE(contains(changed(pack({1.0F}), pack({infinity})), "vertex 1 is not finite"));
    EXPECT_TRUE(contains(changed(pack<uint32_t>({1, 2}), pack<uint32_t>({1, 3})), "the index 3"));
    expect_damage_is_survived(serialized(3), [&](const std::string& b) { return load(b, 1); });
}

}  // namespace
}  // namespace rekindle::test
