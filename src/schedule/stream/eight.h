// Eight records side by side, so that a CPU's compiler can make vector code of the path code.
//
// That code is the GPU's, and every lane rounds as it would alone, so the bytes stay equal. GCC 12
// manages it if the body of `each_lane`, with all that it calls,
//
//     has no loop left, and touches no memory but `Eight`s and its own variables;
//     merges a `Flag`, never a `bool`, where branches meet, and picks a struct with `select`;
//     has no `const` struct that is built within a branch, which it would keep in memory.
//
// Otherwise the code is right but slower, and tests/layers says which function it is.
#pragma once

#include <array>
#include <type_traits>
#include <utility>

#include "core/portable.h"

/// A function that is compiled by itself, with all that it calls inlined.
#ifdef REKINDLE_SANITIZE
#define RK_VECTOR_STAGE
#else
#define RK_VECTOR_STAGE [[gnu::flatten, gnu::noinline]]
#endif

namespace rekindle {

inline constexpr int vector_lanes = 8;

template <class Body>
RK_INLINE void each_lane(Body body) {
#pragma omp simd
    for (int lane = 0; lane < vector_lanes; ++lane) body(lane);
}

/// Four words of a record, and one word of eight records.
using FourWords = uint32_t __attribute__((vector_size(16)));
using EightWords = uint32_t __attribute__((vector_size(32)));

/// A record for each lane, with the same word of all eight in one vector.
template <class T>
class Eight {
public:
    Eight() = default;

    /// Reads the record that `record_of(lane)` refers to.
    template <class RecordOf>
    RK_INLINE explicit Eight(RecordOf record_of) {
        const auto records = addresses<const char>(record_of);
        for_each_block([&](size_t first) {
            const auto pair = [&](int lane) {
                return __builtin_shufflevector(read(records[lane], first),
                                               read(records[lane + 4], first), 0, 1, 2, 3, 4, 5, 6,
                                               7);
            };
            transpose({pair(0), pair(1), pair(2), pair(3)}, [&](int word, EightWords lanes) {
                *reinterpret_cast<EightWords*>(words_[first + word]) = lanes;
            });
        });
    }

    /// Writes to the record that `record_of(lane)` refers to.
    template <class RecordOf>
    RK_INLINE void copy_to(RecordOf record_of) const {
        const auto records = addresses<char>(record_of);
        for_each_block([&](size_t first) {
            const auto* words = reinterpret_cast<const EightWords*>(words_[first]);
            transpose({words[0], words[1], words[2], words[3]}, [&](int lane, EightWords pair) {
                write(records[lane], first, __builtin_shufflevector(pair, pair, 0, 1, 2, 3));
                write(records[lane + 4], first, __builtin_shufflevector(pair, pair, 4, 5, 6, 7));
            });
        });
    }

    RK_INLINE T operator[](int lane) const { return get(lane, std::make_index_sequence<size>()); }
    RK_INLINE void set(int lane, const T& record) {
        set(lane, record, std::make_index_sequence<size>());
    }

private:
    static constexpr size_t size = sizeof(T) / 4;
    struct Block {
        EightWords a, b, c, d;
    };

    RK_INLINE static FourWords read(const char* record, size_t word) {
        FourWords words;
        memcpy(&words, record + 4 * word, sizeof words);
        return words;
    }
    RK_INLINE static void write(char* record, size_t word, FourWords words) {
        memcpy(record + 4 * word, &words, sizeof words);
    }

    template <size_t... Word>
    RK_INLINE T get(int lane, std::index_sequence<Word...> /*words*/) const {
        T record;
        const auto put = [&](size_t index, uint32_t bits) {
            memcpy(reinterpret_cast<char*>(&record) + 4 * index, &bits, 4);
        };
        (put(Word, words_[Word][lane]), ...);
        return record;
    }

    template <size_t... Word>
    RK_INLINE void set(int lane, const T& record, std::index_sequence<Word...> /*words*/) {
        const auto word = [&](size_t index) {
            uint32_t bits;
            memcpy(&bits, reinterpret_cast<const char*>(&record) + 4 * index, 4);
            return bits;
        };
        ((words_[Word][lane] = word(Word)), ...);
    }

    template <class Byte, class RecordOf>
    RK_INLINE static std::array<Byte*, vector_lanes> addresses(RecordOf record_of) {
        std::array<Byte*, vector_lanes> records;
#pragma GCC unroll 8
        for (int lane = 0; lane < vector_lanes; ++lane) {
            auto* record = &record_of(lane);
            static_assert(std::is_same_v<const T*, const std::remove_pointer_t<decltype(record)>*>);
            records[lane] = reinterpret_cast<Byte*>(record);
        }
        return records;
    }

    /// Blocks have four words, so the last may overlap the one before.
    template <class Visit>
    RK_INLINE static void for_each_block(Visit visit) {
        static_assert(size >= 4);
#pragma GCC unroll 8
        for (size_t first = 0; first < size; first += 4) visit(first < size - 4 ? first : size - 4);
    }

    /// Takes each half of the four vectors as a matrix of 4 × 4, and calls `take(index, column)`.
    template <class Take>
    RK_INLINE static void transpose(const Block& in, Take take) {
        const EightWords ab_low = __builtin_shufflevector(in.a, in.b, 0, 8, 1, 9, 4, 12, 5, 13);
        const EightWords ab_high = __builtin_shufflevector(in.a, in.b, 2, 10, 3, 11, 6, 14, 7, 15);
        const EightWords cd_low = __builtin_shufflevector(in.c, in.d, 0, 8, 1, 9, 4, 12, 5, 13);
        const EightWords cd_high = __builtin_shufflevector(in.c, in.d, 2, 10, 3, 11, 6, 14, 7, 15);
        take(0, __builtin_shufflevector(ab_low, cd_low, 0, 1, 8, 9, 4, 5, 12, 13));
        take(1, __builtin_shufflevector(ab_low, cd_low, 2, 3, 10, 11, 6, 7, 14, 15));
        take(2, __builtin_shufflevector(ab_high, cd_high, 0, 1, 8, 9, 4, 5, 12, 13));
        take(3, __builtin_shufflevector(ab_high, cd_high, 2, 3, 10, 11, 6, 7, 14, 15));
    }

    alignas(32) uint32_t words_[size][vector_lanes];
};

}  // namespace rekindle
