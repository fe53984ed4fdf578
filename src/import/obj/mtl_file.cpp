// MTL is read here and not by tinyobjloader, which takes a bad number for zero, `Kd 0.5` for red
// and the file name after `-s 2` for a number, and cannot say which statements a material has.
#include "import/obj/mtl_file.h"

#include <algorithm>
#include <array>

#include "import/obj/statements.h"
#include "import/text.h"

namespace rekindle {
namespace {

/// Removes up to `most` numbers from the front of `text`, but never its last word, which must name
/// the file. The rest are `fallback`.
std::array<float, 3> take_option_numbers(std::string_view& text, int most, float fallback) {
    std::array<float, 3> numbers{fallback, fallback, fallback};
    for (int i = 0; i < most; ++i) {
        std::string_view rest = text;
        const std::optional<double> number = parse_number(take_word(rest));
        if (!number || rest.empty()) break;
        numbers[i] = float(*number);
        text = rest;
    }
    return numbers;
}

/// Fills one material from the statements that follow its `newmtl`.
class MaterialParser {
public:
    /// `statements` stands on the `newmtl`.
    MaterialParser(const Statements& statements, MtlMaterial& material)
        : statement_(statements), material_(material) {
        material_.name = statement_.name();
        material_.place = statement_.place();
    }

    /// Reads the statement that `statements` now stands on.
    void read_statement() {
        const std::string_view keyword = statement_.keyword();
        if (keyword == "kd") return read_colour("Kd", material_.kd);
        if (keyword == "ks") return read_colour("Ks", material_.ks);
        if (keyword == "ke") return read_colour("Ke", material_.ke);
        if (keyword == "tf" || keyword == "kt") return read_colour("Tf", material_.tf);
        if (keyword == "ns") return read_number("Ns", material_.ns);
        if (keyword == "ni") return read_number("Ni", material_.ni);
        if (keyword == "d") return read_number("d", material_.d);
        if (keyword == "tr") return read_number("Tr", material_.tr);
        if (keyword == "illum") return read_illumination_model();
        if (keyword == "map_kd") return read_map("map_Kd", material_.map_kd);
        if (keyword == "map_ks") return read_map("map_Ks", material_.map_ks);
        if (keyword == "map_ke") return read_map("map_Ke", material_.map_ke);
        if (keyword == "map_d") return read_map("map_d", material_.map_d);
        if (keyword == "bump" || keyword == "map_bump") return read_map("bump", material_.bump);
        if (is_one_of(keyword, {"norm", "map_norm", "map_kn"})) {
            return read_map("norm", material_.norm);
        }
        if (keyword == "map_ns") return read_map("map_Ns", material_.map_ns);
        if (keyword == "refl" || keyword == "map_refl") return read_map("refl", material_.map_refl);
        if (keyword == "map_pr") return read_map("map_Pr", material_.map_pr);
        if (keyword == "map_pm") return read_map("map_Pm", material_.map_pm);
        if (keyword == "map_ps") return read_map("map_Ps", material_.map_ps);
        if (keyword == "pr") return read_number("Pr", material_.pr);
        if (keyword == "pm") return read_number("Pm", material_.pm);
        if (keyword == "ps") return read_number("Ps", material_.ps);
        if (keyword == "pc") return read_number("Pc", material_.pc);
        if (keyword == "pcr") return read_number("Pcr", material_.pcr);
        if (keyword == "aniso") return read_number("aniso", material_.aniso);
        if (keyword == "anisor") return read_number("anisor", material_.anisor);
        if (keyword == "ka") return read_ambient();
        if (keyword == "map_ka") return;
        warn_ignored("the statement " + in_quotes(statement_.spelling()));
    }

private:
    /// The statement's `count` numbers, or none if it was ignored. One number stands for all of
    /// them. More are allowed, since some exporters put an alpha after a colour.
    std::vector<double> read_numbers(const std::string& name, size_t count) {
        const std::vector<std::string_view> words = split(statement_.arguments());
        if (!words.empty() && is_one_of(words[0], {"spectral", "xyz", "-halo"})) {
            warn_ignored(in_quotes(name + " " + std::string(words[0])));
            return {};
        }
        std::vector<double> numbers;
        for (const std::string_view word : words) {
            const std::optional<double> number = parse_number(word);
            if (!number && !spells_non_finite(word)) fail(not_a_number(word));
            // Some exporters write Ni -1 for no index.
            if (!number || !std::isfinite(float(*number)) || (name == "Ni" && *number < 0)) {
                warn_ignored(in_quotes(name + " " + std::string(word)));
                return {};
            }
            // Blender has written a negative Ns for no gloss. Others may be a little off by
            // rounding.
            if (*number < -0.1 && name != "Ns") fail(name + " must not be negative");
            if (*number < 0) warn("a negative " + name + " counts as 0");
            numbers.push_back(std::max(*number, 0.0));
        }
        if (numbers.empty() && !statement_.is_unfinished()) {
            warn(name + " has no number, and was ignored");
            return {};
        }
        if (numbers.size() != 1 && numbers.size() < count) {
            fail(name + " needs " + (count == 1 ? "a number" : "one number or three"));
        }
        numbers.resize(count, numbers[0]);
        return numbers;
    }

    void read_colour(const std::string& name, std::optional<Rgb>& colour) {
        const std::vector<double> rgb = read_numbers(name, 3);
        if (!rgb.empty()) colour = to_float({rgb[0], rgb[1], rgb[2]});
    }

    void read_number(const std::string& name, std::optional<float>& value) {
        const std::vector<double> numbers = read_numbers(name, 1);
        if (!numbers.empty()) value = float(numbers[0]);
    }

    /// Traced light replaces ambient light, so any text will do. But Blender keeps metallic here.
    void read_ambient() {
        std::string_view text = statement_.arguments();
        const double first = parse_number(take_word(text)).value_or(0);
        material_.ka = splat(float(std::clamp(first, 0.0, 1.0)));
    }

    void read_illumination_model() {
        const std::vector<double> numbers = read_numbers("illum", 1);
        if (!numbers.empty()) material_.illum = int(std::min(numbers[0], double(INT32_MAX)));
    }

    /// Options come before the file name, though some exporters put `-bm` after it. A statement
    /// that repeats, as `bump` often does after `map_bump`, keeps the earlier one's options.
    void read_map(const std::string& name, std::optional<MtlMap>& slot) {
        MtlMap map = slot.value_or(MtlMap{});
        map.file = read_options(statement_.name(), map);
        if (const size_t late = map.file.rfind(" -bm "); late != std::string::npos) {
            std::string_view options = std::string_view(map.file).substr(late + 5);
            map.bump_multiplier = float(parse_number(take_word(options)).value_or(1));
            const std::string reordered = std::string(options) + " " + map.file.substr(0, late);
            map.file = read_options(trim(reordered), map);
        }
        if (map.file.empty()) {
            warn(name + " names no file");
            return;
        }
        if (!std::isfinite(map.scale.x + map.scale.y + map.offset.x + map.offset.y +
                           map.bump_multiplier)) {
            fail("the number after -s, -o or -bm is too large");
        }
        map.place = statement_.place();
        slot = std::move(map);
    }

    /// Applies the options at the front of `text` to `map`, and returns what follows them.
    std::string_view read_options(std::string_view text, MtlMap& map) {
        for (std::string_view rest = text;; text = rest) {
            const std::string option = lower_case(take_word(rest));
            if (option == "-s") {
                const auto scale = take_option_numbers(rest, 3, 1);
                map.scale = {scale[0], scale[1]};
            } else if (option == "-o") {
                const auto offset = take_option_numbers(rest, 3, 0);
                map.offset = {offset[0], offset[1]};
            } else if (option == "-bm") {
                map.bump_multiplier = take_option_numbers(rest, 1, 1)[0];
            } else if (option == "-clamp") {
                map.clamp = !lower_case(take_word(rest)).starts_with("off");
            } else if (is_one_of(option, {"-mm", "-t", "-boost", "-texres"})) {
                take_option_numbers(rest, 3, 0);
                warn_ignored("the texture option " + option);
            } else if (is_one_of(option, {"-blendu", "-blendv", "-cc", "-imfchan", "-type",
                                          "-colorspace"})) {
                take_word(rest);
                warn_ignored("the texture option " + option);
            } else {
                return text;
            }
        }
    }

    void warn(const std::string& message) {
        material_.warnings.push_back({statement_.place(), message});
    }
    void warn_ignored(const std::string& what) { warn(what + " is not supported and was ignored"); }

    [[noreturn]] void fail(const std::string& cause) const { statement_.place().fail(cause); }

    const Statements& statement_;
    MtlMaterial& material_;
};

MtlWriter writer_of_heading(const std::string& heading) {
    const auto says = [&](const char* text) { return heading.find(text) != std::string::npos; };
    if (says("# blender mtl file") || says("# blender3d mtl file")) return MtlWriter::OldBlender;
    if (says("# blender") && says("mtl file")) return MtlWriter::Blender;
    if (says("meshlab")) return MtlWriter::MeshLab;
    if (says("sketchup")) return MtlWriter::SketchUp;
    return says("trimesh") ? MtlWriter::Trimesh : MtlWriter::Other;
}

/// For a file that has lost its heading: each writer's defaults give it away.
MtlWriter writer_of_values(const MtlMaterial& mtl) {
    if (mtl.ks == splat(0.5F) && mtl.ni && mtl.ns && mtl.d && !mtl.tr && !mtl.tf &&
        (mtl.ke || mtl.map_ke) && (mtl.ka == splat(1) || mtl.illum == 3)) {
        return MtlWriter::Blender;
    }
    if (mtl.ka == splat(0.2F) && mtl.ks == splat(1) && mtl.ns == 0) return MtlWriter::MeshLab;
    if (mtl.ka == splat(0) && mtl.ks == splat(0.33F) && !mtl.ns) return MtlWriter::SketchUp;
    if (mtl.ka == splat(0.4F) && mtl.ks == splat(0.4F) && mtl.ns == 1) return MtlWriter::Trimesh;
    return MtlWriter::Other;
}

}  // namespace

std::vector<MtlMaterial> read_mtl_file(const std::filesystem::path& file) {
    if (std::filesystem::is_empty(file)) return {};
    std::vector<MtlMaterial> materials;
    Statements statements(file);
    std::optional<MaterialParser> parser;  // of the last material
    while (statements.next()) {
        if (statements.keyword() == "newmtl") {
            parser.emplace(statements, materials.emplace_back());
        } else if (parser && !materials.back().error) {
            try {
                parser->read_statement();
            } catch (const InputError& error) {
                if (statements.is_unfinished()) throw;
                materials.back().error = error;
            }
        }
    }
    const MtlWriter writer = writer_of_heading(statements.heading());
    for (MtlMaterial& material : materials) {
        material.writer = writer != MtlWriter::Other ? writer : writer_of_values(material);
    }
    return materials;
}

}  // namespace rekindle
