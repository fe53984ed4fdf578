// Filling a large array takes less time than the page faults that it causes. Huge pages have few,
// and threads can take them side by side.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>

namespace rekindle {

/// For memory that has not been written yet, and that will be filled. The kernel may decline.
inline void prefer_huge_pages(void* memory, size_t bytes) {
    constexpr size_t huge_page = size_t{2} << 20;
    if (bytes < 2 * huge_page) return;
    const size_t before = -reinterpret_cast<uintptr_t>(memory) % huge_page;
    ::madvise(static_cast<char*>(memory) + before, (bytes - before) / huge_page * huge_page,
              MADV_HUGEPAGE);
}

/// Takes the page faults of memory that holds nothing yet, on all threads.
inline void touch_pages(void* memory, size_t bytes) {
    constexpr size_t page = 4096;
    if (bytes < size_t{8} << 20) return;
#pragma omp parallel for
    for (size_t i = 0; i < bytes; i += page) static_cast<volatile char*>(memory)[i] = 0;
}

/// Reserves that many more items in a vector or a string, and returns whether that moved it.
template <class Array>
bool reserve_more(Array& array, size_t more) {
    if (array.size() + more <= array.capacity()) return false;
    array.reserve(std::max(array.size() + more, 2 * array.size()));
    prefer_huge_pages(array.data(), array.capacity() * sizeof(array[0]));
    return true;
}

/// The same for items that are sure to come.
template <class Array>
void make_room(Array& array, size_t more) {
    if (reserve_more(array, more))
        touch_pages(array.data() + array.size(), more * sizeof(array[0]));
}

}  // namespace rekindle
