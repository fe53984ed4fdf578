// The algorithms that give one value.
#include <cmath>
#include <numeric>

#include "parallel/benchmark/bench.h"
#include "parallel/moments.h"
#include "parallel/reduce.h"
#include "parallel/warp_reduce.h"

namespace rekindle::benchmark {
namespace {

template <class Op>
class Reductions {
public:
    using Item = typename Op::Input;
    using Result = typename Op::Result;

    Reductions(Bench& bench, std::string algorithm, const Input<Item>& input)
        : bench_(bench), device_(bench.device()), algorithm_(std::move(algorithm)), input_(input) {}

    void sweep_sizes(uint32_t last) {
        for (const uint32_t size : Bench::sizes_to(last)) {
            resize(size);
            bench_.measure_baselines(algorithm_, size, expected(),
                                     [&](Baseline& baseline, Device& device, Result* result) {
                                         baseline.reduce(Op{}, input_.on(device), size, result);
                                     });
            for (const auto& method : reduce_methods) measure(method, Sweep::Size, {0, 0});
        }
    }

    /// Follows `sweep_sizes`, whose last size the grid-stride blocks keep.
    void sweep_grids() {
        const auto processors = uint32_t(device_.info().processors);
        for (uint32_t threads = warp_size; threads <= max_block_size; threads *= 2) {
            for (uint32_t blocks = processors; blocks <= 32 * processors; blocks *= 2) {
                measure(reduce_methods[size_t(ReduceMethod::GridStride)], Sweep::Grid,
                        {blocks, threads});
            }
        }
        resize(std::min(size_, pool_like_size));
        for (uint32_t threads = warp_size; threads <= max_block_size; threads *= 2) {
            for (const auto& method : reduce_methods) measure(method, Sweep::Threads, {0, threads});
        }
    }

private:
    Bench& bench_;
    Device& device_;
    std::string algorithm_;
    const Input<Item>& input_;
    const Buffer<Result> identity_{device_, std::array{Op::identity()}, "a reduction's start"};
    uint32_t size_ = 0;
    Result expected_ = Op::identity();

    std::span<const Result> expected() const { return {&expected_, 1}; }

    void resize(uint32_t size) {
        size_ = size;
        Result result = Op::identity();
        for (const Item item : input_.first(size)) result = Op::combine(result, Op::lift(item));
        expected_ = result;
    }

    void measure(const MethodName<ReduceMethod>& method, Sweep sweep, Grid grid) {
        if (method.method == ReduceMethod::Ballot && !reduces_by_ballot<Op>) return;
        const Variant variant{algorithm_, std::string(method.name), Role::Ours, sweep, grid};
        // A baseline overwrites its result, so ours are timed with the setting of theirs.
        bench_.measure(variant, size_, expected(), [&](Result* result) {
            if (Op::identity() == 0) {
                device_.fill(result, 0, sizeof(Result));
            } else {
                device_.copy(result, identity_.data(), sizeof(Result));
            }
            reduce<Op>(device_, method.method, input_.on(device_), size_, result,
                       sweep == Sweep::Size ? Grid{} : grid);
        });
    }
};

float signed_float(uint32_t index) { return float(int32_t(random_word(index))); }

/// The variance by two passes.
Moments serial_moments(std::span<const float> values) {
    const auto count = double(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const float value : values) squares += (value - mean) * (value - mean);
    return {count, mean, squares};
}

}  // namespace

void time_sum(Bench& bench) {
    Device& device = bench.device();
    // Partial sums of these wander about zero, far below 2^24. So every order gives the exact sum,
    // and the check notices a single lost item.
    const Input<float> input(device, bench.max_size(),
                             [](uint32_t i) { return float(int(random_word(i) % 201) - 100); });
    for (const uint32_t size : Bench::sizes_to(bench.max_size())) {
        bench.measure({"copy", "copy", Role::Copy}, size, input.first(size), [&](float* output) {
            device.copy(output, input.on(device), size * sizeof(float));
        });
    }
    Reductions<op::Sum> sums(bench, "sum", input);
    sums.sweep_sizes(bench.max_size());
    sums.sweep_grids();
}

void time_count(Bench& bench) {
    const Input<uint32_t> input(bench.device(), bench.max_size(),
                                [](uint32_t i) { return random_word(i) % 2; });
    Reductions<op::Count> counts(bench, "count", input);
    counts.sweep_sizes(bench.max_size());
    counts.sweep_grids();
}

void time_integer_sum(Bench& bench) {
    const Input<uint32_t> input(bench.device(), bench.modest_size(), random_word);
    Reductions<op::IntegerSum>(bench, "integer-sum", input).sweep_sizes(bench.modest_size());
}

void time_extremes(Bench& bench) {
    const Input<float> input(bench.device(), bench.modest_size(), signed_float);
    Reductions<op::Min>(bench, "min", input).sweep_sizes(bench.modest_size());
    Reductions<op::Max>(bench, "max", input).sweep_sizes(bench.modest_size());
}

void time_moments(Bench& bench) {
    Device& device = bench.device();
    const Input<float> input(device, bench.modest_size(),
                             [](uint32_t i) { return float(1000000 + random_word(i) % 100); });
    MomentReducer reducer(device);
    const Buffer<Moments> result(device, 1, "a benchmark's output");
    for (const uint32_t size : Bench::sizes_to(bench.modest_size())) {
        const auto is_correct = [&] {
            const Moments expected = serial_moments(input.first(size));
            const Moments found = result.read();
            const auto close = [](double a, double b) { return std::abs(a - b) <= 1e-7 * b; };
            return found.count == expected.count && close(found.mean, expected.mean) &&
                   close(found.squares, expected.squares);
        };
        bench.measure(
            {"moments", "shuffle"}, size,
            [&] { reducer.reduce(input.on(device), size, result.data()); }, is_correct);
    }
}

}  // namespace rekindle::benchmark
