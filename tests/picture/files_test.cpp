#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStringAttribute.h>
#include <stb_image.h>

#include "film/open_image_denoise.h"
#include "rekindle/version.h"
#include "support/paths.h"
#include "support/program.h"

namespace rekindle::test {
namespace {

class PictureFiles : public ProgramTest {
protected:
    Outcome render(const std::string& options, const std::string& scene = "cornell") const {
        return run("render " + scene + " --size 17x17 --spp 8 --threads 1 " + options);
    }

    static std::string card() { return '"' + source_path("tests/picture/card.xml").string() + '"'; }

    std::string channels(const std::string& name) const {
        const Imf::InputFile file(path(name).c_str());
        const Imf::ChannelList& list = file.header().channels();
        std::string names;
        for (auto one = list.begin(); one != list.end(); ++one)
            names.append(one.name()).append(" ");
        return names;
    }

    std::string attribute(const std::string& name, const std::string& key) const {
        const Imf::InputFile file(path(name).c_str());
        return file.header().typedAttribute<Imf::StringAttribute>("rekindle:" + key).value();
    }

    float centre(const std::string& name, const char* channel) const {
        Imf::InputFile file(path(name).c_str());
        std::vector<float> values(17 * 17);
        Imf::FrameBuffer frame;
        frame.insert(channel,
                     Imf::Slice::Make(Imf::FLOAT, values.data(), file.header().dataWindow()));
        file.setFrameBuffer(frame);
        file.readPixels(0, 16);
        return values[values.size() / 2];
    }

    /// The channels of one pixel.
    std::vector<int> codes(const std::string& name, int x, int y) const {
        int width = 0;
        int height = 0;
        int count = 0;
        uint8_t* data = stbi_load(path(name).c_str(), &width, &height, &count, 0);
        const uint8_t* first = data + (y * width + x) * count;
        std::vector<int> pixel(first, first + count);
        stbi_image_free(data);
        return pixel;
    }
};

TEST_F(PictureFiles, AnExrHoldsTheLayersAndSaysWhatItShows) {
    const Outcome outcome = render("--seed 4000000000 --aov all --transparent -o a.exr", card());
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(file_count(), 1);
    EXPECT_EQ(channels("a.exr"),
              "A B G R albedo.B albedo.G albedo.R depth.Z length.Y normal.X normal.Y normal.Z "
              "samples.Y variance.Y ");
    EXPECT_EQ(centre("a.exr", "A"), 1);
    EXPECT_EQ(centre("a.exr", "albedo.B"), 0.75);
    EXPECT_EQ(centre("a.exr", "samples.Y"), 8);
    EXPECT_NEAR(centre("a.exr", "normal.Y"), 0.5, 1e-5);
    EXPECT_NEAR(centre("a.exr", "depth.Z"), 4, 0.05);
    EXPECT_EQ(attribute("a.exr", "scene"), "card.xml");
    EXPECT_EQ(attribute("a.exr", "seed"), "4000000000");
    EXPECT_EQ(attribute("a.exr", "samples"), "8");
    EXPECT_EQ(attribute("a.exr", "version"), version());
    EXPECT_GT(std::stod(attribute("a.exr", "noise")), 0);
}

TEST_F(PictureFiles, OtherFormatsGetFilesBesideThem) {
    const std::string layers = "--aov \"Normals, sample_count\" --aov spp,path-length";
    ASSERT_EQ(render(layers + " --transparent -o a.png b.v2.pfm", card()).code, 0);
    EXPECT_EQ(file_count(), 8);
    EXPECT_EQ(codes("a.normal.png", 8, 8), (std::vector{128, 191, 238}));
    EXPECT_EQ(codes("a.png", 0, 0), (std::vector{0, 0, 0, 0}));
    EXPECT_EQ(codes("a.png", 8, 8).at(3), 255);
    const float eight = 8;
    EXPECT_TRUE(read("b.v2.samples.pfm")
                    .ends_with(std::string_view(reinterpret_cast<const char*>(&eight), 4)));
}

TEST_F(PictureFiles, OnlyPngIsToneMapped) {
    render("-o a.png a.exr a.pfm");
    render("-o b.png b.exr b.pfm --tonemap filmic --exposure -1.5");
    EXPECT_NE(read("a.png"), read("b.png"));
    EXPECT_EQ(read("a.exr"), read("b.exr"));
    EXPECT_EQ(read("a.pfm"), read("b.pfm"));
    EXPECT_NE(render("-o c.exr --exposure auto").err.find("stay linear"), std::string::npos);
}

TEST_F(PictureFiles, TheBytesDependOnNeitherTheSchedulerNorTheScenesFolder) {
    std::filesystem::copy(source_path("scenes/cornell.xml"), path("cornell.xml"));
    const std::string finish = " --aov all --denoiser stencil --exposure auto --transparent";
    ASSERT_EQ(render("-o a.exr a.png" + finish).code, 0);
    ASSERT_EQ(render("-o b.exr b.png --scheduler compact" + finish, "./cornell.xml").code, 0);
    EXPECT_EQ(read("a.exr"), read("b.exr"));
    EXPECT_EQ(read("a.png"), read("b.png"));
}

TEST_F(PictureFiles, DenoisingIsAnnouncedAndKeepsTheRawImageAndItsNoise) {
    render("-o raw.exr raw.pfm");
    const Outcome outcome = render("-o a.exr a.pfm --denoise --aov noisy --json");
    const bool stencil = best_denoiser() == Denoiser::Stencil;
    EXPECT_NE(outcome.err.find(stencil ? "stencil filter" : "Open Image Denoise"),
              std::string::npos);
    EXPECT_NE(outcome.out.find(stencil ? "\"stencil\"" : "\"oidn\""), std::string::npos);
    EXPECT_NE(read("a.pfm"), read("raw.pfm"));
    EXPECT_EQ(read("a.noisy.pfm"), read("raw.pfm"));
    EXPECT_EQ(attribute("a.exr", "noise"), attribute("raw.exr", "noise"));
    EXPECT_EQ(render("-o b.png --denoiser oidn").code, stencil ? 2 : 0);
}

TEST_F(PictureFiles, BadOptionsAreRefusedBeforeAnythingIsWritten) {
    for (const auto& [options, cause] :
         {std::pair{"-o a.png --aov shadow", "albedo, normal"},
          {"-o a.png --aov alpha", "--transparent"},
          {"-o a.png --tonemap vivid", "srgb, filmic"},
          {"-o a.png --exposure bright", "auto"},
          {"-o a.png --exposure 1e9", "100"},
          {"--json --denoise", "-o"},
          {"-o a.png a.depth.png --aov depth", "a.depth.png"},
          {"-o a.png --report a.depth.png --aov depth", "a.depth.png"}}) {
        const Outcome outcome = render(options);
        EXPECT_EQ(outcome.code, 2) << options;
        EXPECT_NE(outcome.err.find(cause), std::string::npos) << outcome.err;
    }
    EXPECT_EQ(file_count(), 0);
}

TEST_F(PictureFiles, ALayerNeverReplacesATexture) {
    std::filesystem::copy(source_path("tests/scenes/parts/colours.png"), path("wood.albedo.png"));
    const std::string texture = read("wood.albedo.png");
    write("wood.mtl", "newmtl wood\nmap_Kd wood.albedo.png\n");
    write("wood.obj",
          "mtllib wood.mtl\nusemtl wood\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    EXPECT_EQ(render("-o wood.png --aov albedo", "wood.obj").code, 2);
    EXPECT_EQ(read("wood.albedo.png"), texture);
}

}  // namespace
}  // namespace rekindle::test
