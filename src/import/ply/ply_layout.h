// What the properties of a PLY element mean.
#pragma once

#include "import/ply/ply_header.h"

namespace rekindle::ply {

/// The lists come last.
enum Role : uint8_t {
    X,
    Y,
    Z,
    Nx,
    Ny,
    Nz,
    U,
    V,
    Red,
    Green,
    Blue,
    Alpha,
    TextureNumber,
    Corners,
    CornerUvs,
    Unused
};

/// A role goes to the first property that could have it.
class Layout {
public:
    /// The colour is the attribute `colour_name`: "color" for the usual names, "Col" for `Col_0` to
    /// `Col_2`, or nothing for none. An attribute of one value has only the role `Red`.
    Layout(const Element& element, std::string_view colour_name);

    /// Whether it has this role, and those that follow it.
    bool has(Role first, int count = 1) const;
    NumberType type(Role role) const { return *types_[role]; }

    std::vector<Role> roles;  ///< by property
    bool has_prefixed_colours = false;

private:
    std::array<std::optional<NumberType>, Unused + 1> types_;
};

}  // namespace rekindle::ply
