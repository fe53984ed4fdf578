#pragma once

#include "cli/outputs.h"
#include "rekindle/dataset.h"

namespace rekindle {

struct DatasetArguments {
    DatasetRequest request;
    Paths lists;
    OutputArguments outputs;  ///< only the report
    bool mpi = false;
};

/// Carries out a command that has --mpi.
using MpiDataset = std::function<ExitCode(DatasetArguments& arguments)>;

void add_dataset_command(CommandLine& line, const MpiDataset& with_mpi);

/// The command itself. Every rank of the request's team calls it.
ExitCode make_dataset(DatasetArguments& arguments);

}  // namespace rekindle
