// The numbers that follow a PLY header, as text or in binary.
#pragma once

#include "import/ply/ply_header.h"

namespace rekindle::ply {

/// Reads the file's items in order. Its errors name the item, and its line or byte.
class Values {
public:
    Values(const std::filesystem::path& file, std::string_view bytes, const Header& header);

    void begin_item(const Element& element, uint64_t index);
    /// In text, an item must end its line.
    void end_item();

    /// The next number, which must be finite.
    double next(NumberType type);
    /// The next number, or NaN if it is not finite.
    double next_or_nan(NumberType type);
    /// The next number, which must be a whole one that is not negative.
    uint64_t next_length(NumberType type);
    /// Passes over a number or a list, whatever its values.
    void skip(const Property& property);

    /// In bytes from the file's start. Only a binary file may `seek`, and not past its end.
    size_t position() const { return position_; }
    void seek(size_t position) { position_ = position; }
    /// From now on the file ends there.
    void stop_at(size_t end) { bytes_ = bytes_.substr(0, end); }
    size_t bytes_left() const { return bytes_.size() - position_; }

    /// Whether anything but blanks is left.
    bool has_more() const;

    [[noreturn]] void fail(std::string_view cause) const;

private:
    /// It stands apart, so that reading a binary number is short enough to inline.
    [[gnu::noinline]] double next_in_text();
    std::string_view take_word();
    std::string_view take(size_t size);

    Place place_;
    std::string_view bytes_;
    size_t position_;
    std::optional<std::endian> byte_order_;
    std::string_view element_;
    uint64_t index_ = 0;
};

}  // namespace rekindle::ply
