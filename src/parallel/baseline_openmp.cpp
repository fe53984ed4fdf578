#include <algorithm>
#include <numeric>
#include <vector>

#include "parallel/baseline.h"

namespace rekindle {
namespace {

// OpenMP's own `max` starts from the least finite float under Clang, and so loses -infinity.
#pragma omp declare reduction(highest:float : omp_out = max(omp_in, omp_out)) \
    initializer(omp_priv = omp_orig)

class OpenMpBaseline final : public Baseline {
public:
    explicit OpenMpBaseline(Device& device)
        : device_(&device), threads_(device.info().processors), starts_(threads_ + 1) {}

    std::string_view name() const override { return "OpenMP"; }

    void reduce(op::Sum /*op*/, const float* values, uint32_t size, float* result) override {
        *result = add<op::Sum>(values, size);
    }
    void reduce(op::Count /*op*/, const uint32_t* values, uint32_t size,
                uint64_t* result) override {
        *result = add<op::Count>(values, size);
    }
    void reduce(op::IntegerSum /*op*/, const uint32_t* values, uint32_t size,
                uint64_t* result) override {
        *result = add<op::IntegerSum>(values, size);
    }
    void reduce(op::Min /*op*/, const float* values, uint32_t size, float* result) override {
        *result = -largest(values, size, -1);
    }
    void reduce(op::Max /*op*/, const float* values, uint32_t size, float* result) override {
        *result = largest(values, size, 1);
    }

    void exclusive_scan(const uint32_t* values, uint32_t size, uint32_t* sums) override {
        device_->before_launch();
        scan(
            size, [=](uint32_t i) { return values[i]; },
            [=](uint32_t i, uint32_t before, uint32_t /*limit*/) { sums[i] = before; });
        device_->after_launch("scan (OpenMP)");
    }

    void compact(const Compaction& compaction) override {
        const uint32_t* from = compaction.indices_in;
        device_->before_launch();
        *compaction.size_out = scan(
            min(*compaction.size_in, compaction.max_size),
            [=](uint32_t i) { return compaction.flags[from[i]] != 0 ? 1U : 0U; },
            [=](uint32_t i, uint32_t before, uint32_t limit) {
                // A branch on random flags is often mispredicted. So dropped indices are stored
                // too, for as long as a survivor of this chunk is still to overwrite them.
                if (before < limit) compaction.indices_out[before] = from[i];
            });
        device_->after_launch("compact (OpenMP)");
    }
    void reserve_compaction(uint32_t /*capacity*/) override {}

    void histogram(const uint32_t* keys, uint32_t size, uint32_t bins, uint32_t* counts) override {
        device_->before_launch();
        std::fill_n(counts, bins, 0);
#pragma omp parallel for num_threads(threads_) reduction(+ : counts[ : bins])
        for (size_t i = 0; i < size; ++i) {
            if (keys[i] < bins) ++counts[keys[i]];
        }
        device_->after_launch("histogram (OpenMP)");
    }

    /// OpenMP has no sort, so this runs on one thread.
    void sort(const uint32_t* keys, uint32_t size, int /*bits*/, uint32_t* sorted) override {
        device_->before_launch();
        std::sort(sorted, std::copy_n(keys, size, sorted));
        device_->after_launch("sort");
    }

private:
    Device* device_;
    int threads_;
    std::vector<uint32_t> starts_;

    template <class Op>
    typename Op::Result add(const typename Op::Input* values, uint32_t size) {
        device_->before_launch();
        typename Op::Result sum = 0;
#pragma omp parallel for simd num_threads(threads_) reduction(+ : sum)
        for (size_t i = 0; i < size; ++i) sum += Op::lift(values[i]);
        device_->after_launch("reduce (OpenMP)");
        return sum;
    }

    /// The maximum of `sign` times each value.
    float largest(const float* values, uint32_t size, float sign) {
        device_->before_launch();
        float high = -infinity;
#pragma omp parallel for simd num_threads(threads_) reduction(highest : high)
        for (size_t i = 0; i < size; ++i) high = max(op::Max::lift(sign * values[i]), high);
        device_->after_launch("reduce (OpenMP)");
        return high;
    }

    /// Each thread sums `value_of(i)` over a chunk. It then walks the chunk again, and calls
    /// `store(i, the sum before i, the sum at the chunk's end)`. Returns the total.
    template <class ValueOf, class Store>
    uint32_t scan(uint32_t size, ValueOf value_of, Store store) {
        const auto edge = [&](int chunk) { return uint32_t(uint64_t(size) * chunk / threads_); };
#pragma omp parallel for num_threads(threads_)
        for (int chunk = 0; chunk < threads_; ++chunk) {
            uint32_t sum = 0;
            for (uint32_t i = edge(chunk), end = edge(chunk + 1); i < end; ++i) sum += value_of(i);
            starts_[chunk + 1] = sum;
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
#pragma omp parallel for num_threads(threads_)
        for (int chunk = 0; chunk < threads_; ++chunk) {
            uint32_t before = starts_[chunk];
            const uint32_t limit = starts_[chunk + 1];
            for (uint32_t i = edge(chunk), end = edge(chunk + 1); i < end; ++i) {
                const uint32_t value = value_of(i);
                store(i, before, limit);
                before += value;
            }
        }
        return starts_.back();
    }
};

}  // namespace

std::unique_ptr<Baseline> open_openmp_baseline(Device& device) {
    return std::make_unique<OpenMpBaseline>(device);
}

}  // namespace rekindle
