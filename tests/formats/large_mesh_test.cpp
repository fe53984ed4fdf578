// Threads read a large OBJ or PLY file in pieces, and nothing may show where those meet.
#include <fmt/format.h>

#include <random>

#include "formats/packing.h"
#include "import/obj/obj_file.h"

namespace rekindle::test {
namespace {

using LargeMesh = ImportTest;

/// Each triangle has its own vertices, and takes five lines in one of several spellings.
std::string separate_triangles(int count) {
    std::mt19937 random(1);
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += fmt::format("v {0} 0 0\nv {0} \\\r\n 1 0\nv {0} 0 1 0 1 0\n", i);
        text += random() % 2 == 0 ? "f -3 -2 -1\n"
                                  : fmt::format("f {} {} {}\n", 3 * i + 1, 3 * i + 2, 3 * i + 3);
    }
    return text;
}

TEST_F(LargeMesh, AnObjKeepsItsOrderItsMaterialsAndItsContinuedLines) {
    constexpr int count = 30'000;
    const std::string text = "usemtl red\n" + separate_triangles(count) + "usemtl blue\nf 1 2 3";
    ASSERT_GT(text.size(), 6 * obj_stretch_bytes);
    const ObjFile obj = read_obj_file(write("long.txt", text));
    ASSERT_EQ(obj.triangles.size(), count + 1);
    for (int i = 0; i < count; ++i) {
        const auto& [a, b, c] = obj.triangles[i].corners;
        ASSERT_EQ(obj.positions.at(a.position), (Vec3d{double(i), 0, 0}));
        ASSERT_EQ(obj.positions.at(b.position), (Vec3d{double(i), 1, 0}));
        ASSERT_EQ(obj.colours.at(c.position), (Rgb{0, 1, 0}));
        ASSERT_EQ(obj.materials.at(obj.triangles[i].material).name, "red");
    }
    EXPECT_EQ(obj.materials.at(obj.triangles.back().material).line, 5 * count + 2);
}

TEST_F(LargeMesh, AnObjNamesTheLineOfItsFirstFault) {
    const std::string part = separate_triangles(10'000);
    for (const std::string fault : {"v 1 x 2\n", "f 0 1 2\n"}) {
        const auto file = write("long.txt", part + fault + part + "v 1\n" + part);
        EXPECT_TRUE(contains(error_of([&] { read_obj_file(file); }), "long.txt:50001: "));
    }
}

constexpr int ply_items = 70'000;

/// Face i starts at vertex i. It is a triangle, but for the one that is given in full.
std::string binary_strip(int odd_face, std::initializer_list<int32_t> its_list) {
    std::string bytes = fmt::format(
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty int x\nproperty int y\n"
        "property int z\nelement face {}\nproperty list int int vertex_indices\nend_header\n",
        ply_items + 3, ply_items);
    for (int32_t i = 0; i < ply_items + 3; ++i) bytes += pack<int32_t>({i, i % 2, 0});
    for (int32_t i = 0; i < ply_items; ++i)
        bytes += i == odd_face ? pack<int32_t>(its_list) : pack<int32_t>({3, i, i + 1, i + 2});
    return bytes;
}

TEST_F(LargeMesh, APlyMayHaveAQuadAnywhere) {
    for (const int32_t quad : {0, 16'384, 40'000, ply_items - 1}) {
        const std::string bytes = binary_strip(quad, {4, quad, quad + 1, quad + 3, quad + 2});
        const Mesh mesh = mesh_of(load_scene(write("long.ply", bytes)));
        ASSERT_EQ(mesh.triangles.size(), ply_items + 1);
        for (uint32_t i = 0; i < ply_items; ++i) {
            ASSERT_EQ(mesh.positions.at(i).x, i);
            if (int32_t(i) == quad) continue;
            ASSERT_EQ(mesh.triangles[i + uint32_t(int32_t(i) > quad)],
                      (std::array{i, i + 1, i + 2}));
        }
    }
}

TEST_F(LargeMesh, APlyNamesTheFaceThatIsWrong) {
    const auto file = write("long.ply", binary_strip(40'000, {3, 0, 1, -1}));
    EXPECT_TRUE(contains(error_of([&] { load_scene(file); }), "face 40000,"));
}

}  // namespace
}  // namespace rekindle::test
