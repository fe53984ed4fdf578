// Running the real program, as a user does.
#pragma once

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <iomanip>
#include <sstream>
#include <vector>

#include "support/folder_test.h"

namespace rekindle::test {

struct Outcome {
    int code = -1;  ///< the exit code, or minus the signal that ended it
    std::string out, err;
};

/// Runs `rekindle` in the fixture's folder, where it sees no GPU. A run that hangs is ended.
class ProgramTest : public FolderTest {
protected:
    /// The arguments are split at spaces, except within double quotes.
    Outcome run(const std::string& arguments) const {
        std::array<int, 2> ends{};
        EXPECT_EQ(::pipe2(ends.data(), O_CLOEXEC), 0);
        return finish(start(arguments, ends[0], ends[1]));
    }

    struct Running {
        pid_t id;
        int err;  ///< the end from which to read its stderr
    };

    /// Its stderr is a terminal.
    Running start_on_terminal(const std::string& arguments) const {
        const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
        EXPECT_TRUE(::grantpt(terminal) == 0 && ::unlockpt(terminal) == 0);
        return start(arguments, terminal, ::open(::ptsname(terminal), O_WRONLY | O_NOCTTY));
    }

    /// Reads until `mark` has come, or to the end if it is empty.
    static std::string read_until(int file, const std::string& mark) {
        std::string text;
        for (char letter = 0;
             (mark.empty() || !text.ends_with(mark)) && ::read(file, &letter, 1) == 1;) {
            text += letter;
        }
        return text;
    }

    Outcome finish(Running program) const {
        Outcome outcome;
        outcome.err = read_until(program.err, "");
        int status = 0;
        ::waitpid(program.id, &status, 0);
        ::close(program.err);
        outcome.code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
        outcome.out = read(".stdout");
        std::filesystem::remove(path(".stdout"));
        return outcome;
    }

    void write(const std::string& name, const std::string& text) const {
        std::ofstream(path(name), std::ios::binary) << text;
    }

private:
    Running start(const std::string& arguments, int read_end, int write_end) const {
        std::vector<std::string> words{
            std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../../bin/rekindle"};
        std::istringstream line(arguments);
        for (std::string word; line >> std::quoted(word);) words.push_back(word);
        std::vector<char*> pointers(words.size() + 1);
        for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

        const pid_t id = ::fork();
        if (id == 0) {
            constexpr int patience_seconds = 60;
            ::alarm(patience_seconds);
            ::setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
            std::filesystem::current_path(path("."));
            ::dup2(::creat(".stdout", S_IRUSR | S_IWUSR), STDOUT_FILENO);
            ::dup2(write_end, STDERR_FILENO);
            ::execv(pointers[0], pointers.data());
            ::_exit(127);
        }
        EXPECT_GT(id, 0);
        ::close(write_end);
        return {id, read_end};
    }
};

}  // namespace rekindle::test
