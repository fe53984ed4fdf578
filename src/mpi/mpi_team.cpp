#include "mpi/mpi_team.h"

#include <mpi.h>

#include <algorithm>
#include <cstdlib>

namespace rekindle {
namespace {

/// MPI counts in ints, and takes buffers as large as a message.
template <class T, class Send>
void in_pieces(std::span<T> values, Send send) {
    constexpr size_t piece = (size_t{32} << 20) / sizeof(T);
    for (size_t first = 0; first < values.size(); first += piece) {
        send(&values[first], int(std::min(piece, values.size() - first)));
    }
}

}  // namespace

MpiTeam::MpiTeam(Threads threads) {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr,
                    threads == Threads::Any ? MPI_THREAD_MULTIPLE : MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);

    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank_);
    MPI_Comm_size(machine, &local_size_);
    MPI_Comm_free(&machine);
}

MpiTeam::~MpiTeam() {
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
}

void MpiTeam::sum(std::span<uint64_t> values) const {
    in_pieces(values, [](uint64_t* first, int count) {
        MPI_Allreduce(MPI_IN_PLACE, first, count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    });
}

void MpiTeam::sum_at_root(std::span<uint64_t> values) const {
    in_pieces(values, [&](uint64_t* first, int count) {
        MPI_Reduce(is_root() ? MPI_IN_PLACE : first, is_root() ? first : nullptr, count,
                   MPI_UINT64_T, MPI_SUM, 0, MPI_COMM_WORLD);
    });
}

void MpiTeam::broadcast(std::string& bytes) const {
    uint64_t size = bytes.size();
    MPI_Bcast(&size, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    bytes.resize(size);
    in_pieces(std::span(bytes),
              [](char* first, int count) { MPI_Bcast(first, count, MPI_BYTE, 0, MPI_COMM_WORLD); });
}

void MpiTeam::abort(int code) {
    MPI_Abort(MPI_COMM_WORLD, code);
    std::_Exit(code);
}

}  // namespace rekindle
