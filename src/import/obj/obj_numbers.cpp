#include "import/obj/obj_numbers.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>

#include "import/limits.h"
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
/// time, and nothing else.
class GeometryStream : public std::streambuf {
public:
    GeometryStream(Statements& statements, ObjNumbers& numbers)
        : statements_(statements), numbers_(numbers) {}

private:
    using Kind = ObjNumbers::Kind;

    int_type underflow() override {
        while (statements_.next()) {
            const Kind kind = checked_kind();
            numbers_.statements.push_back({kind, 0, statements_.current()});
            if (kind == Kind::Other) continue;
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

    /// Throws if the statement is geometry, but is malformed.
    Kind checked_kind() const {
        const std::string_view keyword = statements_.keyword();
        if (keyword == "f") {
            check_indices();
            return Kind::Face;
        }
        if (!is_one_of(keyword, {"v", "vn", "vt"}) || has_non_finite()) return Kind::Other;
        const int count = count_numbers(keyword == "vt" ? 1 : 3);
        if (keyword == "v") return count >= 6 ? Kind::ColouredPosition : Kind::Position;
        return keyword == "vn" ? Kind::Normal : Kind::Uv;
    }

    bool has_non_finite() const {
        const std::string_view text = statements_.arguments();
        return std::ranges::any_of(text, [](char c) { return c == 'n' || c == 'N'; }) &&
               std::ranges::any_of(split(text), spells_non_finite);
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

    [[noreturn]] void fail(const std::string& cause) const { statements_.place().fail(cause); }

    Statements& statements_;
    ObjNumbers& numbers_;
    std::string line_;
};

}  // namespace

ObjNumbers read_obj_numbers(Statements statements, const Statements::Stretch& stretch) {
    tinyobj::callback_t callbacks;
    callbacks.normal_cb = callbacks.texcoord_cb = [](void* to, double x, double y, double z) {
        static_cast<ObjNumbers*>(to)->vectors.push_back({x, y, z});
    };
    callbacks.vertex_cb = [](void* to, double x, double y, double z, double /*weight*/) {
        static_cast<ObjNumbers*>(to)->vectors.push_back({x, y, z});
    };
    callbacks.index_cb = [](void* to, tinyobj::index_t* corners, int count) {
        ObjNumbers& face = *static_cast<ObjNumbers*>(to);
        face.statements.back().corners = count;
        for (const tinyobj::index_t& corner : std::span(corners, count))
            face.indices.push_back(
                {corner.vertex_index, corner.texcoord_index, corner.normal_index});
    };

    ObjNumbers numbers;
    statements.select(stretch);
    GeometryStream geometry(statements, numbers);
    std::istream stream(&geometry);
    stream.exceptions(std::ios::badbit);  // lets errors out of `underflow`
    try {
        tinyobj::LoadObjWithCallback(stream, callbacks, &numbers);
    } catch (const InputError&) {
        numbers.failure = std::current_exception();
    }
    return numbers;
}

}  // namespace rekindle
