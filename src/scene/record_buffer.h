#pragma once

#include <cstring>

#include "device/buffer.h"

namespace rekindle {

/// A small table in a device's memory, with a copy on the host that tells what an edit changed.
/// Records are compared as bytes, so `T` should fill its padding with named members.
template <class T>
class RecordBuffer {
public:
    /// Uploads each run of records that differ from those it holds. If there are more than it has
    /// room for, it uploads all of them, and `data` changes.
    void assign(Device& device, std::vector<T> records, std::string_view purpose) {
        if (records.size() > buffer_.size()) {
            buffer_ = Buffer<T>(device, records, purpose);
        } else {
            upload_changes(device, records);
        }
        held_ = std::move(records);
    }

    const T* data() const { return buffer_.data(); }

private:
    void upload_changes(Device& device, std::span<const T> records) {
        const auto changed = [&](size_t index) {
            if (index >= held_.size()) return true;
            const auto bytes = std::as_bytes(records.subspan(index, 1));
            const auto held = std::as_bytes(std::span(held_).subspan(index, 1));
            return std::memcmp(bytes.data(), held.data(), sizeof(T)) != 0;
        };
        for (size_t end = 0; end < records.size(); ++end) {
            const size_t first = end;
            while (end < records.size() && changed(end)) ++end;
            if (end == first) continue;
            device.upload(buffer_.data() + first, &records[first], (end - first) * sizeof(T));
        }
    }

    Buffer<T> buffer_;
    std::vector<T> held_;
};

}  // namespace rekindle
