#include "rekindle/files.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "rekindle/error.h"
#include "support/folder_test.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;
using OutputFile = test::FolderTest;

template <class Action>
void expect_failure(const Action& action, const fs::path& path, const std::string& cause) {
    try {
        action();
        ADD_FAILURE() << path << " was accepted";
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ExitCode::Failed);
        EXPECT_PRED_FORMAT2(testing::IsSubstring, path.string(), error.what());
        EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, error.what());
    }
}

void expect_refused(const fs::path& path, const std::string& cause) {
    expect_failure([&] { require_writable(path); }, path, cause);
    expect_failure([&] { write_file(path, "bytes"); }, path, cause);
}

TEST_F(OutputFile, ReplacesTheBytesAndKeepsThePermissions) {
    const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
    write_file(path("a"), "a longer text");
    fs::permissions(path("a"), permissions);
    const std::string bytes("x\0\r\n", 4);
    write_file(path("a"), bytes);
    EXPECT_EQ(read("a"), bytes);
    EXPECT_EQ(fs::status(path("a")).permissions(), permissions);
    EXPECT_EQ(file_count(), 1);
}

TEST_F(OutputFile, TheCheckChangesNothing) {
    write_file(path("old"), "kept");
    const auto time = fs::last_write_time(path("old"));
    require_writable(path("old"));
    require_writable(path("new"));
    EXPECT_EQ(read("old"), "kept");
    EXPECT_EQ(fs::last_write_time(path("old")), time);
    EXPECT_EQ(file_count(), 1);
}

TEST_F(OutputFile, NamesWhyAPathCannotBeWritten) {
    write_file(path("file"), "");
    fs::create_symlink("loop", path("loop"));
    expect_refused(path("missing/a"), "there is no folder");
    expect_refused(path("missing/"), "there is no folder");
    expect_refused(path("file/a"), "there is no folder");
    expect_refused(path("."), "it is a folder");
    expect_refused(path("loop"), "symbolic links");
    expect_refused(path(std::string(300, 'a')), "too long");
    expect_refused("", "empty");
    EXPECT_EQ(file_count(), 2);
}

TEST_F(OutputFile, RespectsReadOnlyFilesAndFolders) {
    if (::geteuid() == 0) GTEST_SKIP() << "root may write anywhere";
    write_file(path("file"), "kept");
    fs::create_directory(path("folder"));
    fs::permissions(path("file"), fs::perms::owner_read);
    fs::permissions(path("folder"), fs::perms::owner_read | fs::perms::owner_exec);
    expect_refused(path("file"), "Permission denied");
    expect_refused(path("folder/a"), "Permission denied");
    EXPECT_EQ(read("file"), "kept");
}

TEST_F(OutputFile, TakesTheLongestName) {
    const std::string name(255, 'a');
    write_file(path(name), "bytes");
    EXPECT_EQ(read(name), "bytes");
}

TEST_F(OutputFile, WritesThroughLinks) {
    fs::create_directory(path("folder"));
    fs::create_symlink("folder/second", path("first"));
    fs::create_symlink("../target", path("folder/second"));
    for (const char* bytes : {"the target is new", "the target exists"}) {
        write_file(path("first"), bytes);
        EXPECT_EQ(read("target"), bytes);
        EXPECT_TRUE(fs::is_symlink(path("first")));
    }
}

TEST_F(OutputFile, WritesAPipeInPlace) {
    ASSERT_EQ(::mkfifo(path("pipe").c_str(), 0600), 0);
    require_writable(path("pipe"));  // must not wait for a reader
    const int reader = ::open(path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
    write_file(path("pipe"), "bytes");
    std::string received(5, ' ');
    EXPECT_EQ(::read(reader, received.data(), received.size()), 5);
    ::close(reader);
    EXPECT_EQ(received, "bytes");
    EXPECT_TRUE(fs::is_fifo(path("pipe")));
}

TEST_F(OutputFile, KeepsTheOldFileWhenAWriteFailsHalfway) {
    write_file(path("a"), "kept");
    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{1 << 20, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &small);
    expect_failure([&] { write_file(path("a"), std::string(2 << 20, 'x')); }, path("a"), "large");
    ::setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(read("a"), "kept");
    EXPECT_EQ(file_count(), 1);
}

}  // namespace
}  // namespace rekindle
