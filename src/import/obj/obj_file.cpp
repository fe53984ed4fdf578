#include "import/obj/obj_file.h"

#include <algorithm>

#include "core/in_order.h"
#include "import/limits.h"
#include "import/obj/obj_colours.h"
#include "import/obj/obj_numbers.h"
#include "import/text.h"

namespace rekindle {
namespace {

/// Takes the file's statements in order.
class ObjParser {
public:
    explicit ObjParser(const std::filesystem::path& file)
        : statements_(file), place_{file}, faces_(file, obj_) {}

    ObjFile parse() {
        const Statements whole = statements_;
        const std::vector<Statements::Stretch> stretches = whole.cut(obj_stretch_bytes);
        make_and_take_in_order(
            stretches.size(), [&](size_t i) { return read_obj_numbers(whole, stretches[i]); },
            [&](const ObjNumbers& numbers) { take(numbers); });
        faces_.finish();
        check_flawed_positions();
        obj_.has_polypaint = colours_.has_polypaint();
        obj_.colours = colours_.finish(obj_.positions.size());
        return std::move(obj_);
    }

private:
    void take(const ObjNumbers& numbers) {
        using Kind = ObjNumbers::Kind;
        auto vector = numbers.vectors.begin();
        std::span<const ObjIndices> indices = numbers.indices;
        for (const auto& [kind, corners, text] : numbers.statements) {
            place_.line = text.lines_before + 1;
            if (kind == Kind::ColouredPosition || kind == Kind::Other) {
                statements_.select(text);
                statements_.next();
            }
            switch (kind) {
                case Kind::ColouredPosition: add_colour(); [[fallthrough]];
                case Kind::Position: add_position(*vector++); break;
                case Kind::Normal: add_normal(*vector++); break;
                case Kind::Uv: add_uv(*vector++); break;
                case Kind::Face: add_face(indices.first(corners)); break;
                case Kind::Other: read_other_statement(); break;
            }
            indices = indices.subspan(corners);
        }
        if (numbers.failure) std::rethrow_exception(numbers.failure);
    }

    /// Takes a `v`, `vn` or `vt` with a number that is not finite.
    void read_flawed_vertex() {
        const std::string_view keyword = statements_.keyword();
        const std::vector<std::string_view> words = split(statements_.arguments());
        const auto flaw = std::ranges::find_if(words, spells_non_finite);
        if (keyword == "vn") {
            obj_.normals.push_back(splat(std::numeric_limits<float>::quiet_NaN()));
            warn("normals that are not finite were computed from their faces");
        } else if (keyword == "vt") {
            obj_.uvs.push_back({0, 0});
            warn("texture coordinates that are not finite count as 0");
        } else if (flaw - words.begin() < 3) {
            flawed_positions_[uint32_t(obj_.positions.size())] = place_.line;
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
    }

    void check_flawed_positions() const {
        if (flawed_positions_.empty()) return;
        for (const ObjTriangle& triangle : obj_.triangles) {
            for (const ObjCorner& corner : triangle.corners) {
                const auto flaw = flawed_positions_.find(corner.position);
                if (flaw == flawed_positions_.end()) continue;
                Place{place_.file, flaw->second}.fail("the position is not a finite number");
            }
        }
    }

    void read_other_statement() {
        const std::string_view keyword = statements_.keyword();
        const ObjName named{std::string(statements_.name()), place_.line};
        if (is_one_of(keyword, {"v", "vn", "vt"})) {
            read_flawed_vertex();
        } else if (keyword == "usemtl") {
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
        limits::vertices.check(obj_.positions.size(), place_);
    }

    /// This comes before the statement's position is added.
    void add_colour() { colours_.add(obj_.positions.size(), statements_.arguments()); }

    void add_normal(Vec3d normal) {
        if (!is_finite(to_float(normal))) fail("the normal is too large");
        obj_.normals.push_back(to_float(normal));
    }

    void add_uv(Vec3d uv) {
        if (!is_finite(to_float(Vec3d{uv.x, uv.y, 0}))) fail("the texture coordinate is too large");
        obj_.uvs.push_back({float(uv.x), float(uv.y)});
    }

    void add_face(std::span<const ObjIndices> corners) {
        if (corners.size() < 3) return warn("faces with fewer than three corners were ignored");
        faces_.add(corners, {place_.line, material_, smoothing_group_});
    }

    /// Text that is not OBJ at all would otherwise give a warning for every line.
    void warn(std::string_view message) {
        constexpr size_t most_warnings = 16;
        const auto repeats = [&](const Warning& earlier) { return earlier.message == message; };
        if (obj_.warnings.size() < most_warnings && std::ranges::none_of(obj_.warnings, repeats)) {
            obj_.warnings.push_back({place_, std::string(message)});
        }
    }

    [[noreturn]] void fail(const std::string& cause) const { place_.fail(cause); }

    Statements statements_;  ///< on the current statement, if that needs its text
    Place place_;
    ObjFile obj_;
    std::map<std::string, uint32_t> materials_{{"", 0}};
    std::map<std::string, uint32_t> groups_{{"", 0}, {"0", 0}, {"off", 0}};
    uint32_t material_ = 0;
    uint32_t smoothing_group_ = 0;
    ObjColours colours_;
    std::map<uint32_t, size_t> flawed_positions_;  ///< with their lines
    ObjFaces faces_;
};

}  // namespace

ObjFile read_obj_file(const std::filesystem::path& file) { return ObjParser(file).parse(); }

}  // namespace rekindle
