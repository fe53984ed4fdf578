#pragma once

#include <map>

#include "support/program.h"

namespace rekindle::test {

/// Names and contents.
using Files = std::map<std::string, std::string>;

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (size_t i = text.find(from); i != std::string::npos; i = text.find(from, i + to.size())) {
        text.replace(i, from.size(), to);
    }
    return text;
}

inline std::string repeated(const std::string& text, size_t count) {
    std::string all;
    all.reserve(text.size() * count);
    for (size_t i = 0; i < count; ++i) all += text;
    return all;
}

/// A PNG file whose rows are stored without compression. Its checksums are not valid.
inline std::string png(uint32_t width, uint32_t height, char bits, char colour_type,
                       const std::string& rows, const std::string& palette = "") {
    const auto word = [](size_t n) {
        return std::string{char(n >> 24), char(n >> 16), char(n >> 8), char(n)};
    };
    const auto chunk = [&](const char* type, const std::string& body) {
        return word(body.size()) + type + body + "____";
    };
    const size_t size = rows.size();
    const std::string block{0x78, 1, 1, char(size), char(size >> 8), char(~size), char(~size >> 8)};
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR", word(width) + word(height) + std::string{bits, colour_type, 0, 0, 0}) +
           (palette.empty() ? "" : chunk("PLTE", palette)) + chunk("IDAT", block + rows + "____") +
           chunk("IEND", "");
}

class FilesTest : public ProgramTest {
protected:
    void write_all(const Files& files) const {
        for (const auto& [name, contents] : files) {
            std::filesystem::create_directories(path(name).parent_path());
            write(name, contents);
        }
    }
};

}  // namespace rekindle::test
