#include "formats/gltf_test.h"
#include "transport/uv.h"

namespace rekindle::test {
namespace {

class GltfMaterial : public GltfTest {
protected:
    void SetUp() override {
        GltfTest::SetUp();
        write_png("a.png", {10, 20, 30, 40});
        use_image(R"({"uri": "a.png"})");
    }

    /// The first material of this kind.
    template <typename Material>
    static Material first(const SceneDescription& scene) {
        for (const MaterialDescription& material : scene.materials) {
            if (const auto* found = std::get_if<Material>(&material)) return *found;
        }
        throw std::runtime_error("no such material");
    }
    static BitmapTexture texture(const SceneDescription& scene, const Parameter& parameter) {
        return std::get<BitmapTexture>(scene.textures.at(parameter.texture.value()));
    }
    static const Bitmap& bitmap(const SceneDescription& scene, const Parameter& parameter) {
        return scene.bitmaps.at(texture(scene, parameter).bitmap);
    }
    static int first_byte(const Bitmap& bitmap) {
        return std::get<std::vector<uint8_t>>(bitmap.values).at(0);
    }
};

TEST_F(GltfMaterial, RoughnessIsGreenAndMetalBlueAndNeitherIsSrgb) {
    set("/materials/0", R"({"normalTexture": {"index": 0, "scale": 2}, "pbrMetallicRoughness": {
        "baseColorFactor": [1, 0.5, 0.25, 0], "baseColorTexture": {"index": 0},
        "metallicFactor": 0.75, "roughnessFactor": 0.5, "metallicRoughnessTexture": {"index": 0}}})");
    const SceneDescription scene = load();
    const auto pbr = first<PbrMaterial>(scene);
    EXPECT_TRUE(near_rgb(pbr.base_color.factor, {1, 0.5, 0.25}));
    EXPECT_TRUE(pbr.metallic.factor.x == 0.75 && pbr.roughness.factor.x == 0.5);
    EXPECT_EQ(texture(scene, pbr.roughness).channel, TextureChannel::Green);
    EXPECT_EQ(texture(scene, pbr.metallic).channel, TextureChannel::Blue);
    EXPECT_TRUE(bitmap(scene, pbr.base_color).srgb && !bitmap(scene, pbr.metallic).srgb);
    EXPECT_EQ(&bitmap(scene, first<NormalMapMaterial>(scene).normal), &bitmap(scene, pbr.metallic));
    EXPECT_EQ(first<NormalMapMaterial>(scene).gltf_scale, 2);
    EXPECT_EQ(mesh_of(scene).uvs.at(0).y, 1);
}

TEST_F(GltfMaterial, AGlbTilesItsTextureTwice) {
    use_image(R"({"bufferView": )" + add_view(read("a.png")) + "}");
    const std::string transform =
        "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform";
    const auto map = [&](Vec2 uv) {
        const SceneDescription scene = load_glb();
        const BitmapTexture base = texture(scene, first<PbrMaterial>(scene).base_color);
        EXPECT_TRUE(base.wrap == TextureWrap::Repeat && first_byte(scene.bitmaps[0]) == 10);
        return Vec3d{(base.to_uv * uv).x, (base.to_uv * uv).y};
    };
    set(transform, R"({"scale": [2, 2]})");
    EXPECT_TRUE(near(map({1, 1}), {2, 2}));
    // The extension's own example: the image's lower left quarter, turned by 90 degrees.
    set(transform, R"({"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]})");
    EXPECT_TRUE(near(map({1, 0}), {0, 0.5}) && near(map({0, 1}), {0.5, 1}));
}

TEST_F(GltfMaterial, SamplersSetTheFilterAndEachWrap) {
    merge(R"({"textures": [{"source": 0, "sampler": 0}],
              "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}]})");
    const auto base = std::get<BitmapTexture>(load().textures.at(0));
    EXPECT_EQ(base.filter, TextureFilter::Nearest);
    EXPECT_TRUE(base.wrap == TextureWrap::Clamp && base.wrap_v == TextureWrap::Mirror);
}

TEST_F(GltfMaterial, AlphaComesFromTheAlphaChannelAlone) {
    const auto outermost = [](const SceneDescription& scene) {
        return material_as<MaskMaterial>(scene, scene.shapes.at(0).material);
    };
    EXPECT_THROW(outermost(load()), std::bad_variant_access);
    set("/materials/0/alphaMode", R"("MASK")");
    const SceneDescription masked = load();
    EXPECT_EQ(outermost(masked).cutoff, 0.5);
    EXPECT_EQ(first_byte(bitmap(masked, outermost(masked).opacity)), 40);

    write_png("a.png", {10, 20, 30});
    set("/materials/0/alphaMode", R"("BLEND")");
    set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 1, 1, 0.25]");
    const SceneDescription blended = load();
    EXPECT_TRUE(!outermost(blended).cutoff && outermost(blended).opacity.factor.x == 0.25);
    EXPECT_EQ(first_byte(bitmap(blended, outermost(blended).opacity)), 255);
}

TEST_F(GltfMaterial, OnlyADoubleSidedMaterialShowsItsBackAndGlowsFromIt) {
    set("/materials/0/emissiveFactor", "[1, 1, 1]");
    const SceneDescription single = load();
    EXPECT_NO_THROW(material_as<CulledMaterial>(single, single.shapes.at(0).material));
    EXPECT_FALSE(single.shapes[0].emits_both_sides);
    set("/materials/0/doubleSided", "true");
    const SceneDescription both = load();
    EXPECT_NO_THROW(material_as<PbrMaterial>(both, both.shapes.at(0).material));
    EXPECT_TRUE(both.shapes[0].emits_both_sides);
}

TEST_F(GltfMaterial, AlphaDimsEmissionAndOnlySolidGlassWarnsOfItsShadow) {
    set("/materials/0/alphaMode", R"("BLEND")");
    set("/materials/0/emissiveFactor", "[1, 1, 1]");
    EXPECT_TRUE(contains(load().warnings.at(0), "its holes glow too"));

    set("/materials/0/pbrMetallicRoughness", R"({"baseColorFactor": [1, 1, 1, 0.25]})");
    const SceneDescription dimmed = load();
    EXPECT_EQ(dimmed.shapes.at(0).radiance.value_or(Parameter{}).factor, splat(0.25F));
    EXPECT_TRUE(dimmed.warnings.empty());

    set("/extensions/KHR_lights_punctual/lights", R"([{"type": "directional"}])");
    set("/nodes/0/extensions/KHR_lights_punctual/light", "0");
    set("/materials/0/extensions/KHR_materials_transmission/transmissionFactor", "1");
    EXPECT_TRUE(load().warnings.empty());
    set("/materials/0/extensions/KHR_materials_volume/thicknessFactor", "1");
    EXPECT_TRUE(contains(load().warnings.at(0), "blocks point, spot and directional lights"));
}

TEST_F(GltfMaterial, TrianglesThatLieBackToBackLeaveNoHole) {
    set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "indices": )" +
                                      add_accessor(pack<uint8_t>({1, 0, 2}), "SCALAR", 3, 5121) +
                                      "}");
    const SceneDescription scene = load();
    const auto height = [&](size_t shape) {
        const Mesh& mesh = mesh_of(scene, shape);
        return mesh.positions.at(mesh.triangles.at(0)[0]).z;
    };
    EXPECT_EQ(height(0), 0);
    EXPECT_LT(height(1), 0);  // it faces that way
    EXPECT_GT(height(1), -1e-3);
    EXPECT_TRUE(scene.warnings.empty());
}

TEST_F(GltfMaterial, TransmissionIsThinWalledWithoutAVolume) {
    set("/materials/0/extensions", R"({"KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": {"index": 0}}})");
    const SceneDescription scene = load();
    const auto pane = first<PbrMaterial>(scene);
    EXPECT_TRUE(!pane.volume && pane.ior == 1.25 && pane.transmission.factor.x == 1);
    EXPECT_EQ(texture(scene, pane.transmission).channel, TextureChannel::Red);
    set("/materials/0/extensions/KHR_materials_volume", R"({"thicknessFactor": 0.1,
        "attenuationColor": [1, 0.5, 0], "attenuationDistance": 3.4028235e38})");
    const SceneDescription solid = load();
    const PbrVolume volume = first<PbrMaterial>(solid).volume.value_or(PbrVolume{});
    EXPECT_TRUE(volume.attenuation_color.y == 0.5F && volume.attenuation_distance > 1e29F);
}

TEST_F(GltfMaterial, EachExtensionReadsItsOwnChannel) {
    set("/materials/0/extensions", R"({"KHR_materials_ior": {"ior": 1000},
        "KHR_materials_specular": {"specularTexture": {"index": 0},
            "specularColorFactor": [2, 1, 1], "specularColorTexture": {"index": 0}},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatTexture": {"index": 0},
            "clearcoatRoughnessFactor": 1, "clearcoatRoughnessTexture": {"index": 0},
            "clearcoatNormalTexture": {"index": 0, "scale": 3}},
        "KHR_materials_sheen": {"sheenColorFactor": [1, 1, 0], "sheenColorTexture": {"index": 0},
            "sheenRoughnessFactor": 0.5, "sheenRoughnessTexture": {"index": 0}},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": -1,
            "anisotropyTexture": {"index": 0}},
        "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceTexture": {"index": 0},
            "iridescenceThicknessMaximum": 900, "iridescenceThicknessTexture": {"index": 0}},
        "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 1,
            "diffuseTransmissionTexture": {"index": 0},
            "diffuseTransmissionColorTexture": {"index": 0}}})");
    const SceneDescription scene = load();
    const auto pbr = first<PbrMaterial>(scene);
    EXPECT_TRUE(scene.warnings.empty());
    for (const Parameter& alpha : {pbr.specular, pbr.sheen.roughness, pbr.diffuse_transmission}) {
        EXPECT_EQ(first_byte(bitmap(scene, alpha)), 40);
    }
    for (const Parameter& colour :
         {pbr.specular_color, pbr.sheen.color, pbr.diffuse_transmission_color}) {
        EXPECT_TRUE(bitmap(scene, colour).srgb);
    }
    for (const Parameter& red : {pbr.clearcoat.amount, pbr.iridescence.amount}) {
        EXPECT_EQ(texture(scene, red).channel, TextureChannel::Red);
    }
    for (const Parameter& green : {pbr.clearcoat.roughness, pbr.iridescence.thickness}) {
        EXPECT_EQ(texture(scene, green).channel, TextureChannel::Green);
    }
    for (const auto& map : {pbr.clearcoat.normal, pbr.anisotropy.map}) {
        EXPECT_FALSE(bitmap(scene, map.value_or(Parameter{})).srgb);
    }
    EXPECT_TRUE(pbr.ior == 1000 && pbr.specular_color.factor.x == 2 &&
                pbr.clearcoat.normal_scale == 3);
    EXPECT_TRUE(pbr.anisotropy.rotation == -1 && pbr.iridescence.most_nanometres == 900);
}

TEST_F(GltfMaterial, AVariantIsChosenByNameOrNumber) {
    set("/materials/1", R"({"pbrMetallicRoughness": {"metallicFactor": 0.25}})");
    set("/extensions/KHR_materials_variants/variants", R"([{"name": "1"}, {"name": "Red"}, {}])");
    set(primitive + "/extensions/KHR_materials_variants/mappings",
        R"([{"material": 1, "variants": [1, 2]}])");
    const SceneDescription plain = load();
    const auto metallic = [&](const char* variant) {
        return first<PbrMaterial>(load_scene(plain.file, {.variant = variant})).metallic.factor.x;
    };
    EXPECT_EQ(first<PbrMaterial>(plain).metallic.factor.x, 1);
    EXPECT_TRUE(metallic("Red") == 0.25F && metallic("2") == 0.25F && metallic("1") == 1);
    EXPECT_THROW(metallic("Blue"), OptionError);
}

TEST_F(GltfMaterial, SpecularGlossinessReplacesItsFallbackAndUnlitAllLight) {
    set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness",
        R"({"diffuseFactor": [1, 0.5, 0, 1], "specularFactor": [0.25, 0, 0], "glossinessFactor": 0.75})");
    const auto plain = first<PbrMaterial>(load());
    EXPECT_TRUE(plain.base_color.factor.y == 0.5F && !plain.base_color.texture);
    EXPECT_TRUE(plain.ior == 0 && plain.specular_color.factor.x == 0.25F);
    EXPECT_TRUE(plain.metallic.factor.x == 0 && plain.roughness.factor.x == 0.25F);
    set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture/"
        "index",
        "0");
    const SceneDescription textured = load();
    EXPECT_EQ(first_byte(bitmap(textured, first<PbrMaterial>(textured).glossiness)), 40);

    set("/materials/0/extensions", R"({"KHR_materials_unlit": {}})");
    EXPECT_TRUE(first<UnlitMaterial>(load()).color.texture);
}

TEST_F(GltfMaterial, AGlowKeepsTheSkyButALampDoesNot) {
    set("/materials/0", R"({"emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 0}})");
    EXPECT_TRUE(load().sky);
    set("/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", "8");
    const SceneDescription scene = load();
    EXPECT_FALSE(scene.sky);
    EXPECT_TRUE(near_rgb(scene.shapes.at(0).radiance.value().factor, {8, 4, 0}));
    EXPECT_TRUE(bitmap(scene, *scene.shapes[0].radiance).srgb);
}

TEST_F(GltfMaterial, VertexColoursAreLinearAndMultiplyTheTexture) {
    set(primitive + "/attributes/COLOR_0",
        add_accessor(std::string(16, char(51)), "VEC4", 4, 5121, true));
    const SceneDescription scene = load();
    EXPECT_TRUE(near_rgb(mesh_of(scene).colours.at(3), {0.2, 0.2, 0.2}));
    const TextureId base = first<PbrMaterial>(scene).base_color.texture.value();
    EXPECT_EQ(first_byte(bitmap(scene, std::get<VertexColourTexture>(scene.textures[base]).inner)),
              10);
}

TEST_F(GltfMaterial, TheNormalMapsCoordinatesComeFirst) {
    set(primitive + "/attributes/TEXCOORD_1", add_accessor(std::string(8, '\7'), "VEC2", 4, 5121));
    set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", "1");
    set("/materials/0/normalTexture/index", "0");
    const SceneDescription scene = load();
    EXPECT_EQ(mesh_of(scene).second_uvs.at(0).x, 7);
    EXPECT_TRUE(texture(scene, first<PbrMaterial>(scene).base_color).second_uvs);
    EXPECT_FALSE(texture(scene, first<NormalMapMaterial>(scene).normal).second_uvs);
}

}  // namespace
}  // namespace rekindle::test
