#include <fmt/core.h>
#include <omp.h>

#include <chrono>
#include <cstring>
#include <new>

#include "core/huge_pages.h"
#include "device/backends.h"

namespace rekindle::cpu {
namespace {

class CpuDevice final : public Device {
public:
    CpuDevice(int threads, const std::string& why_not_gpu)
        : Device({Backend::Cpu, fmt::format("CPU ({} thread{})", threads, threads == 1 ? "" : "s"),
                  threads, why_not_gpu}) {}

    void fill(void* memory, uint8_t byte, size_t bytes) override {
        std::memset(memory, byte, bytes);
    }
    void upload(void* to, const void* from, size_t bytes) override {
        constexpr size_t block = size_t{2} << 20;
#pragma omp parallel for num_threads(info().processors) if (bytes >= 4 * block)
        for (size_t first = 0; first < bytes; first += block) {
            copy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first,
                 std::min(block, bytes - first));
        }
    }
    void copy(void* to, const void* from, size_t bytes) override { std::memcpy(to, from, bytes); }

protected:
    void* try_allocate(size_t bytes) override {
        void* memory = ::operator new(bytes, alignment, std::nothrow);
        if (memory != nullptr) prefer_huge_pages(memory, bytes);
        return memory;
    }
    void free(void* memory) noexcept override { ::operator delete(memory, alignment); }
    void copy_to_host(void* to, const void* from, size_t bytes) override { copy(to, from, bytes); }
    void synchronize() override {}
    void start_clock() override { start_ = Clock::now(); }
    double stop_clock() override {
        return std::chrono::duration<double>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::align_val_t alignment{128};

    Clock::time_point start_;
};

}  // namespace

std::unique_ptr<Device> open(int threads, const std::string& why_not_gpu) {
    return std::make_unique<CpuDevice>(threads > 0 ? threads : omp_get_max_threads(), why_not_gpu);
}

}  // namespace rekindle::cpu
