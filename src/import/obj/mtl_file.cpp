#include "import/obj/mtl_file.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "import/obj/statements.h"
#include "import/text.h"

namespace rekindle {
namespace {

/// tinyobjloader's spelling of a keyword that is given in lower case, or nothing.
std::string_view spelling(std::string_view keyword, Words known) {
    if (keyword == "kt") keyword = "tf";
    if (keyword == "map_bump") keyword = "bump";
    if (keyword == "map_kn" || keyword == "map_norm") keyword = "norm";
    const auto* match = std::ranges::find(known, keyword, lower_case);
    return match == known.end() ? "" : *match;
}

Rgb to_rgb(std::span<const double, 3> values) {
    return to_float({values[0], values[1], values[2]});
}

/// One material's statements, checked and written out again in full. tinyobjloader would take a
/// bad number for zero, `Kd 0.5` for red, and the file name after `-s 2` for a number.
class MaterialText {
public:
    explicit MaterialText(const Statements& newmtl) {
        material_.name = newmtl.name();
        material_.place = newmtl.place();
    }

    void add(const Statements& statement) {
        const std::string_view keyword = statement.keyword();
        if (const auto colour = spelling(keyword, {"Kd", "Ks", "Ke", "Tf"}); !colour.empty()) {
            add_numbers(colour, statement, 3);
        } else if (const auto number = spelling(keyword, {"Ns", "Ni", "d", "Tr", "illum"});
                   !number.empty()) {
            add_numbers(number, statement, 1);
        } else if (const auto map =
                       spelling(keyword, {"map_Kd", "map_Ks", "map_Ke", "map_d", "bump", "norm"});
                   !map.empty()) {
            add_map(map, statement);
        } else if (!is_one_of(keyword, {"ka", "map_ka"})) {  // traced light replaces ambient light
            warn(statement, "the statement " + in_quotes(statement.spelling()));
        }
    }

    MtlMaterial parse() {
        std::istringstream stream(text_);
        std::map<std::string, int> names;
        std::vector<tinyobj::material_t> parsed;
        tinyobj::LoadMtl(&names, &parsed, &stream, nullptr, nullptr);
        const tinyobj::material_t& from = parsed.at(0);
        MtlMaterial& to = material_;
        if (given("Kd")) to.kd = to_rgb(from.diffuse);
        if (given("Ks")) to.ks = to_rgb(from.specular);
        if (given("Ke")) to.ke = to_rgb(from.emission);
        if (given("Tf")) to.tf = to_rgb(from.transmittance);
        if (given("Ns")) to.ns = float(from.shininess);
        if (given("Ni")) to.ni = float(from.ior);
        if (given("illum")) to.illum = from.illum;
        to.opacity = std::clamp(float(from.dissolve), 0.0F, 1.0F);
        to.map_kd = to_map("map_Kd", from.diffuse_texname, from.diffuse_texopt);
        to.map_ks = to_map("map_Ks", from.specular_texname, from.specular_texopt);
        to.map_ke = to_map("map_Ke", from.emissive_texname, from.emissive_texopt);
        to.map_d = to_map("map_d", from.alpha_texname, from.alpha_texopt);
        to.bump = to_map("bump", from.bump_texname, from.bump_texopt);
        to.norm = to_map("norm", from.normal_texname, from.normal_texopt);
        return std::move(material_);
    }

private:
    std::optional<MtlMap> to_map(std::string_view keyword, const std::string& file,
                                 const tinyobj::texture_option_t& options) const {
        if (!given(keyword)) return std::nullopt;
        MtlMap map{file,
                   {material_.place.file, given_.at(keyword)},
                   {float(options.scale[0]), float(options.scale[1])},
                   {float(options.origin_offset[0]), float(options.origin_offset[1])},
                   options.clamp,
                   float(options.bump_multiplier)};
        if (!std::isfinite(map.scale.x + map.scale.y + map.offset.x + map.offset.y +
                           map.bump_multiplier)) {
            map.place.fail("the number after -s, -o or -bm is too large");
        }
        return map;
    }

    bool given(std::string_view keyword) const { return given_.contains(keyword); }

    void write(const Statements& statement, std::string_view keyword, std::string_view arguments) {
        given_[keyword] = statement.place().line;
        text_.append(keyword).append(" ").append(arguments).append("\n");
    }

    void warn(const Statements& statement, const std::string& what) {
        material_.warnings.push_back(
            {statement.place(), what + " is not supported and was ignored"});
    }

    /// One number stands for all `count`. A fourth after a colour is an alpha that nothing reads.
    void add_numbers(std::string_view keyword, const Statements& statement, size_t count) {
        const std::vector<std::string_view> words = split(statement.arguments());
        if (!words.empty() && is_one_of(words[0], {"spectral", "xyz", "-halo"})) {
            warn(statement, in_quotes(std::string(keyword) + " " + std::string(words[0])));
            return;
        }
        for (const std::string_view word : words) {
            const auto value = parse_number(word);
            if (!value || !std::isfinite(float(*value))) statement.place().fail(not_a_number(word));
            if (*value < 0 && is_one_of(keyword, {"Ns", "Ni"})) {
                // Blender has written a negative Ns for no gloss, and others Ni -1 for no index.
                warn(statement, "a negative " + std::string(keyword));
                if (keyword == "Ns") write(statement, keyword, "0");
                return;
            }
            if (*value < 0) statement.place().fail(std::string(keyword) + " must not be negative");
        }
        if (words.size() != 1 && words.size() < count) {
            statement.place().fail(std::string(keyword) + " needs " +
                                   (count == 1 ? "a number" : "one number or three"));
        }
        std::string numbers;
        for (size_t i = 0; i < count; ++i) numbers.append(words[i % words.size()]).append(" ");
        write(statement, keyword, numbers);
    }

    /// Removes up to `most` numbers from `text`, but never its last word, and pads them to `most`.
    static std::string take_numbers(std::string_view& text, int most, std::string_view padding) {
        std::string numbers;
        for (int i = 0; i < most; ++i) {
            std::string_view rest = text;
            const std::string_view word = take_word(rest);
            const bool is_number = !rest.empty() && parse_number(word);
            numbers.append(" ").append(is_number ? word : padding);
            if (is_number) text = rest;
        }
        return numbers + " ";
    }

    /// Removes one option from the front of `text` and appends it to `options` if we use it.
    bool take_option(std::string_view& text, std::string& options, const Statements& statement) {
        std::string_view rest = text;
        const std::string option = lower_case(take_word(rest));
        if (option == "-s" || option == "-o") {
            options += option + take_numbers(rest, 3, option == "-s" ? "1" : "0");
        } else if (option == "-bm") {
            options += option + take_numbers(rest, 1, "1");
        } else if (option == "-clamp") {
            options += option + " " + lower_case(take_word(rest)) + " ";
        } else if (is_one_of(option, {"-mm", "-t", "-boost", "-texres"})) {
            take_numbers(rest, 3, "");
            warn(statement, "the texture option " + option);
        } else if (is_one_of(option,
                             {"-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace"})) {
            take_word(rest);
            warn(statement, "the texture option " + option);
        } else {
            return false;
        }
        text = rest;
        return true;
    }

    /// Options come before the file name, though some exporters put `-bm` after it.
    void add_map(std::string_view keyword, const Statements& statement) {
        std::string_view file = statement.name();
        std::string options;
        while (take_option(file, options, statement)) {
        }
        if (const size_t late = file.rfind(" -bm "); late != std::string_view::npos) {
            options.append(file.substr(late + 1)).append(" ");
            file = trim(file.substr(0, late));
        }
        if (file.empty()) {
            material_.warnings.push_back(
                {statement.place(), std::string(keyword) + " names no file"});
        } else {
            write(statement, keyword, options.append(file));
        }
    }

    MtlMaterial material_;
    std::string text_;
    std::map<std::string_view, size_t> given_;  ///< keywords and their lines
};

}  // namespace

std::vector<MtlMaterial> read_mtl_file(const std::filesystem::path& file) {
    if (std::filesystem::is_empty(file)) return {};
    std::vector<MaterialText> texts;
    for (Statements statements(file); statements.next();) {
        if (statements.keyword() == "newmtl") {
            texts.emplace_back(statements);
        } else if (!texts.empty()) {
            texts.back().add(statements);
        }
    }
    std::vector<MtlMaterial> materials;
    materials.reserve(texts.size());
    for (MaterialText& text : texts) materials.push_back(text.parse());
    return materials;
}

}  // namespace rekindle
