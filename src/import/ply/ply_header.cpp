#include "import/ply/ply_header.h"

#include <algorithm>
#include <charconv>

#include "import/text.h"

namespace rekindle::ply {
namespace {

struct NamedType {
    std::string_view name, sized_name;
    NumberType type;
};

constexpr NamedType named_types[] = {
    {"char", "int8", {NumberType::Signed, 1}},   {"uchar", "uint8", {NumberType::Unsigned, 1}},
    {"short", "int16", {NumberType::Signed, 2}}, {"ushort", "uint16", {NumberType::Unsigned, 2}},
    {"int", "int32", {NumberType::Signed, 4}},   {"uint", "uint32", {NumberType::Unsigned, 4}},
    {"long", "int64", {NumberType::Signed, 8}},  {"ulong", "uint64", {NumberType::Unsigned, 8}},
    {"half", "float16", {NumberType::Real, 2}},  {"float", "float32", {NumberType::Real, 4}},
    {"double", "float64", {NumberType::Real, 8}}};

NumberType type_named(std::string_view name, const Place& place) {
    for (const NamedType& entry : named_types) {
        if (name == entry.name || name == entry.sized_name) return entry.type;
    }
    place.fail(in_quotes(name) + " is not a type of number");
}

std::optional<std::endian> read_format(std::string_view words, const Place& place) {
    const std::string_view name = take_word(words);
    if (parse_number(words) != 1) place.fail("the version is " + in_quotes(words) + ", not 1.0");
    if (name == "binary_little_endian") return std::endian::little;
    if (name == "binary_big_endian") return std::endian::big;
    if (name == "ascii") return std::nullopt;
    place.fail(in_quotes(name) + " is not ascii, binary_little_endian or binary_big_endian");
}

Element read_element(std::string_view words, const Place& place) {
    Element element{take_word(words), 0, {}, place.line};
    const auto [end, error] =
        std::from_chars(words.data(), words.data() + words.size(), element.count);
    if (error != std::errc() || end != words.data() + words.size()) {
        place.fail(in_quotes(words) + " is not a count of elements");
    }
    return element;
}

Property read_property(std::string_view words, const Place& place) {
    Property property;
    std::string_view type = take_word(words);
    if (type == "list") {
        property.length_type = type_named(take_word(words), place);
        type = take_word(words);
    }
    property.type = type_named(type, place);
    property.name = words;
    if (words.empty()) place.fail("the property has no name");
    return property;
}

/// Throws if the counts need more bytes than are left, even with empty lists and one-digit numbers.
void check_counts(const Header& header, const std::filesystem::path& file, size_t bytes_left) {
    if (!header.byte_order) ++bytes_left;  // the last number needs nothing after it
    for (const Element& element : header.elements) {
        size_t least = 0;
        for (const Property& property : element.properties) {
            least += header.byte_order ? property.length_type.value_or(property.type).bytes : 2;
        }
        if (least > 0 && element.count > bytes_left / least) {
            Place{file, element.line}.fail("the file is too short for " +
                                           std::to_string(element.count) + " of " +
                                           in_quotes(element.name) + "; is it truncated?");
        }
        bytes_left -= element.count * least;
    }
}

}  // namespace

Header read_header(const std::filesystem::path& file, std::string_view bytes) {
    Place place{file};
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        place.fail("the text is in UTF-16; save it as UTF-8");
    }
    Header header;
    header.size = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    bool started = false;
    bool has_format = false;
    // If the header's lines end in a carriage return alone, a line feed after the last one is data.
    bool lone_returns = false;
    for (std::string_view keyword; keyword != "end_header";) {
        if (header.size >= bytes.size()) place.fail("the file ends before end_header");
        const size_t end = std::min(bytes.find_first_of("\r\n", header.size), bytes.size());
        std::string_view words = bytes.substr(header.size, end - header.size);
        const bool crlf = bytes.substr(end).starts_with("\r\n") && !lone_returns;
        lone_returns = !crlf && bytes.substr(end).starts_with('\r');
        header.size = std::min(end + (crlf ? 2 : 1), bytes.size());
        header.lines = ++place.line;

        keyword = take_word(words);
        if (keyword.empty()) continue;
        if (!started) {
            started = lower_case(keyword) == "ply";
            if (!started) place.fail("this is not a PLY file, whose first line is \"ply\"");
        } else if (keyword == "format") {
            header.byte_order = read_format(words, place);
            has_format = true;
        } else if (keyword == "element") {
            header.elements.push_back(read_element(words, place));
        } else if (keyword == "property") {
            if (header.elements.empty()) place.fail("a property comes before any element");
            header.elements.back().properties.push_back(read_property(words, place));
        } else if (keyword == "comment") {
            if (lower_case(take_word(words)) == "texturefile") header.textures.push_back(words);
        } else if (!is_one_of(keyword, {"obj_info", "end_header", "Created"})) {
            // Blender 2.4 wrote "Created by Blender3D" as no comment.
            place.fail(in_quotes(keyword) + " does not belong in a PLY header");
        }
    }
    if (!has_format) place.fail("the header has no format line");
    check_counts(header, file, bytes.size() - header.size);
    return header;
}

}  // namespace rekindle::ply
