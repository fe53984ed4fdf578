// One of a CPU's threads, with its paths in flight. It regenerates as a warp does: a slot whose
// path has ended gets a new one, so the lists that each stage works through stay long.
#pragma once

#include "schedule/stream/slots.h"
#include "schedule/trace_task.h"

namespace rekindle {

class PathStream {
public:
    /// `features` are those that the render needs. Unless its pixels take turns, no other thread
    /// may be given a pixel of this one's.
    PathStream(const TraceTask& task, Features features, uint32_t thread);

    /// Takes the path with this id, after stepping the others until there is room.
    void add(uint64_t id);

    /// Steps until every path is on the film.
    void drain();

private:
    /// Takes each path one segment further.
    void step();
    void count(uint64_t closest_rays, uint64_t shadow_rays, uint64_t cut_off) const;
    void connect(SlotList& shadows) const;

    Slot slots_[stream_slots];
    const TraceTask& task_;
    Features features_;
    uint32_t thread_;
    bool draining_ = false;
    SlotList free_, live_;
    SlotList rayless_;  ///< new paths that wait for `start_eight`
};

}  // namespace rekindle
