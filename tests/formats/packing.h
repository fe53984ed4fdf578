// Writing the bytes of binary test files.
#pragma once

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <random>
#include <string>

#include "import/import_test.h"

namespace rekindle::test {

template <typename Number>
std::string pack(std::initializer_list<Number> numbers, std::endian order = std::endian::little) {
    std::string bytes;
    for (const Number number : numbers) {
        auto one = std::bit_cast<std::array<char, sizeof(Number)>>(number);
        if (order != std::endian::native) std::ranges::reverse(one);
        bytes.append(one.data(), one.size());
    }
    return bytes;
}

/// `text` with its first `from` changed.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    const size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    return at == std::string::npos ? text : text.replace(at, from.size(), to);
}

using Triangles = std::vector<std::array<uint32_t, 3>>;

/// Changes a few bytes of a good file, again and again. Each result must be refused, or be sound.
inline void expect_damage_is_survived(const std::string& good, const auto& load) {
    std::mt19937 random(7);
    int refused = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::string bytes = good;
        for (int i = 0; i <= trial % 3; ++i) {
            bytes[random() % bytes.size()] = char(trial % 2 == 0 ? random() : '0' + random() % 10);
        }
        try {
            const SceneDescription scene = load(bytes);
            for (const Shape& shape : scene.shapes) {
                const Mesh& mesh = std::get<Mesh>(shape.geometry);
                for (const auto& triangle : mesh.triangles) {
                    for (const uint32_t i : triangle) ASSERT_TRUE(is_finite(mesh.positions.at(i)));
                }
            }
        } catch (const InputError&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 50);
}

}  // namespace rekindle::test
