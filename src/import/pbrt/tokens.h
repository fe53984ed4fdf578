// The words, strings and brackets of a pbrt file.
#pragma once

#include "import/scene_builder.h"

namespace rekindle::pbrt {

class Tokens {
public:
    /// Throws `InputError` if the file cannot be read. So does every method, for bad text.
    explicit Tokens(const std::filesystem::path& file);

    size_t size() const { return text_.size(); }
    Place place() const { return {file_, line_}; }

    bool at_end() { return peek() == '\0'; }
    bool at_string() { return peek() == '"'; }
    /// Takes this bracket if it is next.
    bool take(char bracket);

    std::string_view word();
    double number();
    /// Without its quotes and escapes.
    std::string string();

    /// The first character of the next token, or zero at the end.
    char peek();

private:
    [[noreturn]] void fail_expecting(const std::string& what);

    std::filesystem::path file_;
    std::string text_;
    size_t position_ = 0;
    size_t line_ = 1;
};

}  // namespace rekindle::pbrt
