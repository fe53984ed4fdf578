#pragma once

#include <memory>
#include <vector>

namespace rekindle {

template <class T>
struct UnclearingAllocator : std::allocator<T> {
    template <class Record>
    void construct(Record* place) const {
        ::new (place) Record;
    }
};

/// Records that it adds without a value have none, where a `std::vector` would clear them all on
/// one thread. It is for large arrays that threads then fill side by side.
template <class T>
using UnclearedVector = std::vector<T, UnclearingAllocator<T>>;

}  // namespace rekindle
