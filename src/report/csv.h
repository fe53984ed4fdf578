// CSV as RFC 4180 has it, but with plain newlines.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace rekindle {

/// Text or a number, in the form that it takes in the file.
class CsvField {
public:
    /// Text that a spreadsheet would run as a formula gets an apostrophe in front. Any bytes
    /// will do, since they are made `printable`.
    CsvField(std::string_view text);
    CsvField(const std::string& text) : CsvField(std::string_view(text)) {}
    CsvField(const char* text) : CsvField(std::string_view(text)) {}
    /// The shortest digits that read back the same. A number that is not finite is left empty.
    CsvField(double number);
    CsvField(std::integral auto number) : encoded_(std::to_string(number)) {}

    const std::string& encoded() const { return encoded_; }

private:
    std::string encoded_;
};

/// One line of a file, with its newline: `csv_row({"regen", 0.97, 1024})`.
std::string csv_row(const std::vector<CsvField>& fields);

}  // namespace rekindle
