// Models as their exporters write them give the picture that was meant.
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <algorithm>

#include "files/files_test.h"
#include "import/bitmap_file.h"
#include "import/import.h"
#include "import/tangents.h"

namespace rekindle::test {
namespace {

class Models : public FilesTest {
protected:
    /// Keeps what the program said in `messages`.
    Image render(const std::string& arguments) {
        const Outcome outcome =
            run("render " + arguments + " --size 24x24 --spp 16 --filter box --threads 1 -o a.pfm");
        EXPECT_EQ(outcome.code, 0) << outcome.err;
        messages = outcome.err;
        return read_image(path("a.pfm"));
    }

    /// The middle of the image of a file under a white sky, from this far along z.
    Rgb colour_of(const std::string& name, const std::string& text, int z = 4) {
        write("white.pfm", std::string("Pf 1 1 -1\n\0\0\x80\x3F", 14));
        write(name, text);
        const Image image = render(name + " --env white.pfm --fov 10 --look-at 0,0," +
                                   std::to_string(z) + ",0,0,0");
        Rgb sum{};
        for (const Rgb pixel : image.pixels) sum += pixel;
        return sum * (1 / float(image.pixels.size()));
    }

    bool said(const std::string& part) const { return messages.find(part) != std::string::npos; }

    static testing::AssertionResult is_about(Rgb actual, Rgb expected, float tolerance = 0.02F) {
        if (length(actual - expected) < tolerance) return testing::AssertionSuccess();
        return testing::AssertionFailure() << actual.x << ", " << actual.y << ", " << actual.z;
    }

    static std::string ply_square(const std::string& header, const std::string& vertex,
                                  const std::string& face = "\n",
                                  const std::string& face_header = "") {
        return "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float "
               "y\nproperty float z\n" +
               header + "element face 1\nproperty list uchar int vertex_indices\n" + face_header +
               "end_header\n-1 -1 0 " + vertex + "\n1 -1 0 " + vertex + "\n1 1 0 " + vertex +
               "\n-1 1 0 " + vertex + "\n4 0 1 2 3 " + face;
    }

    static std::string properties(std::initializer_list<std::string> names) {
        std::string text;
        for (const std::string& name : names) text += "property float " + name + "\n";
        return text;
    }

    const std::string blender = REKINDLE_SOURCE_DIR "/tests/scenes/blender/";
    const std::string square = "v -1 -1 0.3\nv 1 -1 -0.2\nv 1 1 -0.3\nv -1 1 0.2\n";
    std::string messages;
};

TEST_F(Models, BlendersObjAndGlbGiveOnePicture) {
    const Image obj = render(blender + "balls.obj --look-at 0,0,9,0,0,0");
    EXPECT_FALSE(said("warning")) << messages;
    const Image glb = render(blender + "balls.glb --look-at 0,0,9,0,0,0");
    for (int ball = 0; ball < 6; ++ball) {
        Rgb difference{};
        for (int i = 0; i < 8 * 12; ++i) {
            const int x = ball % 3 * 8 + i % 8;
            const int y = ball / 3 * 12 + i / 8;
            difference += (obj.at(x, y) - glb.at(x, y)) * (1.0F / 96);
        }
        EXPECT_TRUE(is_about(difference, {}, 0.003F)) << ball;
    }
}

TEST_F(Models, GeneratedTangentsAreBlenders) {
    const SceneDescription scene = load_scene(blender + "balls.glb");
    const Mesh& theirs =
        std::get<Mesh>(std::ranges::find(scene.shapes, "dented", &Shape::name)->geometry);
    Mesh ours = theirs;
    ours.tangents.clear();
    generate_tangents(ours, ours.uvs);
    int mirrored = 0;
    for (size_t i = 0; i < 3 * ours.triangles.size(); ++i) {
        const Tangent& own = ours.tangents.at(ours.triangles[i / 3][i % 3]);
        const Tangent& wanted = theirs.tangents.at(theirs.triangles[i / 3][i % 3]);
        EXPECT_TRUE(is_about(own.direction, wanted.direction, 0.002F)) << i;
        EXPECT_EQ(own.sign, wanted.sign) << i;
        mirrored += int(wanted.sign < 0);
    }
    EXPECT_TRUE(mirrored > 50 && mirrored < 190) << mirrored;
}

TEST_F(Models, OfTwoFacesInOnePlaceEachShowsFromItsOwnSide) {
    write("a.mtl", "newmtl red\nKd 0.8 0 0\nnewmtl blue\nKd 0 0 0.8\n");
    for (const char* back : {"f 3 2 1\nf 4 3 1\n", "f 4 3 2 1\n"}) {
        const std::string text =
            "mtllib a.mtl\n" + square + "usemtl blue\n" + back + "usemtl red\nf 1 2 3 4\n";
        EXPECT_TRUE(is_about(colour_of("a.obj", text), {0.8F, 0, 0}));
        EXPECT_TRUE(is_about(colour_of("a.obj", text, -4), {0, 0, 0.8F}));
    }
}

TEST_F(Models, ColoursAreFoundWhereverTheyAreKept) {
    const Rgb red{0.8F, 0.1F, 0.1F};
    EXPECT_TRUE(is_about(
        colour_of("a.obj", square + "#MRGB 00e75959ffe75959\n#MRGB 00E7595900e75959\nf 1 2 3 4\n"),
        red));
    EXPECT_TRUE(is_about(
        colour_of("a.ply",
                  ply_square(properties({"color_0", "color_1", "color_2"}), "0.8 0.1 0.1")),
        red));
    write("b.ply",
          ply_square(properties({"r", "g", "b", "Paint_x", "Paint_y", "Paint_z", "wear_0"}),
                     "0 0 1 0.8 0.1 0.1 0.3", "0 1 0\n", properties({"r", "g", "b"})));
    for (const auto& [name, colour] : std::map<std::string, Rgb>{{"vertex_Paint", red},
                                                                 {"vertex_color", {0, 0, 1}},
                                                                 {"face_color", {0, 1, 0}},
                                                                 {"vertex_wear", splat(0.3F)}}) {
        EXPECT_TRUE(is_about(
            colour_of(
                "a.xml",
                "<scene version='3.0.0'><shape type='ply'><string name='filename' "
                "value='b.ply'/><bsdf type='diffuse'>"
                "<texture type='mesh_attribute' name='reflectance'><string name='name' value='" +
                    name + "'/></texture></bsdf></shape></scene>"),
            colour))
            << name;
    }
}

TEST_F(Models, EachFaceOfAScanHasItsOwnTexture) {
    write("a.png", png(1, 1, 8, 2, std::string("\0\xFF\0\0", 4)));
    write("b.png", png(1, 1, 8, 2, std::string("\0\0\0\xFF", 4)));
    for (const auto& [number, colour] :
         std::map<std::string, Rgb>{{"0", {1, 0, 0}}, {"1", {0, 0, 1}}, {"-1", splat(0.5F)}}) {
        const std::string header =
            properties({"s", "t"}) + "comment TextureFile a.png\ncomment TextureFile b.png\n";
        EXPECT_TRUE(is_about(
            colour_of("a.ply", ply_square(header, "0 0", number, properties({"texnumber"}))),
            colour));
    }
}

TEST_F(Models, ValuesThatAreNotNumbersCostAWarning) {
    for (const char* flaw : {"vn nan 0 1\n", "vn -1.#IND00 0 1\n", "vn 0 0 1\nvt -nan(ind) 0\n",
                             "vn 0 0 1\nv inf 0 0\n"}) {
        EXPECT_TRUE(
            is_about(colour_of("a.obj", square + flaw + "f 1//1 2//1 3//1 4//1\n"), splat(0.5F)))
            << flaw;
        EXPECT_TRUE(said("not finite")) << flaw;
    }
    EXPECT_TRUE(is_about(colour_of("a.ply", ply_square(properties({"nx", "ny", "nz"}), "nan 0 1")),
                         splat(0.5F)));
    EXPECT_TRUE(said("not finite"));
}

TEST_F(Models, SmallFlawsOfAMitsubaSceneCostAWarning) {
    write("bad.png", "not an image");
    for (const std::string flaw :
         {"<emitter type='spot'><float name='cutoff_angle' value='9'/><float name='beam_width' "
          "value='9.00001'/></emitter>",
          "<integrator type='direct'><integer name='emitter_samples' value='0'/></integrator>",
          "<shape type='cube'><bsdf type='diffuse'><rgb name='reflectance' "
          "value='1.001,-0.001,0'/></bsdf></shape>",
          "<shape type='cube'><bsdf type='diffuse'><texture type='bitmap' name='reflectance'>"
          "<string name='filename' value='bad.png'/></texture></bsdf></shape>"}) {
        colour_of("a.xml", "<scene version='3.0.0'>" + flaw + "</scene>");
        EXPECT_TRUE(said("warning")) << flaw;
    }
    EXPECT_TRUE(
        is_about(colour_of("a.xml",
                           "<scene version='3.0.0'><shape type='rectangle'><bsdf "
                           "type='twosided'><boolean name='allow_transmission' value='true'/>"
                           "<bsdf type='mask'><bsdf type='diffuse'/></bsdf></bsdf></shape></scene>",
                           -4),
                 splat(0.75F)));
}

TEST_F(Models, ASkyInOtherPrimariesIsConverted) {
    Imf::Header header(1, 1);
    // With red and blue exchanged, the answer needs no table.
    const Imf::Chromaticities srgb;
    Imf::addChromaticities(header, {srgb.blue, srgb.green, srgb.red, srgb.white});
    const Imf::Rgba pixel(1, 0.5F, 0.25F);
    {
        Imf::RgbaOutputFile file(path("sky.exr").c_str(), header, Imf::WRITE_RGB);
        file.setFrameBuffer(&pixel, 1, 1);
        file.writePixels();
    }
    write("a.xml", "<scene version='3.0.0'/>");
    EXPECT_TRUE(is_about(render("a.xml --env sky.exr").at(0, 0), {0.25F, 0.5F, 1}, 1e-4F));
}

TEST_F(Models, ALampThatLightsNothingLeavesTheSkyOn) {
    write("a.mtl", "newmtl lamp\nKe 500\n");
    const std::string lamp =
        "mtllib a.mtl\n" + square + "f 1 2 3 4\nv 0 0 1\nv 0.1 0 1\nv 0 0.1 1\nusemtl lamp\n";
    write("a.obj", lamp + "f 5 6 7\n");
    EXPECT_GT(render("a.obj").at(8, 16).x, 0.1F);
    EXPECT_TRUE(said("so it got a sky"));
    write("a.obj", lamp + "f 7 6 5\n");
    EXPECT_EQ(render("a.obj").at(0, 0).x, 0);
}

TEST_F(Models, APictureThatIsMostlyClippedGetsAHint) {
    write("a.obj", square + "f 1 2 3 4\n");
    const auto is_hinted = [&](const std::string& options) {
        messages = run("render a.obj --size 8x8 --spp 2 --threads 1 -o a.png " + options).err;
        return said("--exposure auto");
    };
    EXPECT_TRUE(is_hinted("--env-strength 100"));
    EXPECT_FALSE(is_hinted("--env-strength 100 --exposure auto"));
    EXPECT_FALSE(is_hinted("--env-strength 3"));
}

}  // namespace
}  // namespace rekindle::test
