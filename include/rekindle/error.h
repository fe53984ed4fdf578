// Errors for the user. The message names the cause; the type gives the exit code.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace rekindle {

enum class ExitCode : int {
    Done = 0,
    Failed = 1,
    BadOption = 2,
    BadInput = 3,
    NoDevice = 4,
    Interrupted = 130,
};

class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, ExitCode code = ExitCode::Failed)
        : std::runtime_error(message), code_(code) {}

    ExitCode code() const { return code_; }

private:
    ExitCode code_;
};

/// A bad option, or an option past a limit.
struct OptionError : Error {
    explicit OptionError(const std::string& message) : Error(message, ExitCode::BadOption) {}
};

/// An input file that cannot be used.
struct InputError : Error {
    /// For a scene that has no file, `file` is empty.
    InputError(const std::filesystem::path& file, const std::string& cause)
        : Error(file.empty() ? cause : file.string() + ": " + cause, ExitCode::BadInput) {}
    InputError(const std::filesystem::path& file, size_t line, const std::string& cause)
        : InputError(file.string() + ":" + std::to_string(line), cause) {}
};

/// No such device, or not enough memory on it.
struct DeviceError : Error {
    explicit DeviceError(const std::string& message) : Error(message, ExitCode::NoDevice) {}
};

}  // namespace rekindle
