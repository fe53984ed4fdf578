#include "scene/content_hash.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "scene/fields.h"

namespace rekindle {
namespace {

static_assert(std::endian::native == std::endian::little,
              "numbers are hashed as they lie in memory");

/// Types that are only numbers, with no padding between them.
template <class T>
concept PackedNumbers = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec2> ||
                        std::is_same_v<T, Vec3> || std::is_same_v<T, Vec3d> ||
                        std::is_same_v<T, std::array<uint32_t, 3>>;

class ContentHasher {
public:
    template <class T>
    void add(const T& value) {
        const auto add_inner = [&](const auto& inner) { add(inner); };
        if constexpr (PackedNumbers<T>) {
            add_bytes(&value, sizeof(T));
        } else if constexpr (is_a<T, std::optional>) {
            add_word(value.has_value());
            if (value) add(*value);
        } else if constexpr (is_a<T, std::variant>) {
            add_word(value.index());
            std::visit(add_inner, value);
        } else if constexpr (std::is_aggregate_v<T>) {
            for_each_field(value, add_inner);
        } else if constexpr (PackedNumbers<typename T::value_type>) {
            add_word(value.size());
            add_bytes(value.data(), value.size() * sizeof(value[0]));
        } else {
            add_word(value.size());
            for (const auto& element : value) add(element);
        }
    }

    /// Files, names and warnings do not change the image, so they are left out.
    void add(const std::string& /*name*/) {}
    void add(const std::filesystem::path& /*file*/) {}
    void add(const std::vector<std::filesystem::path>& /*files*/) {}
    void add(const std::vector<std::string>& /*warnings*/) {}

    uint64_t hash() const { return state_; }

private:
    /// Each step can be undone, so a change to one word always changes the hash.
    void add_word(uint64_t word) {
        constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        state_ = (state_ + word + 1) * golden_ratio;
        state_ = (state_ ^ state_ >> 32) * golden_ratio;
        state_ ^= state_ >> 29;
    }

    void add_bytes(const void* bytes, size_t count) {
        for (size_t done = 0; done < count; done += 8) {
            uint64_t word = 0;
            std::memcpy(&word, static_cast<const char*>(bytes) + done,
                        std::min<size_t>(count - done, 8));
            add_word(word);
        }
    }

    uint64_t state_ = 0;
};

}  // namespace

std::string content_hash(const Scene& scene) {
    ContentHasher hasher;
    hasher.add(scene.description());
    return fmt::format("{:016x}", hasher.hash());
}

}  // namespace rekindle
