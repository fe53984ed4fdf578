#include "import/ply/ply_contents.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/bitmap_file.h"
#include "import/limits.h"
#include "import/ply/ply_values.h"
#include "import/text.h"

namespace rekindle::ply {
namespace {

enum Role : uint8_t { X, Y, Z, Nx, Ny, Nz, U, V, Red, Green, Blue, Corners, CornerUvs, Unused };

Role role_of(const Property& property) {
    const std::string name = lower_case(property.name);
    if (property.length_type) {
        if (is_one_of(name, {"vertex_indices", "vertex_index"})) return Corners;
        return name == "texcoord" ? CornerUvs : Unused;
    }
    static const std::map<std::string_view, Role> roles{{"x", X},
                                                        {"y", Y},
                                                        {"z", Z},
                                                        {"nx", Nx},
                                                        {"ny", Ny},
                                                        {"nz", Nz},
                                                        {"normal_x", Nx},
                                                        {"normal_y", Ny},
                                                        {"normal_z", Nz},
                                                        {"u", U},
                                                        {"v", V},
                                                        {"s", U},
                                                        {"t", V},
                                                        {"texture_u", U},
                                                        {"texture_v", V},
                                                        {"texture_s", U},
                                                        {"texture_t", V},
                                                        {"red", Red},
                                                        {"green", Green},
                                                        {"blue", Blue},
                                                        {"r", Red},
                                                        {"g", Green},
                                                        {"b", Blue},
                                                        {"diffuse_red", Red},
                                                        {"diffuse_green", Green},
                                                        {"diffuse_blue", Blue}};
    const auto found = roles.find(name);
    return found != roles.end() ? found->second : Unused;
}

/// What each property of an element means. A role goes to the first property that could have it.
class Layout {
public:
    explicit Layout(const Element& element) {
        for (const Property& property : element.properties) {
            const Role role = role_of(property);
            roles.push_back(types_[role] ? Unused : role);
            if (!types_[role]) types_[role] = property.type;
        }
    }

    bool has(Role first, int count = 1) const {
        return std::all_of(&types_[first], &types_[first + count],
                           [](const auto& type) { return type.has_value(); });
    }
    NumberType type(Role role) const { return *types_[role]; }

    std::vector<Role> roles;

private:
    std::array<std::optional<NumberType>, Unused + 1> types_;
};

class Reader {
public:
    Reader(const std::filesystem::path& file, std::string_view bytes)
        : place_{file}, header_(read_header(file, bytes)), values_(file, bytes, header_) {}

    Contents read() {
        const auto vertices = std::ranges::find(header_.elements, "vertex", &Element::name);
        if (vertices == header_.elements.end()) place_.fail("the header has no vertex element");
        vertex_count_ = vertices->count;
        limits::vertices.check(vertex_count_, {place_.file, vertices->line});

        for (const Element& element : header_.elements) {
            if (element.count == 0) continue;
            const Layout layout(element);
            if (&element == &*vertices) {
                read_vertices(element, layout);
            } else if (is_one_of(element.name, {"face", "tristrips"})) {
                read_faces(element, layout);
            } else if (!element.properties.empty()) {
                warn("the element " + in_quotes(element.name) + " was ignored");
                for (uint64_t i = 0; i < element.count; ++i) read_item(element, layout, i);
            }
        }
        if (values_.has_more())
            warn("what follows the elements that the header counts was ignored");
        contents_.textures = {header_.textures.begin(), header_.textures.end()};
        return std::move(contents_);
    }

private:
    void warn(const std::string& message) { contents_.warnings.push_back({place_, message}); }

    void read_item(const Element& element, const Layout& layout, uint64_t index) {
        values_.begin_item(element, index);
        for (size_t i = 0; i < layout.roles.size(); ++i) {
            const Property& property = element.properties[i];
            const Role role = layout.roles[i];
            if (role == Unused) {
                values_.skip(property);
            } else if (property.length_type) {
                std::vector<double>& list = role == Corners ? corners_ : corner_uvs_;
                list.resize(values_.next_length(*property.length_type));
                for (double& number : list) number = values_.next(property.type);
            } else {
                numbers_[role] = values_.next(property.type);
            }
        }
        values_.end_item();
    }

    float narrow(double number) const {
        if (std::abs(number) > std::numeric_limits<float>::max()) {
            values_.fail("a number is too large");
        }
        return float(number);
    }

    Vec3 triple(Role first) const {
        return {narrow(numbers_[first]), narrow(numbers_[first + 1]), narrow(numbers_[first + 2])};
    }

    void read_vertices(const Element& element, const Layout& layout) {
        if (!layout.has(X, 3)) Place{place_.file, element.line}.fail("vertices need x, y and z");
        Mesh& mesh = contents_.vertices;
        mesh.positions.resize(element.count);
        mesh.normals.resize(layout.has(Nx, 3) ? element.count : 0);
        mesh.uvs.resize(layout.has(U, 2) ? element.count : 0);
        mesh.colours.resize(layout.has(Red, 3) ? element.count : 0);
        for (uint64_t i = 0; i < element.count; ++i) {
            read_item(element, layout, i);
            triple(X);  // only checks that the position fits floats; it stays in doubles
            mesh.positions[i] = {numbers_[X], numbers_[Y], numbers_[Z]};
            if (!mesh.normals.empty()) mesh.normals[i] = triple(Nx);
            if (!mesh.uvs.empty()) mesh.uvs[i] = {narrow(numbers_[U]), narrow(numbers_[V])};
            if (!mesh.colours.empty()) mesh.colours[i] = triple(Red);
        }
        if (!mesh.colours.empty()) linearize(mesh.colours, layout.type(Red));
    }

    void read_faces(const Element& element, const Layout& layout) {
        const Place place{place_.file, element.line};
        if (!layout.has(Corners)) place.fail("faces need a list named vertex_indices");
        if (!contents_.face_sizes.empty()) place.fail("the file has a second element of faces");
        limits::triangles.check(element.count, place);
        for (uint64_t i = 0; i < element.count; ++i) {
            read_item(element, layout, i);
            element.name == "face" ? add_face(layout) : add_strips();
            if (layout.has(Red, 3)) {
                contents_.face_colours.resize(contents_.face_sizes.size(), triple(Red));
            }
        }
        limits::triangles.check(contents_.corners.size() - 2 * contents_.face_sizes.size(), place);
        if (layout.has(Red, 3)) linearize(contents_.face_colours, layout.type(Red));
        if (short_faces_ > 0) {
            warn(std::to_string(short_faces_) + " faces of fewer than 3 corners were ignored");
        }
    }

    uint32_t vertex(double index) const {
        if (index < 0 || index >= double(vertex_count_) || index != double(uint32_t(index))) {
            values_.fail(
                fmt::format("the index {} is not one of the {} vertices, which count from 0", index,
                            vertex_count_));
        }
        return uint32_t(index);
    }

    void add_face(const Layout& layout) {
        const size_t size = corners_.size();
        if (size < 3) {
            ++short_faces_;
            return;
        }
        limits::face_corners.check(size, place_);
        contents_.face_sizes.push_back(uint32_t(size));
        for (const double index : corners_) contents_.corners.push_back(vertex(index));
        if (!layout.has(CornerUvs)) return;
        if (corner_uvs_.empty()) corner_uvs_.resize(2 * size);  // a face without a texture
        if (corner_uvs_.size() != 2 * size) values_.fail("texcoord needs two numbers a corner");
        for (size_t i = 0; i < 2 * size; i += 2) {
            contents_.corner_uvs.push_back({narrow(corner_uvs_[i]), narrow(corner_uvs_[i + 1])});
        }
    }

    /// Triangle strips, each ended by −1, as the Stanford scans have them.
    void add_strips() {
        size_t length = 0;
        for (size_t i = 0; i < corners_.size(); ++i) {
            length = corners_[i] == -1 ? 0 : length + 1;
            if (length < 3) continue;
            const bool even = length % 2 == 0;
            for (const size_t corner : {i - (even ? 1 : 2), i - (even ? 2 : 1), i}) {
                contents_.corners.push_back(vertex(corners_[corner]));
            }
            contents_.face_sizes.push_back(3);
        }
    }

    /// Integers are sRGB and reals are linear, as in Mitsuba. Some scanners write bytes as reals.
    void linearize(std::vector<Rgb>& colours, NumberType type) {
        bool encoded = type.kind != NumberType::Real;
        const float white = encoded && type.bytes == 2 ? 65535 : 255;
        if (!encoded && std::ranges::any_of(colours, [](Rgb c) { return max_component(c) >= 2; })) {
            warn("the colours are real numbers far above 1, so they were read as 0 to 255");
            encoded = true;
        }
        const auto linear = [&](float value) {
            return clamp(encoded ? linear_from_srgb(value / white) : value, 0.0F, 1.0F);
        };
        for (Rgb& colour : colours) colour = {linear(colour.x), linear(colour.y), linear(colour.z)};
    }

    Place place_;
    Header header_;
    Values values_;
    Contents contents_;
    uint64_t vertex_count_ = 0;
    uint64_t short_faces_ = 0;
    // The item that was read last.
    std::array<double, Corners> numbers_{};
    std::vector<double> corners_, corner_uvs_;
};

}  // namespace

Contents read_contents(const std::filesystem::path& file) {
    const std::string bytes = read_file(file);
    return Reader(file, bytes).read();
}

}  // namespace rekindle::ply
