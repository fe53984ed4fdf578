#include "material/catalogue.h"

namespace rekindle::test {
namespace {

constexpr Rgb orange{0.8F, 0.5F, 0.2F};
constexpr Rgb tint{0.9F, 0.8F, 0.7F};
constexpr Rgb copper_eta{0.2F, 0.92F, 1.1F};
constexpr Rgb copper_k{3.9F, 2.45F, 2.14F};

/// 4 × 3 pixels of bytes from `low` up, with no pattern to hide a mistake.
Bitmap speckles(int low, bool srgb) {
    std::vector<uint8_t> bytes(36);
    for (int i = 0; i < 36; ++i) bytes[i] = uint8_t(low + (i * i * 37 + i * 11) % (256 - low));
    return {4, 3, 3, bytes, srgb};
}

class CatalogueBuilder {
public:
    CatalogueBuilder() {
        result.scene.bitmaps = {speckles(0, true), speckles(100, false)};
        const UvTransform sheared{{1.5F, 0.25F}, {-0.5F, 2}, {0.125F, -3}};
        picture_.texture = result.scene.add(BitmapTexture{0, sheared});
        raw_.texture = result.scene.add(BitmapTexture{1, sheared});
        board_.texture = result.scene.add(CheckerboardTexture{uniform(0.25F), uniform(0.5F)});
        add_leaves();
        add_principled();
        add_wrappers();
    }

    Catalogue result;

private:
    void add(const std::string& name, const MaterialDescription& material) {
        result.ids[name] = result.scene.add(material);
    }

    MaterialId id(const std::string& name) const { return result.ids.at(name); }

    void add_leaves() {
        add("diffuse", DiffuseMaterial{{orange}});
        add("diffuse_bitmap", DiffuseMaterial{picture_});
        add("diffuse_board", DiffuseMaterial{board_});
        add("conductor", ConductorMaterial{{copper_eta}, {copper_k}, {tint}});
        add("dielectric", DielectricMaterial{1.5F, {tint}, {orange}});
        add("thin", ThinDielectricMaterial{1.5F, {tint}, {orange}});
        add("plastic", PlasticMaterial{1.5F, {orange}, {tint}});
        add("plastic_nonlinear", PlasticMaterial{1.9F, picture_, {tint}, true});
        add("plastic_thinner_than_air", PlasticMaterial{0.8F, {orange}, {tint}});
        for (const auto& [name, kind] : std::map<std::string, Distribution>{
                 {"beckmann", Distribution::Beckmann}, {"ggx", Distribution::Ggx}}) {
            const Roughness even = roughness(kind, 0.3F, 0.3F);
            const Roughness brushed = roughness(kind, 0.2F, 0.5F);
            add("conductor_" + name, ConductorMaterial{{copper_eta}, {copper_k}, {tint}, even});
            add("brushed_" + name, ConductorMaterial{{copper_eta}, {copper_k}, {tint}, brushed});
            add("dielectric_" + name, DielectricMaterial{1.5F, {tint}, {orange}, brushed});
            add("plastic_" + name, PlasticMaterial{1.5F, {orange}, {tint}, false, even});
            add("varnish_" + name,
                PlasticMaterial{1.5F, picture_, {tint}, true, roughness(kind, 0.1F, 0.1F)});
        }
        add("conductor_textured",
            ConductorMaterial{raw_, board_, picture_, Roughness{Distribution::Ggx, board_, raw_}});
    }

    void add_principled() {
        add("principled", PrincipledMaterial{{orange}});
        add("principled_metal",
            PrincipledMaterial{
                .base_color = {orange}, .metallic = {}, .anisotropic = uniform(0.6F)});
        add("principled_glass", PrincipledMaterial{.base_color = {orange}, .spec_trans = {}});
        add("principled_thinner_than_air",
            PrincipledMaterial{
                .base_color = {orange}, .metallic = uniform(0.5F), .eta = 0.8F, .clearcoat = {}});
        add("principled_thin", PrincipledThinMaterial{{orange},
                                                      uniform(0.6F),
                                                      uniform(0.5F),
                                                      uniform(0.8F),
                                                      1.5F,
                                                      uniform(0.4F),
                                                      uniform(0.3F),
                                                      uniform(0.2F)});
        add("principled_everything", PrincipledMaterial{{orange},
                                                        uniform(0.6F),
                                                        uniform(0.2F),
                                                        uniform(0.4F),
                                                        1.5F,
                                                        uniform(0.3F),
                                                        uniform(0.7F),
                                                        uniform(0.9F),
                                                        uniform(0.35F),
                                                        uniform(0.45F),
                                                        uniform(0.8F),
                                                        uniform(0.25F)});
        add("principled_textured", PrincipledMaterial{picture_, raw_, board_, raw_, 1.5F, board_,
                                                      raw_, board_, raw_, board_, raw_, board_});
    }

    void add_wrappers() {
        const Parameter height{splat(0.4F), raw_.texture};
        const NormalCorrections none{false, false};
        add("two_sided", TwoSidedMaterial{id("plastic_ggx"), id("plastic_ggx")});
        add("two_faced", TwoSidedMaterial{id("diffuse"), id("brushed_ggx")});
        add("mask", MaskMaterial{id("two_sided"), board_});
        add("blend", BlendMaterial{id("diffuse"), id("brushed_beckmann"), uniform(0.25F)});
        add("bump", BumpMapMaterial{id("plastic_ggx"), height});
        add("bump_uncorrected", BumpMapMaterial{id("diffuse"), height, none});
        add("bump_over_sides", BumpMapMaterial{id("two_sided"), height});
        add("sides_over_bump", TwoSidedMaterial{id("bump"), id("bump")});
        add("normal", NormalMapMaterial{id("brushed_ggx"), raw_});
        add("normal_uncorrected", NormalMapMaterial{id("diffuse"), raw_, none});
        add("normal_over_glass", NormalMapMaterial{id("dielectric_ggx"), raw_});
    }

    Parameter picture_, raw_, board_;
};

}  // namespace

SurfacePoint slanted_point() {
    return {normalize(Vec3{0.05F, 0.3F, 1}),
            {0, 0.28F, 0.96F},
            level_point.uv,
            {2, 0.4F, 0.1F},
            {0.3F, 1.2F, -0.3F}};
}

Vec3 direction(float cosine, float turns) { return sample_cone({1 - cosine, turns}, 1); }

Roughness roughness(Distribution distribution, float alpha_u, float alpha_v) {
    return {distribution, uniform(alpha_u), uniform(alpha_v)};
}

const Catalogue& catalogue() {
    static const Catalogue built = CatalogueBuilder().result;
    return built;
}

Materials::Materials(const SceneDescription& scene, const MaterialOptions& options)
    : device_(open_device("cpu", 1)), table_(*device_, scene, options) {}

bool Materials::wants_light(MaterialId id, const SurfacePoint& point, Vec3 viewer,
                            float u_choice) const {
    return Bsdf<feature::all>(table_.view(), id, point, viewer, u_choice).wants_light();
}

BsdfValue Materials::evaluate(MaterialId id, const SurfacePoint& point, Vec3 viewer, Vec3 light,
                              float u_choice) const {
    return Bsdf<feature::all>(table_.view(), id, point, viewer, u_choice).evaluate(light);
}

BsdfSample Materials::sample(MaterialId id, const SurfacePoint& point, Vec3 viewer, Vec2 u,
                             float u_choice) const {
    return Bsdf<feature::all>(table_.view(), id, point, viewer, u_choice).sample(u);
}

BsdfValue Materials::mean_value(MaterialId id, const SurfacePoint& point, Vec3 viewer, Vec3 light,
                                int choices) const {
    BsdfValue total{};
    for (int i = 0; i < choices; ++i) {
        const BsdfValue one = evaluate(id, point, viewer, light, (i + 0.5F) / choices);
        total = {total.value + one.value, total.pdf + one.pdf};
    }
    return {total.value / float(choices), total.pdf / choices};
}

Materials::Albedo Materials::albedo(MaterialId id, const SurfacePoint& point, Vec3 viewer,
                                    int samples) const {
    Albedo total{};
    for (int i = 0; i < samples; ++i) {
        // Multiples of the plastic number's inverse powers cover the square evenly.
        const Vec2 u{float(uint32_t(i) * 0xc13fa9a9U >> 8), float(uint32_t(i) * 0x91e10da6U >> 8)};
        const BsdfSample one = sample(id, point, viewer, u * 0x1p-24F, (i + 0.5F) / samples);
        total = {total.radiance + one.weight, fma(one.weight, square(one.eta), total.energy)};
    }
    return {total.radiance / float(samples), total.energy / float(samples)};
}

}  // namespace rekindle::test
