#include "import/obj/obj_file.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>

#include "import/obj/statements.h"
#include "import/polygon.h"
#include "import/text.h"

namespace rekindle {
namespace {

constexpr size_t most_corners = 65536;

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
    explicit ObjParser(const std::filesystem::path& file) : statements_(file) {}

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
        return std::move(obj_);
    }

private:
    int_type underflow() override {
        while (statements_.next()) {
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

    /// Whether this statement is geometry. Throws if it is, but is malformed.
    bool check_geometry() {
        const std::string_view keyword = statements_.keyword();
        if (keyword == "f") {
            check_indices();
        } else if (keyword == "v") {
            if (count_numbers(3) >= 6) warn("vertex colours are not supported and were ignored");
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
        for (const char c : statements_.arguments()) {
            digits = c >= '0' && c <= '9' ? digits + 1 : 0;
            if (digits > 9 || (digits == 0 && c != '/' && c != '-' && c != '+' && !is_blank(c))) {
                fail(in_quotes(statements_.arguments()) + " is not a list of vertex indices");
            }
        }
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
    }

    void add_normal(Vec3d normal) {
        if (!is_finite(to_float(normal))) fail("the normal is too large");
        obj_.normals.push_back(to_float(normal));
    }

    void add_uv(Vec3d uv) {
        if (!is_finite(to_float(uv))) fail("the texture coordinate is too large");
        obj_.uvs.push_back({float(uv.x), float(uv.y)});
    }

    /// Indices count from 1, or backwards from the latest entry.
    uint32_t resolve(int index, size_t count, const char* what) const {
        const int64_t resolved = index > 0 ? index - 1 : int64_t(count) + index;
        if (resolved < 0 || resolved >= int64_t(count)) {
            fail(std::string("the face refers to ") + what + " " + std::to_string(index) +
                 ", but " + std::to_string(count) + " come before it, numbered from 1");
        }
        return uint32_t(resolved);
    }

    /// Some tools strip all normals or texture coordinates but leave their indices.
    uint32_t resolve_optional(int index, size_t count, const char* what) {
        if (index == 0) return ObjCorner::none;
        if (count > 0) return resolve(index, count, what);
        warn(std::string("faces refer to a ") + what + ", but the file gives none");
        return ObjCorner::none;
    }

    ObjCorner resolve(const tinyobj::index_t& index) {
        return {resolve(index.vertex_index, obj_.positions.size(), "vertex"),
                resolve_optional(index.texcoord_index, obj_.uvs.size(), "texture coordinate"),
                resolve_optional(index.normal_index, obj_.normals.size(), "normal")};
    }

    void add_face(std::span<const tinyobj::index_t> indices) {
        if (indices.size() > most_corners) fail("a face may have at most 65536 corners");
        corners_.clear();
        for (const tinyobj::index_t& index : indices) corners_.push_back(resolve(index));
        const auto add_triangle = [&](uint32_t a, uint32_t b, uint32_t c) {
            obj_.triangles.push_back(
                {{corners_[a], corners_[b], corners_[c]}, material_, smoothing_group_});
        };
        if (corners_.size() < 3) {
            warn("faces with fewer than three corners were ignored");
        } else if (corners_.size() == 3) {
            add_triangle(0, 1, 2);
        } else {
            outline_.clear();
            for (const ObjCorner& corner : corners_) {
                outline_.push_back(obj_.positions[corner.position]);
            }
            for (const auto& [a, b, c] : triangulate(outline_)) add_triangle(a, b, c);
        }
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
    std::vector<ObjCorner> corners_;
    std::vector<Vec3d> outline_;
};

}  // namespace

ObjFile read_obj_file(const std::filesystem::path& file) { return ObjParser(file).parse(); }

}  // namespace rekindle
