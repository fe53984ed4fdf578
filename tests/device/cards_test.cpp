#include <optional>

#include "device/nvidia_cards.h"
#include "support/folder_test.h"

namespace rekindle {
namespace {

using Cards = test::FolderTest;

TEST_F(Cards, AreExpectedIfOneIsOnTheBusAndNotHidden) {
    const auto plug_in = [&](const std::string& slot, const char* vendor, const char* kind) {
        std::filesystem::create_directory(path(slot));
        std::ofstream(path(slot + "/vendor")) << vendor << '\n';
        std::ofstream(path(slot + "/class")) << kind << '\n';
    };
    const char* given = std::getenv("CUDA_VISIBLE_DEVICES");
    const std::optional<std::string> before =
        given != nullptr ? std::optional<std::string>(given) : std::nullopt;
    ::unsetenv("CUDA_VISIBLE_DEVICES");

    EXPECT_FALSE(expects_nvidia_card(path("no-bus")));
    plug_in("another maker's GPU", "0x8086", "0x030000");
    plug_in("sound", "0x10de", "0x040300");
    EXPECT_FALSE(expects_nvidia_card(path(".")));
    plug_in("GPU", "0x10de", "0x030200");
    EXPECT_TRUE(expects_nvidia_card(path(".")));
    for (const auto& [visible, expected] : {std::pair{"", false}, {"-1", false}, {"1", true}}) {
        ::setenv("CUDA_VISIBLE_DEVICES", visible, 1);
        EXPECT_EQ(expects_nvidia_card(path(".")), expected) << visible;
    }
    before ? ::setenv("CUDA_VISIBLE_DEVICES", before->c_str(), 1)
           : ::unsetenv("CUDA_VISIBLE_DEVICES");
}

}  // namespace
}  // namespace rekindle
