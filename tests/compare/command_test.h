#pragma once

#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "flags/spelling.h"
#include "support/folder_test.h"

namespace rekindle::test {

/// Runs the real program through a shell, in an empty folder.
class CommandTest : public FolderTest {
protected:
    /// Returns the exit code, and leaves the output in the files "out" and "err".
    int shell(const std::string& line) const {
        const std::string programs =
            std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../../bin";
        const std::string script = "cd " + shell_quote(path("")) +
                                   " && PATH=" + shell_quote(programs) + ":$PATH && (" + line +
                                   ") >out 2>err";
        const int status = std::system(script.c_str());  // NOLINT(bugprone-command-processor)
        return WEXITSTATUS(status);
    }

    /// A small comparison in the folder "r". Later options override these.
    int compare(const std::string& arguments) const {
        return shell(
            "rekindle compare --device cpu --threads 1 --size 32x24 --spp 4 --repeats 1 -o r " +
            arguments);
    }

    nlohmann::json json(const std::string& name) const { return nlohmann::json::parse(read(name)); }

    bool holds(const std::string& name, const std::string& text) const {
        return read(name).find(text) != std::string::npos;
    }
};

}  // namespace rekindle::test
