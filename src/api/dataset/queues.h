// How the threads of a data set wait for each other.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>

namespace rekindle {

/// First in, first out, between any threads.
template <class Item>
class Channel {
public:
    void push(Item item) {
        const std::scoped_lock lock(mutex_);
        items_.push_back(std::move(item));
        changed_.notify_one();
    }

    /// Waits for an item. There is none once the channel is closed and empty.
    std::optional<Item> pop() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closed_ || !items_.empty(); });
        if (items_.empty()) return {};
        Item item = std::move(items_.front());
        items_.pop_front();
        return item;
    }

    void close() {
        const std::scoped_lock lock(mutex_);
        closed_ = true;
        changed_.notify_all();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Item> items_;
    bool closed_ = false;
};

/// Bytes that threads take before they fill them. One share always fits, however large.
class MemoryBudget {
public:
    /// Gives its bytes back when it goes.
    class Share {
    public:
        /// Waits until there is room.
        Share(MemoryBudget& budget, size_t bytes) : budget_(&budget), bytes_(bytes) {
            std::unique_lock lock(budget.mutex_);
            budget.freed_.wait(
                lock, [&] { return budget.taken_ == 0 || budget.taken_ + bytes <= budget.limit_; });
            budget.taken_ += bytes;
        }
        Share(const Share&) = delete;
        Share& operator=(const Share&) = delete;
        ~Share() { resize(0); }

        /// Once the true size is known. It does not wait.
        void resize(size_t bytes) {
            const std::scoped_lock lock(budget_->mutex_);
            budget_->taken_ += bytes - bytes_;
            bytes_ = bytes;
            budget_->freed_.notify_all();
        }

    private:
        MemoryBudget* budget_;
        size_t bytes_;
    };

    explicit MemoryBudget(size_t limit) : limit_(limit) {}

private:
    std::mutex mutex_;
    std::condition_variable freed_;
    size_t limit_;
    size_t taken_ = 0;
};

}  // namespace rekindle
