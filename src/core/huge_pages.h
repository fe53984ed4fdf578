// Filling a large array takes less time than the page faults that it causes. Huge pages have few.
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

/// Makes room in a vector or a string for that many more items, which will all come.
template <class Array>
void make_room(Array& array, size_t more) {
    if (array.size() + more <= array.capacity()) return;
    array.reserve(std::max(array.size() + more, 2 * array.size()));
    prefer_huge_pages(array.data(), array.capacity() * sizeof(array[0]));
}

}  // namespace rekindle
