#include <fstream>
#include <nlohmann/json.hpp>

#include "api/embedding.h"

namespace rekindle::test {
namespace {

using OptionTable = ProgramTest;

/// A value for each option that is not its default, as the table writes it.
const std::map<std::string, std::string> sample_texts{{"size", "21x12"},
                                                      {"crop", "1,2,3,4"},
                                                      {"seed", "4294967295"},
                                                      {"sampler", "independent"},
                                                      {"filter", "tent"},
                                                      {"max_depth", "2"},
                                                      {"roulette_depth", "1"},
                                                      {"clamp", "2.1"},
                                                      {"transparent", "true"},
                                                      {"defines", "albedo=0.25"},
                                                      {"env", "sky.pfm"},
                                                      {"env_rotation", "-30"},
                                                      {"env_strength", "0.5"},
                                                      {"normalize", "true"},
                                                      {"animation", "Walk"},
                                                      {"at", "0.25"},
                                                      {"variant", "Red"},
                                                      {"albedo_scale", "0.3"},
                                                      {"camera", "0"},
                                                      {"look_at", "0.1,0,0.25,0,1,0,0,0,1"},
                                                      {"fov", "33.3"},
                                                      {"view_width", "1e-06"},
                                                      {"aperture", "0.01"},
                                                      {"focus", "2"},
                                                      {"spp", "6"},
                                                      {"noise", "0.5"},
                                                      {"time", "90"},
                                                      {"adaptive", "true"},
                                                      {"device", "cpu"},
                                                      {"threads", "1"},
                                                      {"scheduler", "regen"},
                                                      {"pool", "64"},
                                                      {"fixed_k", "3"},
                                                      {"bias", "0.05"},
                                                      {"count_with", "tree"},
                                                      {"tonemap", "filmic"},
                                                      {"exposure", "-1.5"},
                                                      {"aov", "depth"},
                                                      {"denoise", "true"},
                                                      {"denoiser", "stencil"},
                                                      {"checkpoint", "a b.ckpt"},
                                                      {"resume", "true"},
                                                      {"checkpoint_every", "0.5"},
                                                      {"part", "2/3"},
                                                      {"views", "cameras.json"},
                                                      {"turntable", "9"},
                                                      {"cameras", "7"},
                                                      {"splits", "3,1,2"},
                                                      {"layout", "ring"},
                                                      {"distance", "2.5"},
                                                      {"spin_env", "true"},
                                                      {"shard", "2/3"},
                                                      {"format", ".exr,.png"}};

TEST_F(OptionTable, WritesWhatItReadsAndNothingElse) {
    for (const auto& [name, text] : sample_texts) {
        RenderRequest request;
        set_option(request, name, text);
        for (const OptionInfo* other : option_table()) {
            EXPECT_EQ(option_texts(request, other->name),
                      std::vector(other->name == name ? 1 : 0, text))
                << name << " set " << other->name;
        }
    }
}

TEST_F(OptionTable, EachRowIsAFlagOfRenderOrDataset) {
    const std::string help = run("render --help").out + run("dataset --help").out;
    for (const OptionInfo* option : option_table()) {
        std::string flag = option->name == "defines" ? "-D " : "--" + option->name + " ";
        std::ranges::replace(flag, '_', '-');
        EXPECT_NE(help.find("  " + flag), std::string::npos) << flag;
    }
    EXPECT_EQ(help.find('`'), std::string::npos) << "a keyword was not spelled as a flag";
}

TEST_F(OptionTable, SaysTrulyWhichOptionsACheckpointDependsOn) {
    const auto identity = [&](RenderRequest request) {
        request.options.checkpoint = path("image.ckpt");
        std::filesystem::remove(path("image.ckpt"));
        Renderer({"cpu", 1}).render(load_requested_scene(request), request.options);
        return nlohmann::json::parse(
            describe_checkpoint(path("image.ckpt")).report)["checkpoint"]["hash"];
    };
    RenderRequest plain{.scene = "furnace", .options = small(2)};
    plain.options.aperture_radius = 0.02;
    write_image(path("sky.pfm"), {1, 1, {{1, 1, 1}}});
    // A triangle, whose corners also serve as the three keys of its motion.
    std::ofstream(path("model.gltf"))
        << R"({"asset": {"version": "2.0"},
        "buffers": [{"byteLength": 48, "uri": "data:application/octet-stream;base64,)"
           "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAgD8AAABA"
           R"("}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "SCALAR"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}],
        "animations": [{"name": "Walk", "samplers": [{"input": 1, "output": 0}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "Red"}]}}})";
    for (const OptionInfo* option : option_table()) {
        const std::string& name = option->name;
        // These have no effect on one image of a scene with one perspective camera.
        if (option->group == OptionGroup::Views || option->group == OptionGroup::Dataset ||
            name == "camera" || name == "view_width")
            continue;
        if (!sample_texts.contains(name)) continue;
        const bool of_models = name == "animation" || name == "at" || name == "variant";
        plain.scene = of_models ? path("model.gltf").string() : "furnace";
        RenderRequest request = plain;
        set_option(request, name, name == "env" ? path("sky.pfm").string() : sample_texts.at(name));
        EXPECT_EQ(identity(request) != identity(plain), option->in_identity) << name;
    }
}

TEST_F(OptionTable, HoldsValuesFromCodeToTheSameLimits) {
    const Scene scene = ball_scene(0.5F);
    const auto refusal = [&](void (*change)(Options&)) {
        Options options = small();
        change(options);
        return message_of<OptionError>([&] { Renderer({"cpu", 1}).render(scene, options); });
    };
    EXPECT_EQ(refusal([](Options& o) { o.spp = 0; }),
              "`spp`: '0' is not a whole number from 1 to 16777216");
    EXPECT_TRUE(refusal([](Options& o) { o.size = {-1, 4}; }).starts_with("`size`"));
    EXPECT_TRUE(refusal([](Options& o) { o.clamp = NAN; }).starts_with("`clamp`"));
    EXPECT_TRUE(refusal([](Options& o) { o.part = {0, 0}; }).starts_with("`part`"));
    EXPECT_TRUE(refusal([](Options& o) { o.pool = 0; }).starts_with("`pool`"));
    EXPECT_TRUE(refusal([](Options& o) { o.scheduler = "fast"; }).starts_with("`scheduler`"));
    EXPECT_TRUE(refusal([](Options& o) { o.look_at = LookAt{}; }).starts_with("`look_at`"));
    EXPECT_TRUE(refusal([](Options& o) { o.exposure = 1e9F; }).starts_with("`exposure`"));
    EXPECT_TRUE(refusal([](Options& o) { o.resume = true; }).starts_with("`resume`"));
    RenderRequest request;
    EXPECT_THROW(set_option(request, "samples", "4"), OptionError);
}

}  // namespace
}  // namespace rekindle::test
