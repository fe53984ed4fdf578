#include "import/ply/ply_layout.h"

#include <algorithm>

#include "import/text.h"

namespace rekindle::ply {
namespace {

using Names = std::vector<std::string>;

Role role_of(const Property& property) {
    const std::string name = lower_case(property.name);
    if (property.length_type) {
        if (is_one_of(name, {"vertex_indices", "vertex_index"})) return Corners;
        return name == "texcoord" ? CornerUvs : Unused;
    }
    if (is_one_of(name, {"x", "y", "z"})) return Role(X + (name[0] - 'x'));
    if (is_one_of(name, {"nx", "ny", "nz", "normal_x", "normal_y", "normal_z"})) {
        return Role(Nx + (name.back() - 'x'));
    }
    if (is_one_of(name, {"u", "s", "texture_u", "texture_s"})) return U;
    if (is_one_of(name, {"v", "t", "texture_v", "texture_t"})) return V;
    if (is_one_of(name, {"alpha", "a", "diffuse_alpha"})) return Alpha;
    return name == "texnumber" ? TextureNumber : Unused;
}

/// The ways to name an attribute's properties, in lower case, with the likeliest first.
std::vector<Names> spellings_of(const std::string& attribute) {
    const bool usual = attribute == "color";
    std::vector<Names> spellings;
    for (const std::string& prefix :
         usual ? Names{"", "diffuse_", "color_", "colour_", "col_"} : Names{attribute + "_"}) {
        for (const Names& ends : {Names{"red", "green", "blue"},
                                  {"r", "g", "b"},
                                  {"0", "1", "2"},
                                  {"1", "2", "3"},
                                  {"x", "y", "z"}}) {
            if (prefix.empty() && ends[0] == "x") continue;
            Names& names = spellings.emplace_back();
            for (const std::string& end : ends) names.push_back(prefix + end);
        }
    }
    if (usual) return spellings;
    for (const char* end : {"_0", "_1", "_x", "_r", ""}) spellings.push_back({attribute + end});
    return spellings;
}

}  // namespace

Layout::Layout(const Element& element, std::string_view colour_name) {
    std::map<std::string, size_t> unused;
    for (const Property& property : element.properties) {
        const Role role = role_of(property);
        if (role == Unused && !property.length_type) {
            unused.try_emplace(lower_case(property.name), roles.size());
        }
        roles.push_back(types_[role] ? Unused : role);
        if (!types_[role]) types_[role] = property.type;
    }
    if (colour_name.empty()) return;
    for (const Names& names : spellings_of(lower_case(colour_name))) {
        if (!std::ranges::all_of(names, [&](const auto& name) { return unused.contains(name); }))
            continue;
        for (size_t i = 0; i < names.size(); ++i) {
            roles[unused[names[i]]] = Role(Red + i);
            types_[Red + i] = element.properties[unused[names[i]]].type;
        }
        has_prefixed_colours = names[0].starts_with("col");
        return;
    }
}

bool Layout::has(Role first, int count) const {
    return std::all_of(&types_[first], &types_[first + count],
                       [](const auto& type) { return type.has_value(); });
}

}  // namespace rekindle::ply
