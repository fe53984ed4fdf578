// Names that are not plain text.
#include "compare/command_test.h"
#include "support/paths.h"

namespace rekindle::test {
namespace {

class BinaryName : public CommandTest {
protected:
    void SetUp() override {
        CommandTest::SetUp();
        std::filesystem::copy_file(source_path("scenes/furnace.xml"), path(name_));
    }

    const std::string name_ = "caf\xe9\x1b[2J'.xml";
    const std::string shown_ = R"(caf\xe9\x1b[2J'.xml)";
};

TEST_F(BinaryName, LeavesTheReportValidAndItsCommandRuns) {
    ASSERT_EQ(compare("--schedulers regen caf*"), 0) << read("err");
    EXPECT_TRUE(read("out").starts_with(shown_));
    EXPECT_TRUE(holds("r/runs.csv", "\n" + shown_ + ",1,"));
    const std::string command = json("r/report.json")["command"];
    std::filesystem::remove_all(path("r"));
    ASSERT_EQ(shell("bash -c " + shell_quote(command)), 0) << read("err");
    EXPECT_EQ(json("r/report.json")["command"], command);
}

TEST_F(BinaryName, IsSpelledOutOnTheTerminal) {
    ASSERT_EQ(shell("rekindle info caf*"), 0) << read("err");
    EXPECT_TRUE(holds("out", shown_));
    EXPECT_EQ(shell("rekindle diff caf* caf*"), 3);
    EXPECT_TRUE(holds("err", "error: " + shown_));
    std::ofstream(path(name_)) << "<scene version='3.0.0'><shape type='cube'/></scene>";
    EXPECT_EQ(shell("rekindle render caf* --device cpu --size 2x2 --spp 1 -o a.png"), 0);
    EXPECT_TRUE(holds("err", "warning: " + shown_));
}

}  // namespace
}  // namespace rekindle::test
