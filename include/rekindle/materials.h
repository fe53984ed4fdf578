// Textures and materials as a file describes them. Each has the meaning of the Mitsuba 3 plugin of
// the same name, or else glTF's. They refer to each other by position in the `SceneDescription`'s
// lists, and only to earlier entries, so there are no cycles.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "rekindle/geometry.h"

namespace rekindle {

using BitmapId = uint32_t;
using TextureId = uint32_t;
using MaterialId = uint32_t;

/// Pixels, row by row from the top left. Texture coordinates (0, 0) are that corner.
struct Bitmap {
    int width = 0;
    int height = 0;
    int channels = 3;  ///< 1 or 3
    /// Bytes stand for 0 to 1. Floats are always linear.
    std::variant<std::vector<uint8_t>, std::vector<float>> values;
    bool srgb = false;  ///< whether the bytes are sRGB-encoded
};

/// A colour or a number: `factor`, times the texture if there is one. Where a number is wanted, it
/// is the luminance of a bitmap; constants have it in all three channels.
struct Parameter {
    Rgb factor{1, 1, 1};
    std::optional<TextureId> texture = {};
};

inline Parameter uniform(float value) { return {{value, value, value}}; }

enum class TextureFilter : uint8_t { Bilinear, Nearest };
enum class TextureWrap : uint8_t { Repeat, Mirror, Clamp };
/// One channel stands for all three.
enum class TextureChannel : uint8_t { All, Red, Green, Blue };

/// An affine map of texture coordinates, given by the images of the two axes and of the origin.
struct UvTransform {
    Vec2 u{1, 0}, v{0, 1}, origin{0, 0};
};

struct BitmapTexture {
    BitmapId bitmap = 0;
    UvTransform to_uv = {};
    TextureFilter filter = TextureFilter::Bilinear;
    TextureWrap wrap = TextureWrap::Repeat;
    std::optional<TextureWrap> wrap_v = {};  ///< if it differs from that along u
    TextureChannel channel = TextureChannel::All;
    bool second_uvs = false;  ///< whether it lies on a mesh's `second_uvs`
};

struct CheckerboardTexture {
    Parameter color0 = uniform(0.4F);
    Parameter color1 = uniform(0.2F);
    UvTransform to_uv = {};
};

/// `mesh_attribute`: the mesh's `colours`, times `inner`. A shape that has none counts as white.
struct VertexColourTexture {
    Parameter inner = {};
};

/// The mesh's `alphas`, times `inner`. A shape that has none counts as opaque.
struct VertexAlphaTexture {
    Parameter inner = {};
};

using TextureDescription =
    std::variant<BitmapTexture, CheckerboardTexture, VertexColourTexture, VertexAlphaTexture>;

enum class Distribution : uint8_t { Beckmann, Ggx };

struct Roughness {
    Distribution distribution = Distribution::Beckmann;
    Parameter alpha_u = uniform(0.1F);
    Parameter alpha_v = uniform(0.1F);
};

struct DiffuseMaterial {
    Parameter reflectance = uniform(0.5F);
};

/// `conductor`, or with a roughness `roughconductor`. The defaults reflect all light.
struct ConductorMaterial {
    Parameter eta = uniform(0);
    Parameter k = uniform(1);
    Parameter specular_reflectance = {};
    std::optional<Roughness> roughness = {};
};

/// `dielectric`, or with a roughness `roughdielectric`.
struct DielectricMaterial {
    float eta = 1.5F;  ///< the index of refraction behind the surface over that in front
    Parameter specular_reflectance = {};
    Parameter specular_transmittance = {};
    std::optional<Roughness> roughness = {};
};

struct ThinDielectricMaterial {
    float eta = 1.5F;
    Parameter specular_reflectance = {};
    Parameter specular_transmittance = {};
};

/// `plastic`, or with a roughness `roughplastic`, which must be isotropic and untextured.
struct PlasticMaterial {
    float eta = 1.5F;
    Parameter diffuse_reflectance = uniform(0.5F);
    Parameter specular_reflectance = {};
    bool nonlinear = false;
    std::optional<Roughness> roughness = {};
};

/// `principled`. It has a back only if it transmits, so a `TwoSidedMaterial` should wrap it only if
/// it does not.
struct PrincipledMaterial {
    Parameter base_color = uniform(0.5F);
    Parameter roughness = uniform(0.5F);  ///< the square root of GGX's alpha
    Parameter metallic = uniform(0);
    Parameter spec_trans = uniform(0);
    float eta = 1.5F;
    Parameter anisotropic = uniform(0);
    Parameter spec_tint = uniform(0);
    Parameter sheen = uniform(0);
    Parameter sheen_tint = uniform(0);
    Parameter flatness = uniform(0);
    Parameter clearcoat = uniform(0);
    Parameter clearcoat_gloss = uniform(0);
};

/// `principledthin`: a sheet whose two sides are alike.
struct PrincipledThinMaterial {
    Parameter base_color = uniform(0.5F);
    Parameter roughness = uniform(0.5F);
    Parameter spec_trans = uniform(0);
    Parameter diff_trans = uniform(0);  ///< from 0 to 2, at which all diffuse light goes through
    float eta = 1.5F;
    Parameter anisotropic = uniform(0);
    Parameter spec_tint = uniform(0);
    Parameter sheen = uniform(0);
    Parameter sheen_tint = uniform(0);
    Parameter flatness = uniform(0);
};

/// What fills a solid. White light has this colour after this distance, in the scene's units.
struct PbrVolume {
    Rgb attenuation_color{1, 1, 1};
    float attenuation_distance = 1;
};

struct PbrClearcoat {
    Parameter amount = uniform(0);
    Parameter roughness = uniform(0);
    std::optional<Parameter> normal = {};  ///< a map of its own; it ignores that of the base
    float normal_scale = 1;
};

struct PbrSheen {
    Parameter color = uniform(0);
    Parameter roughness = uniform(0);
};

struct PbrAnisotropy {
    float strength = 0;
    float rotation = 0;  ///< in radians, from the tangent towards the bitangent
    /// Red and green are a direction, as in a normal map, and blue multiplies the strength.
    std::optional<Parameter> map = {};
};

/// A thin film, whose thickness goes from the least to the most as `thickness` goes from 0 to 1.
struct PbrIridescence {
    Parameter amount = uniform(0);
    float ior = 1.3F;
    Parameter thickness = {};
    float least_nanometres = 100;
    float most_nanometres = 400;
};

/// glTF's material with its `KHR_materials_` extensions, which name its parts. Its two sides are
/// alike unless it has a volume. For its normal map, wrap it in a `NormalMapMaterial` that has a
/// `gltf_scale`.
struct PbrMaterial {
    Parameter base_color = uniform(0.5F);
    Parameter metallic = uniform(0);
    Parameter roughness = uniform(0.5F);  ///< the square root of GGX's alpha
    Parameter glossiness = uniform(0);    ///< the roughness is multiplied by 1 − this
    float ior = 1.5F;                     ///< 0 stands for an infinite one
    Parameter specular = {};
    Parameter specular_color = {};
    Parameter transmission = uniform(0);
    /// With one, it bounds a solid. Without, it is a thin wall, which blurs light but bends none.
    std::optional<PbrVolume> volume = {};
    Parameter diffuse_transmission = uniform(0);
    Parameter diffuse_transmission_color = {};
    PbrClearcoat clearcoat = {};
    PbrSheen sheen = {};
    PbrAnisotropy anisotropy = {};
    PbrIridescence iridescence = {};
};

/// `KHR_materials_unlit`: it has this radiance whatever lights it, and reflects nothing.
struct UnlitMaterial {
    Parameter color = {};
};

struct TwoSidedMaterial {
    MaterialId front = 0;
    MaterialId back = 0;
};

/// The camera looks through its back. To all other rays it is `inner` on both sides, so no light
/// leaks.
struct CulledMaterial {
    MaterialId inner = 0;
};

/// An opacity of zero is also Mitsuba's `null`. Its holes let shadow rays through.
struct MaskMaterial {
    MaterialId inner = 0;
    Parameter opacity = uniform(0.5F);
    std::optional<float> cutoff = {};  ///< opacities below it count as 0, and the others as 1
};

/// What bump and normal maps do about normals that face away from the viewer or the light.
struct NormalCorrections {
    bool flip_invalid_normals = true;
    bool use_shadowing_function = true;
};

struct BumpMapMaterial {
    MaterialId inner = 0;
    Parameter height = {};  ///< in the scene's units of length
    NormalCorrections corrections = {};
};

struct NormalMapMaterial {
    MaterialId inner = 0;
    Parameter normal = {};
    NormalCorrections corrections = {};
    /// If set, the map is glTF's: green leans towards the top of the bitmap even where the texture
    /// coordinates are mirrored, and this multiplies the lean.
    std::optional<float> gltf_scale = {};
};

/// (1 − weight)·first + weight·second
struct BlendMaterial {
    MaterialId first = 0;
    MaterialId second = 0;
    Parameter weight = uniform(0.5F);
};

using MaterialDescription =
    std::variant<DiffuseMaterial, ConductorMaterial, DielectricMaterial, ThinDielectricMaterial,
                 PlasticMaterial, TwoSidedMaterial, CulledMaterial, MaskMaterial, BumpMapMaterial,
                 NormalMapMaterial, BlendMaterial, PrincipledMaterial, PbrMaterial, UnlitMaterial,
                 PrincipledThinMaterial>;

}  // namespace rekindle
