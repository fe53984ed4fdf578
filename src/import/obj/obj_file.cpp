// OBJ is read here and not by tinyobjloader, which takes a bad number for zero and knows no line
// numbers. Checking each statement for it was more code than this, and took twice as long.
#include "import/obj/obj_file.h"

#include <algorithm>
#include <charconv>

#include "import/bitmap_file.h"
#include "import/limits.h"
#include "import/obj/obj_faces.h"
#include "import/obj/statements.h"
#include "import/text.h"

namespace rekindle {
namespace {

std::string_view without_leading_blanks(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    return text;
}

/// Removes an index from the front of `text`. Where there is none, it is 0.
int64_t take_index(std::string_view& text) {
    constexpr size_t most_digits = 9;
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    int64_t index = 0;
    size_t digits = 0;
    for (; digits < std::min(text.size(), most_digits) && uint8_t(text[digits] - '0') < 10;
         ++digits) {
        index = 10 * index + (text[digits] - '0');
    }
    text.remove_prefix(digits);
    return negative ? -index : index;
}

/// Removes `1`, `1/2`, `1//3` or `1/2/3` from the front of `text`.
ObjIndices take_corner(std::string_view& text) {
    ObjIndices corner{take_index(text)};
    for (int64_t* index : {&corner.uv, &corner.normal}) {
        if (!text.starts_with('/')) break;
        text.remove_prefix(1);
        *index = take_index(text);
    }
    return corner;
}

class ObjParser {
public:
    explicit ObjParser(const std::filesystem::path& file) : statements_(file), faces_(file, obj_) {}

    ObjFile parse() {
        while (statements_.next()) {
            const std::string_view keyword = statements_.keyword();
            if (keyword == "f") {
                read_face();
            } else if (keyword == "v") {
                if (read_numbers(3) >= 6) add_colour();
                add_position({numbers_[0], numbers_[1], numbers_[2]});
            } else if (keyword == "vn") {
                read_numbers(3);
                add_normal({numbers_[0], numbers_[1], numbers_[2]});
            } else if (keyword == "vt") {
                read_numbers(1);
                add_uv({numbers_[0], numbers_[1], 0});
            } else {
                read_other_statement();
            }
        }
        faces_.finish();
        finish_colours();
        return std::move(obj_);
    }

private:
    /// Nearly all numbers are plain ones, whose end need not be looked for first.
    double take_number(std::string_view& text) const {
        double number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error == std::errc() && std::isfinite(number) && (end == text.end() || *end == ' ')) {
            text = without_leading_blanks({end, text.end()});
            return number;
        }
        const std::string_view word = take_word(text);
        const std::optional<double> parsed = parse_number(word);
        if (!parsed) fail(not_a_number(word));
        return *parsed;
    }

    /// Returns how many the statement has.
    size_t read_numbers(size_t least) {
        numbers_ = {};
        size_t count = 0;
        for (std::string_view rest = statements_.arguments(); !rest.empty(); ++count) {
            const double number = take_number(rest);
            if (count < numbers_.size()) numbers_[count] = number;
        }
        if (count < least) {
            fail(in_quotes(statements_.keyword()) + " has " + std::to_string(count) +
                 " numbers but needs " + std::to_string(least));
        }
        return count;
    }

    void read_face() {
        indices_.clear();
        for (std::string_view rest = statements_.arguments(); !rest.empty();) {
            indices_.push_back(take_corner(rest));
            if (!rest.empty() && !is_blank(rest.front())) {
                fail(in_quotes(statements_.arguments()) + " is not a list of vertex indices");
            }
            rest = without_leading_blanks(rest);
            limits::face_corners.check(indices_.size(), statements_.place());
        }
        if (indices_.size() >= 3) {
            return faces_.add(indices_, {statements_.place().line, material_, smoothing_group_});
        }
        if (statements_.is_unfinished()) fail("the file is cut short within a face");
        warn("faces with fewer than three corners were ignored");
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
        limits::vertices.check(obj_.positions.size(), statements_.place());
    }

    /// Scanners append a colour to a position. This comes before that position is added.
    void add_colour() {
        const auto channel = [&](size_t i) { return float(std::clamp(numbers_[i], 0.0, 255.0)); };
        obj_.colours.resize(obj_.positions.size(), splat(255));
        obj_.colours.push_back({channel(3), channel(4), channel(5)});
        brightest_ = std::max(brightest_, max_component(obj_.colours.back()));
    }

    /// The colours are sRGB, from 0 to 1 or else to 255. A vertex without one is white.
    void finish_colours() {
        if (obj_.colours.empty()) return;
        obj_.colours.resize(obj_.positions.size(), splat(255));
        const float white = brightest_ < 2 ? 1 : 255;
        const auto decode = [&](float c) { return linear_from_srgb(std::min(c / white, 1.0F)); };
        for (Rgb& c : obj_.colours) c = {decode(c.x), decode(c.y), decode(c.z)};
    }

    void add_normal(Vec3d normal) {
        if (!is_finite(to_float(normal))) fail("the normal is too large");
        obj_.normals.push_back(to_float(normal));
    }

    void add_uv(Vec3d uv) {
        if (!is_finite(to_float(uv))) fail("the texture coordinate is too large");
        obj_.uvs.push_back({float(uv.x), float(uv.y)});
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
    std::array<double, 6> numbers_{};  ///< the first of the statement's
    ObjFile obj_;
    std::map<std::string, uint32_t> materials_{{"", 0}};
    std::map<std::string, uint32_t> groups_{{"", 0}, {"0", 0}, {"off", 0}};
    uint32_t material_ = 0;
    uint32_t smoothing_group_ = 0;
    float brightest_ = 0;  ///< of the colours
    ObjFaces faces_;
    std::vector<ObjIndices> indices_;
};

}  // namespace

ObjFile read_obj_file(const std::filesystem::path& file) { return ObjParser(file).parse(); }

}  // namespace rekindle
