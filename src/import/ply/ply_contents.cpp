#include "import/ply/ply_contents.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "core/huge_pages.h"
#include "core/in_order.h"
#include "import/bitmap_file.h"
#include "import/limits.h"
#include "import/ply/ply_layout.h"
#include "import/ply/ply_values.h"
#include "import/text.h"

namespace rekindle::ply {
namespace {

class Reader {
public:
    Reader(const std::filesystem::path& file, std::string_view bytes, std::string_view attribute)
        : place_{file},
          attribute_(attribute),
          header_(std::make_shared<Header>(read_header(file, bytes))),
          values_(file, bytes, *header_) {}

    Contents read() {
        const auto vertices = std::ranges::find(header_->elements, "vertex", &Element::name);
        if (vertices == header_->elements.end()) place_.fail("the header has no vertex element");
        vertex_count_ = vertices->count;
        limits::vertices.check(vertex_count_, {place_.file, vertices->line});

        for (const Element& element : header_->elements) {
            if (element.count == 0) continue;
            const Layout layout(element, colour_name(element));
            contents_.has_prefixed_colours |= layout.has_prefixed_colours;
            if (&element == &*vertices) {
                read_vertices(element, layout);
            } else if (is_one_of(element.name, {"face", "tristrips"})) {
                read_faces(element, layout);
            } else if (!element.properties.empty()) {
                warn("the element " + in_quotes(element.name) + " was ignored");
                for (uint64_t i = 0; i < element.count; ++i) read_item(element, layout, i);
            }
        }
        check_flaws();
        if (values_.has_more())
            warn("what follows the elements that the header counts was ignored");
        contents_.textures = {header_->textures.begin(), header_->textures.end()};
        return std::move(contents_);
    }

private:
    static constexpr uint64_t run_length = 16'384;

    struct Blank {};

    /// A reader of the same file that has found nothing yet.
    Reader(const Reader& other, Blank /*tag*/)
        : place_(other.place_),
          attribute_(other.attribute_),
          header_(other.header_),
          values_(other.values_),
          vertex_count_(other.vertex_count_) {}

    void warn(const std::string& message) { contents_.warnings.push_back({place_, message}); }

    bool wants_usual_colours() const { return is_one_of(attribute_, {"", "vertex_color"}); }

    std::string_view colour_name(const Element& element) const {
        if (wants_usual_colours()) return "color";
        const std::string_view prefix = element.name == "vertex" ? "vertex_" : "face_";
        return attribute_.starts_with(prefix) ? attribute_.substr(prefix.size()) : "";
    }

    /// Scanners keep the points that they failed to measure, but give them no faces.
    void check_flaws() {
        if (!unmeasured_.empty()) {
            for (const uint32_t corner : contents_.corners) {
                if (!std::ranges::binary_search(unmeasured_, corner)) continue;
                place_.fail(fmt::format("vertex {}: a number is not finite", corner));
            }
            warn(fmt::format("{} vertices that no face uses are not finite", unmeasured_.size()));
        }
        if (has_bad_normals_) warn("normals that are not finite were computed from their faces");
        if (has_bad_values_) warn("colours or texture coordinates that are not finite count as 0");
        if (has_alpha_) warn("the alpha of its colours was ignored");
        if (!wants_usual_colours() && contents_.vertices.colours.empty() &&
            contents_.face_colours.empty()) {
            warn("it has no attribute " + in_quotes(attribute_) + ", which therefore counts as 1");
        }
    }

    /// Calls `read(reader, index)` for each item. In a binary file they are mostly all as long as
    /// the first, so threads read runs of them on that guess. From the first run with an item of
    /// another length, the rest is read in order.
    template <class Read>
    void read_items(const Element& element, Read read) {
        const size_t start = values_.position();
        read(*this, 0);
        const size_t stride = values_.position() - start;
        const uint64_t fitting = std::min(element.count - 1, values_.bytes_left() / stride);
        const Reader blank(*this, Blank{});
        uint64_t done = 1;
        std::atomic<bool> guess_holds = true;
        const auto read_run = [&](size_t run) -> std::optional<Reader> {
            if (!guess_holds) return {};
            Reader reader(blank, Blank{});
            const uint64_t first = 1 + run * run_length;
            reader.values_.seek(start + first * stride);
            reader.values_.stop_at(start + (first + run_length) * stride);
            try {
                for (uint64_t i = first; i < first + run_length; ++i) {
                    read(reader, i);
                    if (reader.values_.position() != start + (i + 1) * stride) return {};
                }
            } catch (const InputError&) {
                return {};  // if it is one, reading in order meets it again
            }
            return reader;
        };
        make_and_take_in_order(header_->byte_order ? fitting / run_length : 0, read_run,
                               [&](const std::optional<Reader>& run) {
                                   guess_holds = guess_holds && run;
                                   if (!guess_holds || !run) return;
                                   append(*run);
                                   done += run_length;
                               });
        for (; done < element.count; ++done) read(*this, done);
    }

    /// Goes on from where a reader of the next items has stopped.
    void append(const Reader& next) {
        const auto join = [](auto& to, const auto& more) {
            to.insert(to.end(), more.begin(), more.end());
        };
        const Contents& more = next.contents_;
        join(contents_.vertices.positions, more.vertices.positions);
        join(contents_.vertices.normals, more.vertices.normals);
        join(contents_.vertices.uvs, more.vertices.uvs);
        join(contents_.vertices.colours, more.vertices.colours);
        join(contents_.face_sizes, more.face_sizes);
        join(contents_.corners, more.corners);
        join(contents_.corner_uvs, more.corner_uvs);
        join(contents_.face_colours, more.face_colours);
        join(contents_.face_textures, more.face_textures);
        join(unmeasured_, next.unmeasured_);
        short_faces_ += next.short_faces_;
        has_bad_normals_ |= next.has_bad_normals_;
        has_bad_values_ |= next.has_bad_values_;
        has_alpha_ |= next.has_alpha_;
        values_.seek(next.values_.position());
    }

    void read_item(const Element& element, const Layout& layout, uint64_t index) {
        values_.begin_item(element, index);
        for (size_t i = 0; i < layout.roles.size(); ++i) {
            const Property& property = element.properties[i];
            const Role role = layout.roles[i];
            if (role == Unused) {
                values_.skip(property);
            } else if (role == Corners) {
                corners_.resize(values_.next_length(*property.length_type));
                for (double& number : corners_) number = values_.next(property.type);
            } else if (role == CornerUvs) {
                corner_uvs_.resize(values_.next_length(*property.length_type));
                for (double& number : corner_uvs_) number = values_.next_or_nan(property.type);
            } else {
                numbers_[role] = values_.next_or_nan(property.type);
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

    float finite(double number) {
        has_bad_values_ |= std::isnan(number);
        return std::isnan(number) ? 0 : narrow(number);
    }

    /// Some programs write an alpha of 0 for none, so only a partial one counts.
    Rgb colour(const Layout& layout) {
        if (layout.has(Alpha) && attribute_.empty()) {
            const double alpha = numbers_[Alpha];
            has_alpha_ |= alpha > 0 && alpha < 255 && alpha != 1;
        }
        if (!layout.has(Red, 3)) return splat(finite(numbers_[Red]));
        return {finite(numbers_[Red]), finite(numbers_[Green]), finite(numbers_[Blue])};
    }

    Vec3 triple(Role first) const {
        return {narrow(numbers_[first]), narrow(numbers_[first + 1]), narrow(numbers_[first + 2])};
    }

    void read_vertices(const Element& element, const Layout& layout) {
        if (!layout.has(X, 3)) Place{place_.file, element.line}.fail("vertices need x, y and z");
        Mesh& mesh = contents_.vertices;
        make_room(mesh.positions, element.count);
        make_room(mesh.normals, layout.has(Nx, 3) ? element.count : 0);
        make_room(mesh.uvs, layout.has(U, 2) ? element.count : 0);
        make_room(mesh.colours, layout.has(Red) ? element.count : 0);
        read_items(element,
                   [&](Reader& reader, uint64_t i) { reader.read_vertex(element, layout, i); });
        if (!mesh.colours.empty()) linearize(mesh.colours, layout.type(Red));
    }

    void read_vertex(const Element& element, const Layout& layout, uint64_t index) {
        read_item(element, layout, index);
        Mesh& mesh = contents_.vertices;
        const bool measured = is_finite(triple(X));
        mesh.positions.push_back(measured ? Vec3d{numbers_[X], numbers_[Y], numbers_[Z]} : Vec3d{});
        if (!measured) unmeasured_.push_back(uint32_t(index));
        if (layout.has(Nx, 3)) {
            mesh.normals.push_back(triple(Nx));
            has_bad_normals_ |= !is_finite(mesh.normals.back());
        }
        if (layout.has(U, 2)) mesh.uvs.push_back({finite(numbers_[U]), finite(numbers_[V])});
        if (layout.has(Red)) mesh.colours.push_back(colour(layout));
    }

    void read_face(const Element& element, const Layout& layout, uint64_t index) {
        read_item(element, layout, index);
        element.name == "face" ? add_face(layout) : add_strips();
        const size_t faces = contents_.face_sizes.size();
        if (layout.has(Red)) contents_.face_colours.resize(faces, colour(layout));
        if (layout.has(TextureNumber)) contents_.face_textures.resize(faces, texture_number());
    }

    void read_faces(const Element& element, const Layout& layout) {
        const Place place{place_.file, element.line};
        if (!layout.has(Corners)) place.fail("faces need a list named vertex_indices");
        if (!contents_.face_sizes.empty()) place.fail("the file has a second element of faces");
        limits::triangles.check(element.count, place);
        make_room(contents_.face_sizes, element.count);
        make_room(contents_.corners, 3 * element.count);
        read_items(element,
                   [&](Reader& reader, uint64_t i) { reader.read_face(element, layout, i); });
        limits::triangles.check(contents_.corners.size() - 2 * contents_.face_sizes.size(), place);
        if (layout.has(Red)) linearize(contents_.face_colours, layout.type(Red));
        if (short_faces_ > 0) {
            warn(std::to_string(short_faces_) + " faces of fewer than 3 corners were ignored");
        }
    }

    /// MeshLab gives −1 to a face with no texture.
    uint32_t texture_number() const {
        const double number = numbers_[TextureNumber];
        const auto count = double(header_->textures.size());
        return uint32_t(number >= 0 && number < count ? number : count);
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
            contents_.corner_uvs.push_back({finite(corner_uvs_[i]), finite(corner_uvs_[i + 1])});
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
        if (!encoded && !wants_usual_colours() && attribute_ != "face_color") {
            for (Rgb& value : colours) value = max(value, splat(0));  // it may be a radiance
            return;
        }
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
    std::string_view attribute_;
    std::shared_ptr<const Header> header_;
    Values values_;
    Contents contents_;
    uint64_t vertex_count_ = 0;
    uint64_t short_faces_ = 0;
    std::vector<uint32_t> unmeasured_;  ///< vertices whose position is not finite
    bool has_bad_normals_ = false, has_bad_values_ = false, has_alpha_ = false;
    // The item that was read last.
    std::array<double, Corners> numbers_{};
    std::vector<double> corners_, corner_uvs_;
};

}  // namespace

Contents read_contents(const std::filesystem::path& file, std::string_view attribute) {
    const std::string bytes = read_file(file);
    return Reader(file, bytes, attribute).read();
}

}  // namespace rekindle::ply
