#include "import/gltf/rules.h"

#include <algorithm>
#include <numbers>

#include "import/library_formats.h"
#include "import/text.h"

namespace rekindle::gltf {
namespace {

using Name = std::string_view;
using Rules = std::vector<Rule>;

constexpr double largest_int = 0x1p31 - 1;
constexpr double largest_size = 0x1p48;
constexpr double pi = std::numbers::pi;

Rule object(Name name, Rules properties) { return {name, Rule::Object, std::move(properties)}; }
Rule extensions(Rules each) { return object("extensions", std::move(each)); }
Rule flag(Name name) { return {name, Rule::Flag}; }
Rule text(Name name, Words choices = {}) { return {name, Rule::Text, {}, 0, 0, {}, choices}; }
Rule index(Name name, Name list) { return {name, Rule::Index, {}, 0, largest_int, list}; }
Rule accessors(Name name) { return {name, Rule::Map, {index("", "/accessors")}}; }

Rule integer(Name name, double low = 0, double high = largest_int) {
    return {name, Rule::Integer, {}, low, high};
}

Rule number(Name name, double low = -largest_number, double high = largest_number) {
    return {name, Rule::Number, {}, low, high};
}

Rule list(Name name, Rule entry, double least = 0, double most = largest_int) {
    return {name, Rule::List, {std::move(entry)}, least, most};
}

Rule objects(Name name, Rules properties, double most = largest_int) {
    return list(name, object("", std::move(properties)), 0, most);
}

Rule numbers(Name name, int count, double low = -largest_number) {
    return list(name, number("", low), count, count);
}

Rule required(Rule rule) {
    rule.required = true;
    return rule;
}

Rule lenient(Rule rule) {
    rule.lenient = true;
    return rule;
}

Rule texture(Name name) {
    const Rule transform = object(
        "KHR_texture_transform",
        {numbers("offset", 2), number("rotation"), numbers("scale", 2), integer("texCoord")});
    return object(name, {required(index("index", "/textures")), integer("texCoord"),
                         number("scale"), extensions({transform})});
}

Rules accessor() {
    const Rule view = required(index("bufferView", "/bufferViews"));
    const Rule type = required(integer("componentType", 5120, 5126));
    return {index("bufferView", "/bufferViews"),
            integer("byteOffset", 0, largest_size),
            type,
            flag("normalized"),
            required(integer("count")),
            required(text("type", {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"})),
            object("sparse", {required(integer("count")),
                              required(object("indices", {view, integer("byteOffset"), type})),
                              required(object("values", {view, integer("byteOffset")}))})};
}

Rules buffer_view() {
    Rule stride = integer("byteStride", 0, 252);
    stride.multiple_of = 4;
    const Rules place{required(index("buffer", "/buffers")), integer("byteOffset", 0, largest_size),
                      required(integer("byteLength", 0, largest_size))};
    Rules packed = place;
    packed.insert(packed.end(),
                  {required(integer("byteStride", 2, 256)), required(integer("count")),
                   required(text("mode", {"ATTRIBUTES", "TRIANGLES", "INDICES"})),
                   text("filter", {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"})});
    Rules view = place;
    view.insert(view.end(), {stride, extensions({object("EXT_meshopt_compression", packed),
                                                 object("KHR_meshopt_compression", packed)})});
    return view;
}

Rules camera() {
    const Rule near = required(number("znear", 0));
    return {text("name"), required(text("type", {"perspective", "orthographic"})),
            object("perspective", {number("aspectRatio", 0), required(number("yfov", 0, pi)), near,
                                   number("zfar", 0)}),
            object("orthographic", {required(number("xmag")), required(number("ymag")), near,
                                    required(number("zfar", 0))})};
}

Rules light() {
    return {required(text("type", {"point", "spot", "directional"})), numbers("color", 3, 0),
            number("intensity", 0), number("range", 0),
            object("spot", {number("innerConeAngle", 0, pi), number("outerConeAngle", 0, pi)})};
}

Rules material_extensions() {
    constexpr double any = std::numeric_limits<double>::max();  // exporters write it for "infinite"
    const auto share = [](Name name) { return number(name, 0); };
    const auto colour = [](Name name) { return numbers(name, 3, 0); };
    return {
        object("KHR_materials_anisotropy",
               {share("anisotropyStrength"), number("anisotropyRotation"),
                texture("anisotropyTexture")}),
        object("KHR_materials_clearcoat",
               {share("clearcoatFactor"), texture("clearcoatTexture"),
                share("clearcoatRoughnessFactor"), texture("clearcoatRoughnessTexture"),
                texture("clearcoatNormalTexture")}),
        object(
            "KHR_materials_diffuse_transmission",
            {share("diffuseTransmissionFactor"), texture("diffuseTransmissionTexture"),
             colour("diffuseTransmissionColorFactor"), texture("diffuseTransmissionColorTexture")}),
        object("KHR_materials_emissive_strength", {number("emissiveStrength", 0)}),
        object("KHR_materials_ior", {number("ior", 0, any)}),
        object("KHR_materials_iridescence",
               {share("iridescenceFactor"), texture("iridescenceTexture"),
                number("iridescenceIor", 0), number("iridescenceThicknessMinimum", 0),
                number("iridescenceThicknessMaximum", 0), texture("iridescenceThicknessTexture")}),
        object("KHR_materials_pbrSpecularGlossiness",
               {numbers("diffuseFactor", 4, 0), texture("diffuseTexture"), colour("specularFactor"),
                share("glossinessFactor"), texture("specularGlossinessTexture")}),
        object("KHR_materials_sheen",
               {colour("sheenColorFactor"), texture("sheenColorTexture"),
                share("sheenRoughnessFactor"), texture("sheenRoughnessTexture")}),
        object("KHR_materials_specular",
               {share("specularFactor"), texture("specularTexture"), colour("specularColorFactor"),
                texture("specularColorTexture")}),
        object("KHR_materials_transmission",
               {share("transmissionFactor"), texture("transmissionTexture")}),
        object("KHR_materials_unlit", {}),
        object("KHR_materials_volume",
               {number("thicknessFactor", 0, any), colour("attenuationColor"),
                number("attenuationDistance", 0, any)})};
}

Rules material() {
    return {text("name"),
            object("pbrMetallicRoughness",
                   {numbers("baseColorFactor", 4, 0), texture("baseColorTexture"),
                    number("metallicFactor", 0), number("roughnessFactor", 0),
                    texture("metallicRoughnessTexture")}),
            texture("normalTexture"),
            texture("emissiveTexture"),
            numbers("emissiveFactor", 3, 0),
            text("alphaMode", {"OPAQUE", "MASK", "BLEND"}),
            number("alphaCutoff", 0),
            flag("doubleSided"),
            extensions(material_extensions())};
}

Rule weights() { return list("weights", number("", -1e6, 1e6)); }

Rules mesh() {
    const Rule draco =
        object("KHR_draco_mesh_compression", {required(index("bufferView", "/bufferViews")),
                                              required({"attributes", Rule::Map, {integer("")}})});
    const Rule variants = object("KHR_materials_variants",
                                 {objects("mappings", {required(index("material", "/materials")),
                                                       list("variants", integer(""))})});
    return {text("name"),
            required(objects("primitives",
                             {required(accessors("attributes")), index("indices", "/accessors"),
                              index("material", "/materials"), integer("mode", 0, 6),
                              list("targets", accessors("")), extensions({draco, variants})})),
            weights()};
}

Rules node() {
    const Rule light = required(index("light", "/extensions/KHR_lights_punctual/lights"));
    return {text("name"),
            list("children", index("", "/nodes")),
            numbers("matrix", 16),
            numbers("translation", 3),
            numbers("rotation", 4),
            numbers("scale", 3),
            index("mesh", "/meshes"),
            index("camera", "/cameras"),
            index("skin", "/skins"),
            weights(),
            extensions({object("KHR_lights_punctual", {light}),
                        object("KHR_node_visibility", {flag("visible")}),
                        object("EXT_mesh_gpu_instancing", {required(accessors("attributes"))})})};
}

Rules image_sources() {
    const Rule source = index("source", "/images");
    return {
        index("sampler", "/samplers"), source,
        extensions({object("EXT_texture_webp", {source}), object("KHR_texture_basisu", {source})})};
}

Rules animation() {
    const Rule target = object(
        "target", {index("node", "/nodes"), required(text("path")),
                   extensions({object("KHR_animation_pointer", {required(text("pointer"))})})});
    return {
        text("name"),
        required(objects("channels", {required(integer("sampler")), required(target)})),
        required(objects("samplers", {required(index("input", "/accessors")),
                                      required(index("output", "/accessors")),
                                      text("interpolation", {"LINEAR", "STEP", "CUBICSPLINE"})}))};
}

}  // namespace

const Rule& animations_rule() {
    static const Rule rule = objects("animations", animation());
    return rule;
}

const Rule& file_rule() {
    constexpr double most_materials = 500'000;
    static const Rule rule = object(
        "",
        {required(object("asset", {required(text("version"))})), list("extensionsUsed", text("")),
         list("extensionsRequired", text("")), objects("accessors", accessor()),
         list("animations", {"", Rule::Unchecked}),
         objects("buffers", {text("uri"), required(integer("byteLength", 0, largest_size))}),
         objects("bufferViews", buffer_view()), lenient(objects("cameras", camera())),
         objects("images", {text("uri"), index("bufferView", "/bufferViews")}),
         lenient(objects("materials", material(), most_materials)), objects("meshes", mesh()),
         objects("nodes", node()),
         objects("samplers", {integer("magFilter"), integer("wrapS"), integer("wrapT")}),
         index("scene", "/scenes"), objects("scenes", {list("nodes", index("", "/nodes"))}),
         objects("skins", {required(list("joints", index("", "/nodes"))),
                           index("inverseBindMatrices", "/accessors")}),
         objects("textures", image_sources()),
         extensions({object("KHR_lights_punctual", {lenient(objects("lights", light()))}),
                     object("KHR_materials_variants", {objects("variants", {text("name")})})})});
    return rule;
}

bool is_supported(std::string_view extension) {
    if (extension == "KHR_texture_basisu") return can_decode_ktx2();
    if (is_one_of(extension,
                  {"EXT_meshopt_compression", "EXT_texture_webp", "KHR_animation_pointer",
                   "KHR_draco_mesh_compression", "KHR_meshopt_compression", "KHR_node_visibility",
                   "KHR_materials_variants"})) {
        return true;
    }
    return std::ranges::count(material_extensions(), extension, &Rule::name) > 0 ||
           is_one_of(extension,
                     {"EXT_mesh_gpu_instancing", "KHR_lights_punctual", "KHR_mesh_quantization",
                      "KHR_texture_transform", "KHR_xmp_json_ld"});
}

}  // namespace rekindle::gltf
