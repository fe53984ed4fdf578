#include "device/lasting_memory.h"

#include "device/backends.h"

namespace rekindle {

LastingMemory::LastingMemory(const Device& beside) {
#ifdef REKINDLE_HAS_CUDA
    if (beside.info().backend == Backend::Cuda) gpu_ = cuda::ordinal_of(beside);
#endif
    device_ = gpu_ ? cuda::open(*gpu_) : cpu::open(beside.info().processors);
}

std::shared_ptr<void> LastingMemory::allocate(size_t bytes, std::string_view purpose) {
    std::unique_lock lock(mutex_);
    void* memory = device_->allocate(bytes, purpose);
    lock.unlock();
    return {memory, [self = shared_from_this(), bytes](void* unused) {
                const std::scoped_lock freeing(self->mutex_);
                self->device_->release(unused, bytes);
            }};
}

void LastingMemory::download(void* to, const void* from, size_t bytes) {
    const std::scoped_lock lock(mutex_);
    device_->download(to, from, bytes);
}

}  // namespace rekindle
