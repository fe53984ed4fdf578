#include "import/obj/obj_file.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>

#include "import/limits.h"
#include "import/obj/obj_colours.h"
#include "import/obj/obj_faces.h"
#include "import/obj/statements.h"
#include "import/text.h"

namespace rekindle {
namespace {

/// Most numbers are short decimals, which this accepts without converting them.
bool is_number(std::string_view word) {
    int digits = 0;
    int points = 0;
    for (const char c : word) {
        digits += int(c >= '0' && c <= '9');
        points += int(c == '.');
    }
    const bool plain = digits > 0 && points <= 1 &&
                       size_t(digits) + points + size_t(word[0] == '-') == word.size();
    return plain || parse_number(word);
}

/// The stream that tinyobjloader reads. The library takes a bad number for zero, knows no line
/// numbers and splits names at spaces. So it is handed the geometry one checked statement at a
/// time, and when it calls back, `statements_` is still on that statement.
class ObjParser : public std::streambuf {
public:
    explicit ObjParser(const std::filesystem::path& file) : statements_(file), faces_(file, obj_) {}

    ObjFile parse() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, double x, double y, double z, double /*weight*/) {
            static_cast<ObjParser*>(self)->add_position({x, y, z});
        };
        callbacks.normal_cb = [](void* self, double x, double y, double z) {
            static_cast<ObjParser*>(self)->add_normal({x, y, z});
        };
        callbacks.texcoord_cb = [](void* self, double u, double v, double /*w*/) {
            static_cast<ObjParser*>(self)->add_uv({u, v, 0});
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<ObjParser*>(self)->add_face({corners, size_t(count)});
        };
        std::istream stream(this);
        stream.exceptions(std::ios::badbit);  // lets errors out of `underflow`
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        faces_.finish();
        check_flawed_positions();
        obj_.has_polypaint = colours_.has_polypaint();
        obj_.colours = colours_.finish(obj_.positions.size());
        return std::move(obj_);
    }

private:
    int_type underflow() override {
        while (statements_.next()) {
            if (read_flawed_vertex()) continue;
            if (!check_geometry()) {
                read_other_statement();
                continue;
            }
            line_.assign(statements_.keyword()).push_back(' ');
            line_.append(statements_.arguments()).push_back('\n');
            // After `1//`, the library would take the next corner for a normal's index.
            for (size_t i = line_.size() - 1; i > 0; --i) {
                if (line_[i - 1] == '/' && is_blank(line_[i])) line_[i - 1] = ' ';
            }
            setg(line_.data(), line_.data(), line_.data() + line_.size());
            return traits_type::to_int_type(line_[0]);
        }
        return traits_type::eof();
    }

    /// Takes a `v`, `vn` or `vt` with a number that is not finite, and returns whether it was one.
    bool read_flawed_vertex() {
        const std::string_view keyword = statements_.keyword();
        const std::string_view text = statements_.arguments();
        if (keyword[0] != 'v' ||
            std::ranges::none_of(text, [](char c) { return c == 'n' || c == 'N'; }))
            return false;
        const std::vector<std::string_view> words = split(text);
        const auto flaw = std::ranges::find_if(words, spells_non_finite);
        if (flaw == words.end()) return false;
        if (keyword == "vn") {
            obj_.normals.push_back(splat(std::numeric_limits<float>::quiet_NaN()));
            warn("normals that are not finite were computed from their faces");
        } else if (keyword == "vt") {
            obj_.uvs.push_back({0, 0});
            warn("texture coordinates that are not finite count as 0");
        } else if (keyword != "v") {
            return false;
        } else if (flaw - words.begin() < 3) {
            flawed_positions_[uint32_t(obj_.positions.size())] = statements_.place().line;
            add_position({});
            warn("vertices that are not finite were ignored, since no face uses them");
        } else {
            const auto coordinate = [&](size_t i) {
                if (!parse_number(words[i])) fail(not_a_number(words[i]));
                return parse_number(words[i]).value_or(0);
            };
            if (words.size() >= 6) add_colour();
            add_position({coordinate(0), coordinate(1), coordinate(2)});
            warn("colours that are not finite count as 0");
        }
        return true;
    }

    void check_flawed_positions() const {
        if (flawed_positions_.empty()) return;
        for (const ObjTriangle& triangle : obj_.triangles) {
            for (const ObjCorner& corner : triangle.corners) {
                const auto flaw = flawed_positions_.find(corner.position);
                if (flaw == flawed_positions_.end()) continue;
                Place{statements_.place().file, flaw->second}.fail(
                    "the position is not a finite number");
            }
        }
    }

    /// Whether this statement is geometry. Throws if it is, but is malformed.
    bool check_geometry() {
        const std::string_view keyword = statements_.keyword();
        if (keyword == "f") {
            check_indices();
        } else if (keyword == "v") {
            if (count_numbers(3) >= 6) add_colour();
        } else if (keyword == "vn" || keyword == "vt") {
            count_numbers(keyword == "vn" ? 3 : 1);
        } else {
            return false;
        }
        return true;
    }

    int count_numbers(int least) const {
        int count = 0;
        for (std::string_view rest = statements_.arguments(); !rest.empty(); ++count) {
            const std::string_view word = take_word(rest);
            if (!is_number(word)) fail(not_a_number(word));
        }
        if (count < least) {
            fail(in_quotes(statements_.keyword()) + " has " + std::to_string(count) +
                 " numbers but needs " + std::to_string(least));
        }
        return count;
    }

    void check_indices() const {
        int digits = 0;
        size_t corners = 0;
        char before = ' ';
        for (const char c : statements_.arguments()) {
            digits = c >= '0' && c <= '9' ? digits + 1 : 0;
            const bool sign = (c == '-' || c == '+') && (before == '/' || is_blank(before));
            if (digits > 9 || (digits == 0 && c != '/' && !sign && !is_blank(c))) {
                fail(in_quotes(statements_.arguments()) + " is not a list of vertex indices");
            }
            corners += size_t(is_blank(before) && !is_blank(c));
            before = c;
        }
        limits::face_corners.check(corners, statements_.place());
        if (corners < 3 && statements_.is_unfinished()) fail("the file is cut short within a face");
    }

    void read_other_statement() {
        const std::string_view keyword = statements_.keyword();
        const ObjName named{std::string(statements_.name()), statements_.place().line};
        if (keyword == "usemtl") {
            const auto [entry, is_new] = materials_.try_emplace(named.name, obj_.materials.size());
            if (is_new) obj_.materials.push_back(named);
            material_ = entry->second;
        } else if (keyword == "mtllib") {
            obj_.libraries.push_back(named);
        } else if (keyword == "#mrgb") {
            if (!colours_.add_polypaint(statements_.arguments()))
                warn("a damaged #MRGB line was ignored");
        } else if (keyword == "s") {
            const std::string group = lower_case(statements_.arguments());
            smoothing_group_ = groups_.try_emplace(group, groups_.size()).first->second;
        } else if (keyword == "l" || keyword == "p") {
            warn("lines and points have no surface and were ignored");
        } else if (keyword != "g" && keyword != "o") {
            warn("the statement " + in_quotes(statements_.spelling()) +
                 " is not supported and was ignored");
        }
    }

    void add_position(Vec3d position) {
        if (!is_finite(to_float(position))) fail("the position is too large");
        obj_.positions.push_back(position);
        limits::vertices.check(obj_.positions.size(), statements_.place());
    }

    /// This comes before the statement's position is added.
    void add_colour() { colours_.add(obj_.positions.size(), statements_.arguments()); }

    void add_normal(Vec3d normal) {
        if (!is_finite(to_float(normal))) fail("the normal is too large");
        obj_.normals.push_back(to_float(normal));
    }

    void add_uv(Vec3d uv) {
        if (!is_finite(to_float(uv))) fail("the texture coordinate is too large");
        obj_.uvs.push_back({float(uv.x), float(uv.y)});
    }

    void add_face(std::span<const tinyobj::index_t> corners) {
        if (corners.size() < 3) return warn("faces with fewer than three corners were ignored");
        indices_.clear();
        for (const tinyobj::index_t& corner : corners) {
            indices_.push_back({corner.vertex_index, corner.texcoord_index, corner.normal_index});
        }
        faces_.add(indices_, {statements_.place().line, material_, smoothing_group_});
    }

    /// Text that is not OBJ at all would otherwise give a warning for every line.
    void warn(std::string_view message) {
        constexpr size_t most_warnings = 16;
        const auto repeats = [&](const Warning& earlier) { return earlier.message == message; };
        if (obj_.warnings.size() < most_warnings && std::ranges::none_of(obj_.warnings, repeats)) {
            obj_.warnings.push_back({statements_.place(), std::string(message)});
        }
    }

    [[noreturn]] void fail(const std::string& cause) const { statements_.place().fail(cause); }

    Statements statements_;
    std::string line_;
    ObjFile obj_;
    std::map<std::string, uint32_t> materials_{{"", 0}};
    std::map<std::string, uint32_t> groups_{{"", 0}, {"0", 0}, {"off", 0}};
    uint32_t material_ = 0;
    uint32_t smoothing_group_ = 0;
    ObjColours colours_;
    std::map<uint32_t, size_t> flawed_positions_;  ///< with their lines
    ObjFaces faces_;
    std::vector<ObjIndices> indices_;
};

}  // namespace

ObjFile read_obj_file(const std::filesystem::path& file) { return ObjParser(file).parse(); }

}  // namespace rekindle
