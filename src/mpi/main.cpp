// rekindle-mpi: `rekindle render --mpi` or `rekindle dataset --mpi`, as one rank of a job.
#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <thread>

#include "cli/dataset_command.h"
#include "cli/render_command.h"
#include "flags/terminal.h"
#include "mpi/mpi_counter.h"
#include "rekindle/renderer.h"

namespace rekindle {
namespace {

/// The ranks on a machine take its GPUs in turn, and share its cores.
void share_the_machine(DeviceOptions& device, const MpiTeam& team) {
    const bool any_gpu = device.name == "auto" || device.name == "cuda";
    const int gpus = any_gpu ? gpu_count() : 0;
    const std::vector<uint64_t> stranded = team.gather(device.name == "auto" && gpus == 0 ? 1 : 0);
    if (const auto count = std::ranges::count(stranded, 1); count > 0 && count < team.size()) {
        warn(
            fmt::format("{} of {} ranks found no GPU, and their CPUs may hold up the others; "
                        "--device cuda refuses to start without one",
                        count, team.size()));
    }
    if (gpus > 1) device.name = fmt::format("cuda:{}", team.local_rank() % gpus);
    if (!device.threads) {  // fewer if the launcher has bound this rank to some cores
        const int share = int(std::thread::hardware_concurrency()) / team.local_size();
        device.threads = std::clamp(share, 1, omp_get_max_threads());
    }
}

[[noreturn]] void end_the_job(const Team& team, const char* message, ExitCode code) {
    // Most errors strike all ranks alike. Then rank 0 ends the job before the others repeat it.
    if (!team.is_root()) std::this_thread::sleep_for(std::chrono::seconds(3));
    show_error(fmt::format("rank {}: {}", team.rank(), message));
    MpiTeam::abort(int(code));
}

ExitCode run_as_a_rank(const MpiTeam& team, DeviceOptions& device,
                       const std::function<ExitCode()>& run) {
    if (!team.is_root()) keep_quiet();
    try {
        share_the_machine(device, team);
        return run();
    } catch (const Error& error) {
        end_the_job(team, error.what(), error.code());
    } catch (const std::bad_alloc&) {
        end_the_job(team, "out of memory", ExitCode::Failed);
    } catch (const std::exception& error) {
        end_the_job(team, error.what(), ExitCode::Failed);
    }
}

ExitCode render_as_a_rank(RenderArguments& arguments, const std::string& command) {
    const MpiTeam team;
    return run_as_a_rank(team, arguments.request.device,
                         [&] { return render(arguments, command, team); });
}

ExitCode make_dataset_as_a_rank(DatasetArguments& arguments) {
    const MpiTeam team(MpiTeam::Threads::Any);
    return run_as_a_rank(team, arguments.request.render.device, [&] {
        MpiCounter counter(team);
        arguments.request.team = &team;
        arguments.request.take_number = [&] { return counter.take(); };
        return make_dataset(arguments);
    });
}

}  // namespace
}  // namespace rekindle

int main(int argc, char** argv) {
    rekindle::CommandLine line(argc, argv);
    rekindle::add_render_command(line, rekindle::render_as_a_rank);
    rekindle::add_dataset_command(line, rekindle::make_dataset_as_a_rank);
    return line.run();
}
