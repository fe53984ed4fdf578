// However a scene was saved, it gives the image of the clean file.
#include <algorithm>
#include <clocale>
#include <cmath>

#include "files/files_test.h"
#include "import/bitmap_file.h"
#include "import/import.h"

namespace rekindle::test {
namespace {

using namespace std::string_literals;

const std::string bom = "\xEF\xBB\xBF";

/// A textured floor under a lamp.
const std::string obj =
    "mtllib room.mtl\n"
    "v -1.25 0 1\nv 1.25 0 1\nv 1.25 0 -1\nv -1.25 0 -1\nv -1 1 0\nv 0 1 -1\nv 1 1 0\n"
    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "usemtl floor\nf 1/1 2/2 3/3 4/4\n"
    "usemtl lamp\nf 5 6 7\n";
const std::string mtl =
    "newmtl floor\nKd 0.75 0.5 0.25\nmap_Kd -s 2 2 1 maps/oak.png\nnewmtl lamp\nKe 4 4 4\n";
const std::string oak = png(2, 1, 8, 2, "\0\x40\x40\x40\xC0\xC0\xC0"s);
const std::string xml = R"(<scene version="3.0.0">
<shape type="obj"><string name="filename" value="room.obj"/>
  <transform name="to_world"><scale value="1.25"/></transform>
  <bsdf type="diffuse"><texture name="reflectance" type="bitmap">
    <string name="filename" value="maps/oak.png"/></texture></bsdf></shape>
<emitter type="constant"/>
</scene>
)";

class Saved : public FilesTest {
protected:
    /// Renders the clean files with some replaced or added, in a folder of their own.
    Image render(Files files, const std::string& scene = "room.obj",
                 const std::string& options = "--look-at 0,0.75,3,0,0,0") {
        files.insert({{"room.obj", obj}, {"room.mtl", mtl}, {"maps/oak.png", oak}, {"a.xml", xml}});
        std::filesystem::remove_all(path("in"));
        for (const auto& [name, contents] : files) write_all({{"in/" + name, contents}});
        const Outcome outcome =
            run("render \"in/" + scene + "\" --size 16x12 --spp 8 --threads 1 -o a.pfm " + options);
        EXPECT_EQ(outcome.code, 0) << outcome.err;
        messages = outcome.err;
        report = outcome.out;
        return read_image(path("a.pfm"));
    }

    /// The summed difference over the summed reference.
    static double distance(const Image& image, const Image& reference, double gain = 1) {
        double difference = 0;
        double total = 0;
        for (size_t i = 0; i < reference.pixels.size(); ++i) {
            difference += sum(abs(image.pixels.at(i) * float(gain) - reference.pixels[i]));
            total += sum(reference.pixels[i]);
        }
        return difference / total;
    }

    void expect_clean(const std::vector<Files>& variants, const std::string& scene = "room.obj") {
        const Image clean = render({}, scene);
        for (const Files& files : variants) {
            const std::string before = messages;
            SCOPED_TRACE(files.begin()->second);
            EXPECT_EQ(distance(render(files, scene), clean), 0);
            EXPECT_EQ(std::ranges::count(messages, '\n'), std::ranges::count(before, '\n'))
                << messages;
        }
    }

    std::string messages, report;
};

TEST_F(Saved, MarksLineEndsAndBlanks) {
    const auto all = [](const auto& change) {
        return Files{{"room.obj", change(obj)}, {"room.mtl", change(mtl)}, {"a.xml", change(xml)}};
    };
    using Text = const std::string&;
    const std::vector<Files> variants{
        all([](Text text) { return bom + text; }),
        all([](Text text) { return bom + replaced(text, "\n", "\r\n"); }),
        all([](Text text) { return replaced(text, "\n", "\r"); }),
        all([](Text text) { return replaced(text, "\n", "\r\r\n"); }),
        all([](Text text) { return replaced(text, "\n", "\r") + "\n"; }),
        all([](Text text) { return replaced(replaced(text, " ", "\t"), "\n", " \n\t"); }),
        all([](Text text) { return text.substr(0, text.size() - 1); }),
        {{"room.obj", replaced(obj, " ", " \\\n")}, {"room.mtl", replaced(mtl, " ", " \\\r\n")}},
        {{"room.obj", replaced(obj, "v -1 1 0", bom + "v -1 1 0")}},
    };
    expect_clean(variants);
    expect_clean(variants, "a.xml");
}

TEST_F(Saved, NamesAndPaths) {
    const auto texture = [](const std::string& reference, const std::string& name) {
        return Files{{"room.mtl", replaced(mtl, "maps/oak.png", reference)},
                     {"a.xml", replaced(xml, "maps/oak.png", reference)},
                     {name, oak}};
    };
    const std::vector<Files> variants{
        texture("oak floor.png", "oak floor.png"),
        texture("MAPS\\Pine.PNG", "maps/pine.png"),
        texture("..\\in\\maps\\pine.png", "maps/pine.png"),
        texture("C:\\Users\\Zo\u00EB\\maps\\pine.png", "maps/pine.png"),
        texture("/home/gone/pine.png", "pine.png"),
        texture("ch\u00EAne.png", "ch\u00EAne.png"),
        texture("CH\u00CANE.png", "ch\u00EAne.png"),
        texture("ch\u00EAne.png", "che\u0302ne.png"),
    };
    expect_clean(variants);
    expect_clean(variants, "a.xml");

    const Image clean = render({});
    EXPECT_EQ(distance(render({{"caf\u00E9 noir.OBJ", obj}}, "caf\u00E9 noir.OBJ"), clean), 0);
    expect_clean({{{"room.obj", replaced(obj, "room.mtl", "red chairs.mtl")},
                   {"red chairs.mtl", mtl},
                   {"chairs.mtl", "newmtl floor"}},
                  {{"room.obj", replaced(obj, "room.mtl", "other.mtl ROOM.MTL")},
                   {"other.mtl", "newmtl other"}}});
}

TEST_F(Saved, WhatIsMissingIsAWarningThatSaysWhereWeLooked) {
    render({{"room.mtl", replaced(mtl, "oak", "ch\xEAne")}});
    EXPECT_NE(messages.find("room.mtl:3: the texture"), std::string::npos) << messages;
    EXPECT_NE(messages.find("/in/; the name is not UTF-8"), std::string::npos) << messages;
    render({{"room.obj", replaced(obj, "room.mtl", "gone.mtl")}});
    EXPECT_NE(messages.find("\"gone.mtl\" was not found (looked in /"), std::string::npos);
}

TEST_F(Saved, FacesAndMaterials) {
    const size_t faces = obj.find("usemtl");
    expect_clean({
        {{"room.obj", replaced(obj, "1/1 2/2 3/3 4/4", "-7/-4 -6/-3 -5/-2 -4/-1")}},
        {{"room.obj", obj.substr(faces) + obj.substr(0, faces)}},
        {{"room.obj", obj + "f 5 5 6\nf 7 7 7\n"}},
        {{"room.obj", replaced(obj, "f 5 6 7", "vn 0 0 0\nf 5//1 6//1 7//1")}},
        {{"room.mtl", replaced(mtl, "Kd 0.75", "d 1\nTr 0\nKd 0.75")}},
        {{"room.mtl", replaced(mtl, "Kd 0.75", "Tr 1\nd 1\nKd 0.75")}},
    });
    // One more vertex moves the scene's centre, and so changes the rounding.
    EXPECT_LT(distance(render({{"room.obj", obj + "v 0 1 0\nf 5 8 7\n"}}), render({})), 1e-6);
}

TEST_F(Saved, AConcavePolygonIsItsTriangles) {
    const std::string dart = "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\n";
    const Image clean = render({{"room.obj", dart + "f 2 3 4\nf 1 2 4\n"}}, "room.obj", "");
    EXPECT_LT(distance(render({{"room.obj", dart + "f 1 2 3 4\n"}}, "room.obj", ""), clean), 1e-3);
}

TEST_F(Saved, GreyDeepAndPaletteTextures) {
    expect_clean({
        {{"maps/oak.png", png(2, 1, 8, 0, "\0\x40\xC0"s)}},
        {{"maps/oak.png", png(2, 1, 8, 4, "\0\x40\xFF\xC0\xFF"s)}},
        {{"maps/oak.png", png(2, 1, 8, 3, "\0\1\0"s, "\xC0\xC0\xC0\x40\x40\x40")}},
        {{"maps/oak.png", png(2, 1, 1, 3, "\0\x80"s, "\xC0\xC0\xC0\x40\x40\x40")}},
    });
    const Image clean = render({});
    const std::string rgb = '\0' + std::string(6, '\x40') + std::string(6, '\xC0');
    for (const std::string& deep :
         {png(2, 1, 16, 0, "\0\x40\x40\xC0\xC0"s), png(2, 1, 16, 2, rgb)}) {
        EXPECT_LT(distance(render({{"maps/oak.png", deep}}), clean), 1e-6);
    }
}

TEST_F(Saved, AMirroringTransformUndoesAMirroredMesh) {
    const auto floor = [&](const std::string& x, const std::string& minus_x, const char* scale) {
        const std::string mesh = "v " + minus_x + " 0 1\nv " + x + " 0 1\nv 0 0 -1\n" +
                                 "vt 0 0\nvt 1 0\nvt 0 1\nvn 0 1 0\nf 1/1/1 2/2/1 3/3/1\n";
        return render({{"room.obj", mesh}, {"a.xml", replaced(xml, "value=\"1.25\"", scale)}},
                      "a.xml");
    };
    const Image clean = floor("1", "-1", "x='1'");
    EXPECT_EQ(distance(floor("-1", "1", "x='-1'"), clean), 0);
}

TEST_F(Saved, UnitsPlaceAndBrightness) {
    const auto model = [&](double unit, double origin, const std::string& light) {
        std::istringstream lines(obj);
        std::ostringstream text;
        text.precision(17);
        for (std::string line; std::getline(lines, line); text << '\n') {
            std::istringstream words(line.substr(2));
            text << (line.starts_with("v ") ? "v" : line);
            for (double x = 0; line.starts_with("v ") && words >> x;)
                text << ' ' << origin + x * unit;
        }
        return render({{"room.obj", text.str()}, {"room.mtl", replaced(mtl, "4 4 4", light)}},
                      "room.obj", "--fov 30");
    };
    const Image clean = model(1, 0, "4");
    EXPECT_LT(distance(model(1e-6, 0, "4"), clean), 0.005);
    EXPECT_LT(distance(model(1e3, 0, "4"), clean), 0.005);
    EXPECT_LT(distance(model(1, 5.4e6, "4"), clean), 0.005);
    EXPECT_LT(distance(model(1, 0, "4e-9"), clean, 1e9), 1e-4);
    EXPECT_LT(distance(model(1, 0, "4e12"), clean, 1e-12), 1e-4);
}

TEST_F(Saved, AGermanLocaleKeepsItsCommasToItself) {
    const std::string make = "localedef -i de_DE -f ISO-8859-1 '" + path("de_DE").string() + "'";
    // NOLINTNEXTLINE(bugprone-command-processor)
    if (std::system(make.c_str()) != 0) GTEST_SKIP() << "the locales package is not installed";
    const std::string options = "--fov 39.5 --json";
    const Image clean = render({}, "a.xml", options);
    const SceneDescription plain = load_scene(path("in/a.xml"));

    ::setenv("LOCPATH", path("").c_str(), 1);
    ::setenv("LC_ALL", "de_DE", 1);
    const Image image = render({}, "a.xml", options);
    // A window system's library may set the locale within the program.
    const std::locale before = std::locale::global(std::locale("de_DE"));
    const std::string point = std::localeconv()->decimal_point;
    const SceneDescription german = load_scene(path("in/a.xml"));
    std::locale::global(before);
    ::unsetenv("LC_ALL");
    ::unsetenv("LOCPATH");

    ASSERT_EQ(point, ",");
    EXPECT_EQ(distance(image, clean), 0);
    EXPECT_EQ(report.at(report.find_first_not_of("0123456789", report.find("\"seconds\": ") + 11)),
              '.');
    const auto& positions = std::get<Mesh>(german.shapes.at(0).geometry).positions;
    EXPECT_EQ(positions.at(1).x, 1.25 * 1.25);
    EXPECT_EQ(positions, std::get<Mesh>(plain.shapes.at(0).geometry).positions);
}

TEST_F(Saved, AnOldFilmWithPropertiesOfItsOwnGivesOneWarningAndTheImage) {
    const auto scene = [&](const std::string& film) {
        const std::string text =
            "<scene version='0.6.0'><shape type='cube'/><emitter type='constant'/>"
            "<sensor type='perspective'><film type='ldrfilm'>" +
            film + "</film></sensor></scene>";
        return render({{"a.xml", text}}, "a.xml");
    };
    const Image clean = scene(R"(<boolean name="banner" value="false"/>
        <float name="gamma" value="-1"/><float name="exposure" value="0.0"/>
        <string name="tonemapMethod" value="gamma"/><boolean name="highQualityEdges" value="true"/>)");
    EXPECT_EQ(messages.find("warning"), std::string::npos) << messages;
    EXPECT_EQ(distance(scene(R"(<string name="tonemapMethod" value="reinhard"/>
        <boolean name="banner" value="true"/><string name="label[10, 10]" value="a"/>)"),
                       clean),
              0);
    EXPECT_NE(messages.find("\"tonemap_method\", \"banner\", \"label"), std::string::npos);
    EXPECT_EQ(messages.find("warning"), messages.rfind("warning")) << messages;
}

}  // namespace
}  // namespace rekindle::test
