#pragma once

#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "device/device.h"

namespace rekindle {

/// Owns an array in a device's memory. Kernels take the plain pointer. The device must outlive it.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;

    /// The contents are undefined. `purpose` names the buffer if the memory runs out.
    Buffer(Device& device, size_t size, std::string_view purpose)
        : device_(&device),
          data_(static_cast<T*>(device.allocate(size * sizeof(T), purpose))),
          size_(size) {}

    Buffer(Device& device, std::span<const T> values, std::string_view purpose)
        : Buffer(device, values.size(), purpose) {
        upload(values);
    }

    Buffer(const Buffer&) = delete;
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer() {
        if (device_ != nullptr) device_->release(data_, size_ * sizeof(T));
    }

    T* data() const { return data_; }
    size_t size() const { return size_; }

    /// Sets every byte to zero.
    void clear() {
        if (size_ > 0) device_->fill(data_, 0, size_ * sizeof(T));
    }

    /// Overwrites the first `values.size()` elements.
    void upload(std::span<const T> values) {
        if (!values.empty()) device_->upload(data_, values.data(), values.size_bytes());
    }

    /// Waits for the device, and returns the first `count` elements.
    std::vector<T> download(size_t count) const {
        std::vector<T> values(count);
        if (count > 0) device_->download(values.data(), data_, count * sizeof(T));
        return values;
    }
    std::vector<T> download() const { return download(size_); }

    /// Waits for the device, and returns one element.
    T read(size_t index = 0) const {
        T value;
        device_->download(&value, data_ + index, sizeof(T));
        return value;
    }

private:
    void swap(Buffer& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
    }

    Device* device_ = nullptr;
    T* data_ = nullptr;
    size_t size_ = 0;
};

}  // namespace rekindle
