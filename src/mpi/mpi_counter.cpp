#include "mpi/mpi_counter.h"

#include <mpi.h>

#include "rekindle/error.h"

namespace rekindle {
namespace {

constexpr int question_tag = 1;
constexpr int answer_tag = 2;

}  // namespace

MpiCounter::MpiCounter(const MpiTeam& team) : is_root_(team.is_root()) {
    int provided = 0;
    MPI_Query_thread(&provided);
    if (provided != MPI_THREAD_MULTIPLE) {
        throw Error("this MPI library lacks MPI_THREAD_MULTIPLE; use --shard in place of --mpi");
    }
    if (is_root_) answering_ = std::jthread([this](const std::stop_token& stop) { answer(stop); });
}

uint64_t MpiCounter::take() {
    if (is_root_) return next_++;
    uint64_t number = 0;
    MPI_Sendrecv(nullptr, 0, MPI_BYTE, 0, question_tag, &number, 1, MPI_UINT64_T, 0, answer_tag,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return number;
}

/// It polls, since a blocking receive would keep a core busy.
void MpiCounter::answer(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        int asked = 0;
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, question_tag, MPI_COMM_WORLD, &asked, &status);
        if (asked == 0) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            continue;
        }
        const int rank = status.MPI_SOURCE;
        MPI_Recv(nullptr, 0, MPI_BYTE, rank, question_tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        const uint64_t number = next_++;
        MPI_Send(&number, 1, MPI_UINT64_T, rank, answer_tag, MPI_COMM_WORLD);
    }
}

}  // namespace rekindle
