#include "film/packed.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace rekindle {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr size_t group_size = 64;
constexpr size_t word = sizeof(uint64_t);

/// A group begins with the width of its values and, unless that is 0, a mask of those it stores.
struct GroupHead {
    size_t width = 0;
    uint64_t mask = 0;

    size_t size() const { return width == 0 ? 1 : 1 + word; }
    size_t group_bytes() const { return size() + width * std::popcount(mask); }
};

GroupHead read_head(std::string_view bytes) {
    GroupHead head{uint8_t(bytes.front())};
    if (head.width > 0) bytes.copy(reinterpret_cast<char*>(&head.mask), word, 1);
    return head;
}

void append_group(std::span<const uint64_t> values, std::string& bytes) {
    GroupHead head;
    uint64_t all_bits = 0;
    for (size_t i = 0; i < values.size(); ++i) {
        all_bits |= values[i];
        head.mask |= uint64_t{values[i] != 0} << i;
    }
    head.width = (std::bit_width(all_bits) + 7) / 8;

    // Each value is written as a whole word, whose zero bytes the next one overwrites.
    std::array<char, 1 + word + group_size * word> group;
    group[0] = char(head.width);
    std::memcpy(&group[1], &head.mask, word);
    char* next = &group[1 + word];
    for (uint64_t left = head.mask; left != 0; left &= left - 1, next += head.width) {
        std::memcpy(next, &values[std::countr_zero(left)], word);
    }
    bytes.append(group.data(), head.group_bytes());
}

}  // namespace

std::string pack(std::span<const uint64_t> values) {
    std::string bytes;
    for (size_t first = 0; first < values.size(); first += group_size) {
        append_group(values.subspan(first, std::min(group_size, values.size() - first)), bytes);
    }
    return bytes;
}

bool is_packed(std::string_view bytes, size_t count) {
    for (size_t first = 0; first < count; first += group_size) {
        if (bytes.empty()) return false;
        const GroupHead head = read_head(bytes);
        const bool past_the_end = size_t(std::bit_width(head.mask)) > count - first;
        if (head.width > word || past_the_end || head.group_bytes() > bytes.size()) return false;
        bytes.remove_prefix(head.group_bytes());
    }
    return bytes.empty();
}

void add_packed(std::string_view bytes, std::span<uint64_t> sums) {
    for (size_t first = 0; first < sums.size(); first += group_size) {
        const GroupHead head = read_head(bytes);
        const char* next = bytes.data() + head.size();
        for (uint64_t left = head.mask; left != 0; left &= left - 1, next += head.width) {
            uint64_t value = 0;
            std::memcpy(&value, next, head.width);
            sums[first + std::countr_zero(left)] += value;
        }
        bytes.remove_prefix(head.group_bytes());
    }
}

}  // namespace rekindle
