#include "import/ply/ply_values.h"

#include "import/bytes.h"
#include "import/text.h"

namespace rekindle::ply {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

double from_half(uint16_t bits) {
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    if (exponent == 31) return std::numeric_limits<double>::infinity();
    const double size =
        exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 != 0 ? -size : size;
}

template <typename Unsigned>
double load_integer(const char* bytes, NumberType type, std::endian order) {
    const auto bits = load_number<Unsigned>(bytes, order);
    return type.kind == NumberType::Signed ? double(std::make_signed_t<Unsigned>(bits))
                                           : double(bits);
}

double decode(const char* bytes, NumberType type, std::endian order) {
    const bool real = type.kind == NumberType::Real;
    switch (type.bytes) {
        case 1: return load_integer<uint8_t>(bytes, type, order);
        case 2:
            return real ? from_half(load_number<uint16_t>(bytes, order))
                        : load_integer<uint16_t>(bytes, type, order);
        case 4:
            return real ? load_number<float>(bytes, order)
                        : load_integer<uint32_t>(bytes, type, order);
        default:
            return real ? load_number<double>(bytes, order)
                        : load_integer<uint64_t>(bytes, type, order);
    }
}

}  // namespace

Values::Values(const std::filesystem::path& file, std::string_view bytes, const Header& header)
    : place_{file, header.byte_order ? 0 : header.lines + 1},
      bytes_(bytes),
      position_(header.size),
      byte_order_(header.byte_order) {}

void Values::begin_item(const Element& element, uint64_t index) {
    element_ = element.name;
    index_ = index;
}

void Values::end_item() {
    if (byte_order_) return;
    const size_t next = bytes_.find_first_not_of(" \t", position_);
    if (next != std::string_view::npos && !is_blank(bytes_[next])) {
        fail("the numbers on this line do not match the header's properties");
    }
}

double Values::next(NumberType type) {
    const double number = next_or_nan(type);
    if (std::isnan(number)) fail("a number is not finite");
    return number;
}

double Values::next_or_nan(NumberType type) {
    if (!byte_order_) return next_in_text();
    const double number = decode(&take(type.bytes).front(), type, *byte_order_);
    return std::isfinite(number) ? number : not_a_number;
}

double Values::next_in_text() {
    const std::string_view word = take_word();
    const std::optional<double> number = parse_number(word);
    if (!number && !spells_non_finite(word)) fail(in_quotes(word) + " is not a finite number");
    return number.value_or(not_a_number);
}

uint64_t Values::next_length(NumberType type) {
    const double length = next(type);
    if (length < 0 || length != std::floor(length)) fail("a list's length is not a count");
    if (length > double(bytes_.size() - position_)) {
        fail("a list is longer than the rest of the file; is it truncated?");
    }
    return uint64_t(length);
}

void Values::skip(const Property& property) {
    const uint64_t count = property.length_type ? next_length(*property.length_type) : 1;
    for (uint64_t i = 0; i < count; ++i) byte_order_ ? take(property.type.bytes) : take_word();
}

bool Values::has_more() const { return !trim(bytes_.substr(position_)).empty(); }

void Values::fail(std::string_view cause) const {
    const std::string byte = byte_order_ ? ", near byte " + std::to_string(position_) : "";
    place_.fail(std::string(element_) + " " + std::to_string(index_) + byte + ": " +
                std::string(cause));
}

std::string_view Values::take_word() {
    for (; position_ < bytes_.size() && is_blank(bytes_[position_]); ++position_) {
        const bool lone_return =
            bytes_[position_] == '\r' && !bytes_.substr(position_).starts_with("\r\n");
        if (bytes_[position_] == '\n' || lone_return) ++place_.line;
    }
    size_t size = 1;
    while (position_ + size < bytes_.size() && !is_blank(bytes_[position_ + size])) ++size;
    return take(size);
}

std::string_view Values::take(size_t size) {
    if (size > bytes_.size() - position_) fail("the file ends here; is it truncated?");
    position_ += size;
    return bytes_.substr(position_ - size, size);
}

}  // namespace rekindle::ply
