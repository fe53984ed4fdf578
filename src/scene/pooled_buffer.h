#pragma once

#include "device/buffer.h"
#include "scene/ranges.h"

namespace rekindle {

/// An array in a device's memory that grows, and whose ranges can be given back and used again. The
/// first write allocates no more than it needs, so a scene that is never edited pays nothing.
template <class T>
class PooledBuffer {
public:
    /// `purpose` names it if the memory runs out.
    PooledBuffer(Device& device, const char* purpose) : device_(&device), purpose_(purpose) {}

    /// A write past the end may change it.
    T* data() const { return buffer_.data(); }

    void write(size_t first, std::span<const T> values) {
        if (values.empty()) return;
        reach(first, first + values.size());
        device_->upload(data() + first, values.data(), values.size_bytes());
    }

    /// Sets a range aside, which the caller then writes.
    IndexRange take(size_t count) {
        const IndexRange range{free_.take(count, end_), uint32_t(count)};
        end_ = std::max<size_t>(end_, range.end());
        taken_ += count;
        return range;
    }

    /// The same, for a range that a kernel writes.
    IndexRange take_on_device(size_t count) {
        const IndexRange range = take(count);
        reach(range.first, range.end());
        return range;
    }

    /// Any part of what was taken.
    void give_back(IndexRange range) {
        free_.give_back(range);
        taken_ -= range.count;
    }

    /// Whether it is large, and mostly gaps.
    bool is_wasteful() const { return end_ > 4 * taken_ + 4096; }

private:
    /// Grows to `end`, and keeps what lies before `first`.
    void reach(size_t first, size_t end) {
        if (end <= buffer_.size()) return;
        Buffer<T> larger(*device_, buffer_.size() > 0 ? end + end / 4 : end, purpose_);
        if (first > 0)
            device_->copy(larger.data(), data(), std::min(first, buffer_.size()) * sizeof(T));
        buffer_ = std::move(larger);
    }

    Device* device_;
    const char* purpose_;
    Buffer<T> buffer_;
    FreeRanges free_;
    size_t end_ = 0;  ///< of the last range that was ever taken
    size_t taken_ = 0;
};

}  // namespace rekindle
