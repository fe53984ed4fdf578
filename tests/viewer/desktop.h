// A virtual display with the real viewer on it. Every wait is for something that can be seen.
#pragma once

#include <fmt/core.h>
#include <sys/prctl.h>

#include <csignal>
#include <regex>
#include <thread>

#include "flags/spelling.h"
#include "support/program.h"

namespace rekindle::test {

class DesktopTest : public ProgramTest {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        if (!std::filesystem::exists(programs() / "rekindle-view"))
            GTEST_SKIP() << "the viewer is not built";
        if (shell("command -v Xvfb && command -v xdotool && command -v xclip") != 0) {
            GTEST_SKIP() << "this needs Xvfb, xdotool and xclip";
        }
        server_ = spawn(
            "exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset >display "
            "2>xvfb.log");
        ASSERT_TRUE(eventually([&] { return read("display").ends_with('\n'); }))
            << read("xvfb.log");
        display_ = ":" + std::to_string(std::stoi(read("display")));
    }

    void TearDown() override {
        stop(viewer_, SIGKILL);
        stop(server_, SIGTERM);
        ProgramTest::TearDown();
    }

    /// Runs a command in the fixture's folder and on its display, with `rekindle` on the path.
    int shell(const std::string& command) const {
        return wait_for(spawn("{ " + command + "\n} >output 2>&1"));
    }

    void start_viewer(const std::string& arguments) {
        viewer_ = spawn("exec rekindle view --device cpu --threads 1 " + arguments + " 2>log");
        ASSERT_TRUE(eventually([&] {
            return shell("xdotool search --onlyvisible --name Rekindle") == 0;
        })) << read("log");
        window_ = std::to_string(std::stoul(read("output")));
        send("mousemove --window WINDOW 480 200");
    }

    /// Sends real events. WINDOW stands for the viewer's.
    void send(const std::string& actions) const {
        EXPECT_EQ(shell("xdotool " + std::regex_replace(actions, std::regex("WINDOW"), window_)), 0)
            << read("output");
    }

    testing::AssertionResult shows(const std::string& command, const std::string& pattern) const {
        const std::regex wanted(pattern);
        if (eventually(
                [&] { return shell(command) == 0 && std::regex_search(read("output"), wanted); }))
            return testing::AssertionSuccess();
        return testing::AssertionFailure()
               << command << " gave: " << read("output") << "\nlog: " << read("log");
    }
    testing::AssertionResult title_shows(const std::string& pattern) const {
        return shows("xdotool getwindowname " + window_, pattern);
    }
    testing::AssertionResult clipboard_shows(const std::string& pattern) const {
        return shows("xclip -out -selection clipboard", pattern);
    }

    int viewer_exit_code() { return wait_for(std::exchange(viewer_, 0)); }

private:
    static std::filesystem::path programs() {
        return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../../bin";
    }

    /// The limit is only for a test that has already failed.
    static constexpr int patience_seconds = 120;

    template <class Condition>
    static bool eventually(Condition holds) {
        const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(patience_seconds);
        while (!holds()) {
            if (std::chrono::steady_clock::now() > end) return false;
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
        return true;
    }

    pid_t spawn(const std::string& command) const {
        const std::string script = fmt::format(
            "cd {} && unset WAYLAND_DISPLAY && export DISPLAY={} XDG_CONFIG_HOME=\"$PWD\" "
            "LP_NUM_THREADS=1 PATH={}:\"$PATH\" && {}",
            shell_quote(path(".")), display_, shell_quote(programs()), command);
        const pid_t id = ::fork();
        if (id != 0) return id;
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        ::execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
        ::_exit(127);
    }

    static int wait_for(pid_t id) {
        int status = 0;
        if (!eventually([&] { return ::waitpid(id, &status, WNOHANG) != 0; })) stop(id, SIGKILL);
        return id != 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    static void stop(pid_t& id, int signal) {
        if (id <= 0) return;
        ::kill(id, signal);
        ::waitpid(std::exchange(id, 0), nullptr, 0);
    }

    std::string display_;
    std::string window_;
    pid_t server_ = 0;
    pid_t viewer_ = 0;
};

}  // namespace rekindle::test
