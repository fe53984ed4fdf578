#include "formats/packing.h"

namespace rekindle::test {
namespace {

const std::string square =
    "ply\nformat ascii 1.0\ncomment a unit square\nelement vertex 4\nproperty float x\n"
    "property float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\n"
    "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n";

/// Three vertices with these further properties and values, and one face likewise.
std::string triangle(const std::string& properties, const std::string& values,
                     const std::string& face_properties = "", const std::string& face_values = "") {
    return "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
           "property float z\n" +
           properties + "element face 1\nproperty list uchar int vertex_index\n" + face_properties +
           "end_header\n0 0 0 " + values + "\n1 0 0 " + values + "\n0 1 0 " + values +
           "\n3 0 1 2 " + face_values;
}

/// A triangle whose numbers are all of one type. The first one's first byte is a line feed.
template <typename Number>
std::string binary(const std::string& type, std::endian order = std::endian::little) {
    return std::string("ply\nformat binary_") + (order == std::endian::big ? "big" : "little") +
           "_endian 1.0\nelement vertex 3\nproperty " + type + " x\nproperty " + type +
           " y\nproperty " + type + " z\nelement face 1\nproperty list " + type + " " + type +
           " vertex_indices\nend_header\n" +
           pack<Number>(
               {10, 0, 0, 0, Number(std::is_signed_v<Number> ? -7 : 200), 0, 0, 0, 1, 3, 2, 1, 0},
               order);
}

class Ply : public ImportTest {
protected:
    SceneDescription load(const std::string& bytes) const {
        return load_scene(write("model.ply", bytes));
    }
    std::string refusal(const std::string& bytes) const {
        return error_of([&] { load(bytes); });
    }

    template <typename Number>
    void expect_type(const std::string& type) const {
        for (const std::endian order : {std::endian::little, std::endian::big}) {
            const Mesh mesh = mesh_of(load(binary<Number>(type, order)));
            const double y = std::is_signed_v<Number> ? -7 : 200;
            EXPECT_TRUE(mesh.positions == (std::vector<Vec3d>{{10, 0, 0}, {0, y, 0}, {0, 0, 1}}))
                << type;
            EXPECT_EQ(mesh.triangles, (Triangles{{2, 1, 0}})) << type;
        }
    }
};

TEST_F(Ply, ATextQuadIsTwoTrianglesWithACameraAndASky) {
    const SceneDescription scene = load(square);
    EXPECT_EQ(mesh_of(scene).triangles, (Triangles{{0, 1, 2}, {0, 2, 3}}));
    EXPECT_TRUE(scene.sky && scene.cameras.size() == 1 && scene.warnings.empty());
}

TEST_F(Ply, ReadsEveryTypeInBothByteOrders) {
    expect_type<int8_t>("char");
    expect_type<uint8_t>("uint8");
    expect_type<int16_t>("short");
    expect_type<uint16_t>("ushort");
    expect_type<int32_t>("int32");
    expect_type<uint32_t>("uint");
    expect_type<int64_t>("int64");
    expect_type<float>("float");
    expect_type<double>("float64");
    // As half floats, the integers 10 and 200 are that many times 2⁻²⁴.
    const std::string halves = replaced(binary<uint16_t>("ushort"), "ushort x", "half x");
    EXPECT_EQ(mesh_of(load(halves)).positions[0].x, 10 * 0x1p-24);
    const std::string negative =
        replaced(halves, pack<uint16_t>({10, 0}), pack<uint16_t>({0xC100, 0}));
    EXPECT_EQ(mesh_of(load(negative)).positions[0].x, -2.5);
}

TEST_F(Ply, FilesAsTheyAreSavedGiveTheCleanMesh) {
    const auto with = [](const std::string& text, char from, const std::string& to) {
        std::string result;
        for (const char c : text) result += c == from ? to : std::string(1, c);
        return result;
    };
    const Mesh clean = mesh_of(load(square));
    for (const std::string& text :
         {"\xEF\xBB\xBF" + square, with(square, '\n', "\r\n"), with(square, '\n', "\r"),
          with(square, '\n', " \n\n"), with(square, ' ', "\t "),
          square.substr(0, square.size() - 1), replaced(square, "1 1 0", "+1.0 1e0 -0")}) {
        const SceneDescription scene = load_scene(write("mod\xC3\xA8le 1.PLY", text));
        EXPECT_TRUE(mesh_of(scene).positions == clean.positions) << text;
        EXPECT_EQ(mesh_of(scene).triangles, clean.triangles) << text;
        EXPECT_TRUE(scene.warnings.empty()) << text;
    }
    const std::string bytes = binary<uint8_t>("uchar");
    const size_t body = bytes.size() - 13;
    for (const std::string ending : {"\r\n", "\r"}) {
        const auto scene = load(with(bytes.substr(0, body), '\n', ending) + bytes.substr(body));
        EXPECT_EQ(mesh_of(scene).positions[0].x, 10);
    }
}

TEST_F(Ply, ConcaveFacesMayComeBeforeTheirVertices) {
    const Mesh mesh = mesh_of(
        load("ply\nformat ascii 1.0\nelement face 1\nproperty list uchar int vertex_indices\n"
             "element vertex 4\nproperty float x\nproperty float y\nproperty float z\nend_header\n"
             "4 0 1 2 3\n0 0 0\n2 1 0\n4 0 0\n2 3 0\n"));
    EXPECT_GT(area_vector(mesh, 0).z, 0);
    EXPECT_GT(area_vector(mesh, 1).z, 0);
    EXPECT_EQ(area_vector(mesh, 0).z + area_vector(mesh, 1).z, 4);
}

TEST_F(Ply, StripsKeepTheirWinding) {
    const Mesh mesh = mesh_of(
        load(replaced(replaced(square, "face", "tristrips"), "4 0 1 2 3", "8 0 1 3 2 -1 0 1 2")));
    EXPECT_EQ(mesh.triangles, (Triangles{{0, 1, 3}, {3, 1, 2}, {0, 1, 2}}));
}

TEST_F(Ply, IntegerColoursAreSrgbAndRealOnesLinear) {
    const auto colour = [&](const std::string& type, const std::string& values) {
        const std::string p = "property " + type;
        const auto scene = load(triangle(p + " red\n" + p + " green\n" + p + " blue\n", values));
        EXPECT_TRUE(std::holds_alternative<VertexColourTexture>(scene.textures.at(0)));
        return mesh_of(scene).colours.at(2);
    };
    EXPECT_TRUE(near_rgb(colour("uchar", "255 128 0"), {1, 0.2158605, 0}));
    EXPECT_TRUE(near_rgb(colour("ushort", "65535 32896 0"), {1, 0.2158605, 0}));
    EXPECT_TRUE(near_rgb(colour("float", "1 0.5 0"), {1, 0.5, 0}));
    EXPECT_TRUE(near_rgb(colour("float", "255 128 0"), {1, 0.2158605, 0}));
}

TEST_F(Ply, FacesThatDisagreeGetVerticesOfTheirOwn) {
    std::string text = triangle("", "",
                                "property list uchar float texcoord\nproperty uchar red\n"
                                "property uchar green\nproperty uchar blue\n",
                                "6 0 0 1 0 0 1 255 0 0\n3 2 1 0 6 0 1 1 0 1 1 0 0 255");
    const Mesh mesh = mesh_of(load(replaced(text, "face 1", "face 2")));
    EXPECT_TRUE(near_rgb(mesh.colours.at(mesh.triangles[0][0]), {1, 0, 0}));
    EXPECT_TRUE(near_rgb(mesh.colours.at(mesh.triangles[1][2]), {0, 0, 1}));
    EXPECT_EQ(mesh.uvs.at(mesh.triangles[0][0]).x, 0);
    EXPECT_EQ(mesh.uvs.at(mesh.triangles[1][2]).x, 1);
    EXPECT_TRUE(near(area_vector(mesh, 1), {0, 0, -0.5}));
}

TEST_F(Ply, ACommentNamesTheTexture) {
    const std::string text = triangle(
        "property float s\nproperty float t\ncomment TextureFile Maps\\oak floor.png\n", "0 0.25");
    EXPECT_TRUE(contains(load(text).warnings.at(0), "oak floor.png\" was not found (looked in /"));
    write_png("maps/oak floor.png", {1, 2, 3});
    const SceneDescription scene = load(text);
    EXPECT_TRUE(scene.warnings.empty() &&
                material_as<DiffuseMaterial>(scene, 0).reflectance.texture);
    EXPECT_EQ(mesh_of(scene).uvs.at(0).y, 0.75);
}

TEST_F(Ply, WhatIsNotUsedIsPassedOver) {
    const SceneDescription scene = load(
        triangle("property float quality\nproperty list uchar int seen_by\n", "nan 2 7 7",
                 "element edge 1\nproperty int a\nelement nothing 18446744073709551615\n", "\n5"));
    EXPECT_EQ(mesh_of(scene).triangles.size(), 1);
    ASSERT_EQ(scene.warnings.size(), 1);
    EXPECT_TRUE(contains(scene.warnings[0], "\"edge\" was ignored"));
    EXPECT_TRUE(contains(load(square + "3 0 1 2\n").warnings.at(0), "what follows"));
}

TEST_F(Ply, IsAMitsubaShape) {
    write("a.ply", triangle("property float u\nproperty float v\nproperty float nx\n"
                            "property float ny\nproperty float nz\n",
                            "0 0.25 0 3 4"));
    const std::string shape = "<shape type='ply'><string name='filename' value='a.ply'/>";
    const SceneDescription scene = load_xml(
        shape + "<transform name='to_world'><translate z='2'/></transform></shape>" + shape +
        "<boolean name='face_normals' value='true'/>"
        "<boolean name='flip_tex_coords' value='true'/></shape>");
    EXPECT_TRUE(near(mesh_of(scene, 0).positions.at(1), {1, 0, 2}));
    EXPECT_TRUE(near_rgb(mesh_of(scene, 0).normals.at(1), {0, 0.6, 0.8}));
    EXPECT_EQ(mesh_of(scene, 0).uvs.at(0).y, 0.25);
    EXPECT_EQ(mesh_of(scene, 1).uvs.at(0).y, 0.75);
    EXPECT_TRUE(mesh_of(scene, 1).normals.empty());
}

TEST_F(Ply, BadFilesNameThePlaceAndTheCause) {
    const std::vector<std::array<std::string, 3>> cases{
        {"1 2 3", "1 2 4", "model.ply:15: face 0: the index 4 is not one of the 4 vertices"},
        {"1 2 3", "1 2 -1", "the index -1"},
        {"1 2 3", "1 2 2.5", "the index 2.5"},
        {"4 0 1", "200 0 1", "longer than the rest of the file"},
        {"4 0 1", "3 0 1", ":15: face 0: the numbers on this line do not match"},
        {"1 1 0", "1 nan 0", "vertex 2: a number is not finite"},
        {"1 1 0", "1 1,5 0", "\"1,5\" is not a finite number"},
        {"1 1 0", "1 1e300 0", "too large"},
        {"vertex 4", "vertex 4000000000000", ":4: the file is too short for 4000000000000"},
        {"vertex 4", "vertex -4", ":4: \"-4\" is not a count"},
        {"float z", "float w", ":4: vertices need x, y and z"},
        {"float z", "quad z", ":7: \"quad\" is not a type"},
        {"face 1", "face 0", "no faces"},
        {"ascii", "binary", ":2: \"binary\" is not ascii"},
        {"ply", "solid", "not a PLY file"},
        {"ply", "\xFF\xFEp", "UTF-16"},
        {"ply", "version https://git-lfs.github.com/spec/v1", "Git LFS"}};
    for (const auto& [from, to, message] : cases) {
        EXPECT_TRUE(contains(refusal(replaced(square, from, to)), message));
    }
    const std::string infinite =
        replaced(binary<float>("float"), pack<float>({-7}), pack<float>({infinity}));
    EXPECT_TRUE(contains(refusal(infinite), "vertex 1: a number is not finite"));
}

TEST_F(Ply, TruncationIsRefusedAndDamageSurvived) {
    for (const std::string& good : {square.substr(0, square.size() - 1), binary<float>("float")}) {
        for (size_t size = 0; size < good.size(); ++size) {
            EXPECT_TRUE(contains(refusal(good.substr(0, size)), "model.ply")) << size;
        }
        expect_damage_is_survived(good, [&](const std::string& bytes) { return load(bytes); });
    }
}

}  // namespace
}  // namespace rekindle::test
