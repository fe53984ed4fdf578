#include "report/csv.h"

#include <fmt/core.h>

#include <cmath>

#include "plot/escape.h"

namespace rekindle {
namespace {

/// Some spreadsheets skip white space before they look for a formula.
bool looks_like_formula(std::string_view text) {
    const size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && text.find_first_of("=+-@") == first;
}

}  // namespace

CsvField::CsvField(std::string_view text) {
    if (looks_like_formula(text)) encoded_.push_back('\'');
    for (const char c : printable(text)) encoded_.append(c == '"' ? 2 : 1, c);
    // In many countries a spreadsheet also splits at semicolons.
    if (text.find_first_of(",;\"\t\r\n") != std::string_view::npos) {
        encoded_ = fmt::format("\"{}\"", encoded_);
    }
}

CsvField::CsvField(double number)
    : encoded_(std::isfinite(number) ? fmt::format("{}", number) : "") {}

std::string csv_row(const std::vector<CsvField>& fields) {
    std::string row;
    for (const CsvField& field : fields) {
        if (&field != fields.data()) row += ',';
        row += field.encoded();
    }
    return row + '\n';
}

}  // namespace rekindle
