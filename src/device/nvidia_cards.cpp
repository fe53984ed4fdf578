#include "device/nvidia_cards.h"

#include <cstdlib>
#include <fstream>

namespace rekindle {

bool expects_nvidia_card(const std::filesystem::path& bus) {
    if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) {
        const std::string_view list = visible;
        if (list.empty() || list.starts_with('-') || list == "NoDevFiles") return false;
    }
    const auto word_in = [](const std::filesystem::path& file) {
        std::string word;
        std::ifstream(file) >> word;
        return word;
    };
    std::error_code no_bus;
    for (const auto& slot : std::filesystem::directory_iterator(bus, no_bus)) {
        const bool is_gpu = word_in(slot.path() / "class").starts_with("0x03");
        if (is_gpu && word_in(slot.path() / "vendor") == "0x10de") return true;
    }
    return false;
}

}  // namespace rekindle
