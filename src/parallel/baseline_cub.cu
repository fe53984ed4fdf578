// The only file that includes CUB, which is slow to compile.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "device/buffer.h"
#include "device/cuda/check.h"
#include "parallel/baseline.h"

namespace rekindle {
namespace {

template <class Op>
struct Lift {
    RK_INLINE typename Op::Result operator()(typename Op::Input item) const {
        return Op::lift(item);
    }
};

/// CUB combines items without lifting them, and these pass over a NaN on either side.
template <class Op>
struct Extreme {
    RK_INLINE float operator()(float a, float b) const {
        return std::is_same_v<Op, op::Min> ? ::fminf(a, b) : ::fmaxf(a, b);
    }
};

/// CUB takes the number of items from the host. So it selects from `max_size` candidates, in
/// which every position that is not kept holds this.
constexpr uint32_t dropped = 0xffffffffU;

struct Candidate {
    Compaction compaction;

    RK_INLINE uint32_t operator()(uint32_t position) const {
        return compaction.keeps(position) ? compaction.indices_in[position] : dropped;
    }
};

struct IsKept {
    RK_INLINE bool operator()(uint32_t candidate) const { return candidate != dropped; }
};

/// One algorithm and its scratch memory. A `call(memory, bytes)` follows CUB's convention: given
/// no memory, it only says how many bytes it needs.
class Algorithm {
public:
    Algorithm(Device& device, const char* name) : device_(&device), name_(name) {}

    template <class Call>
    void reserve(uint32_t size, const Call& call) {
        if (scratch_.size() > 0 && size <= capacity_) return;
        size_t bytes = 0;
        cuda::check(call(nullptr, bytes, cuda::enter(*device_)), name_);
        if (bytes >= scratch_.size()) scratch_ = Buffer<uint8_t>(*device_, bytes + 1, name_);
        capacity_ = size;
    }

    template <class Call>
    void run(uint32_t size, const Call& call) {
        reserve(size, call);
        size_t bytes = scratch_.size();
        device_->before_launch();
        cuda::check(call(scratch_.data(), bytes, cuda::enter(*device_)), name_);
        device_->after_launch(name_);
    }

    /// For when something other than the size has changed what the call needs.
    void ask_again() { capacity_ = 0; }

private:
    Device* device_;
    const char* name_;
    Buffer<uint8_t> scratch_;
    uint32_t capacity_ = 0;
};

auto selection(const Compaction& compaction) {
    const auto candidates = thrust::make_transform_iterator(thrust::counting_iterator<uint32_t>(0),
                                                            Candidate{compaction});
    return [=](void* memory, size_t& bytes, cudaStream_t stream) {
        return cub::DeviceSelect::If(memory, bytes, candidates, compaction.indices_out,
                                     compaction.size_out, compaction.max_size, IsKept{}, stream);
    };
}

class CubBaseline final : public Baseline {
public:
    explicit CubBaseline(Device& device) : device_(&device) {}

    std::string_view name() const override { return "CUB"; }

    void reduce(op::Sum /*op*/, const float* values, uint32_t size, float* result) override {
        add(sum_, values, size, result);
    }
    void reduce(op::IntegerSum /*op*/, const uint32_t* values, uint32_t size,
                uint64_t* result) override {
        add(integer_sum_, values, size, result);
    }
    void reduce(op::Count /*op*/, const uint32_t* values, uint32_t size,
                uint64_t* result) override {
        add(count_, thrust::make_transform_iterator(values, Lift<op::Count>{}), size, result);
    }
    void reduce(op::Min /*op*/, const float* values, uint32_t size, float* result) override {
        find<op::Min>(min_, values, size, result);
    }
    void reduce(op::Max /*op*/, const float* values, uint32_t size, float* result) override {
        find<op::Max>(max_, values, size, result);
    }

    void exclusive_scan(const uint32_t* values, uint32_t size, uint32_t* sums) override {
        scan_.run(size, [&](void* memory, size_t& bytes, cudaStream_t stream) {
            return cub::DeviceScan::ExclusiveSum(memory, bytes, values, sums, size, stream);
        });
    }

    void compact(const Compaction& compaction) override {
        select_.run(compaction.max_size, selection(compaction));
    }
    void reserve_compaction(uint32_t capacity) override {
        select_.reserve(capacity,
                        selection({nullptr, nullptr, nullptr, capacity, nullptr, nullptr}));
    }

    void histogram(const uint32_t* keys, uint32_t size, uint32_t bins, uint32_t* counts) override {
        if (size == 0) return device_->fill(counts, 0, bins * sizeof(uint32_t));
        if (std::exchange(bins_, bins) != bins) histogram_.ask_again();
        histogram_.run(size, [&](void* memory, size_t& bytes, cudaStream_t stream) {
            return cub::DeviceHistogram::HistogramEven(memory, bytes, keys, counts, int(bins) + 1,
                                                       0U, bins, int(size), stream);
        });
    }

    void sort(const uint32_t* keys, uint32_t size, int bits, uint32_t* sorted) override {
        if (size == 0) return;
        if (std::exchange(bits_, bits) != bits) sort_.ask_again();
        sort_.run(size, [&](void* memory, size_t& bytes, cudaStream_t stream) {
            return cub::DeviceRadixSort::SortKeys(memory, bytes, keys, sorted, size, 0, bits,
                                                  stream);
        });
    }

private:
    Device* device_;
    Algorithm sum_{*device_, "sum (CUB)"};
    Algorithm integer_sum_{*device_, "integer sum (CUB)"};
    Algorithm count_{*device_, "count (CUB)"};
    Algorithm min_{*device_, "min (CUB)"};
    Algorithm max_{*device_, "max (CUB)"};
    Algorithm scan_{*device_, "scan (CUB)"};
    Algorithm select_{*device_, "compact (CUB)"};
    Algorithm histogram_{*device_, "histogram (CUB)"};
    Algorithm sort_{*device_, "sort (CUB)"};
    uint32_t bins_ = 0;
    int bits_ = 0;

    template <class Iterator, class Result>
    static void add(Algorithm& algorithm, Iterator values, uint32_t size, Result* result) {
        algorithm.run(size, [&](void* memory, size_t& bytes, cudaStream_t stream) {
            return cub::DeviceReduce::Sum(memory, bytes, values, result, size, stream);
        });
    }

    template <class Op>
    static void find(Algorithm& algorithm, const float* values, uint32_t size, float* result) {
        algorithm.run(size, [&](void* memory, size_t& bytes, cudaStream_t stream) {
            return cub::DeviceReduce::Reduce(memory, bytes, values, result, size, Extreme<Op>{},
                                             Op::identity(), stream);
        });
    }
};

}  // namespace

std::unique_ptr<Baseline> open_cub_baseline(Device& device) {
    return std::make_unique<CubBaseline>(device);
}

}  // namespace rekindle
