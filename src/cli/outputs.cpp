#include "cli/outputs.h"

#include <algorithm>

#include "flags/terminal.h"

namespace rekindle {

void OutputArguments::add_to(Command& command) {
    command.list("-o,--output", "FILE", "Images to write: .png, or linear .exr and .pfm",
                 [this](const std::string& text) { images.emplace_back(text); });
    add_report_to(command);
}

void OutputArguments::add_report_to(Command& command) {
    command.option("--report", "FILE", "Write this run's JSON report",
                   [this](const std::string& text) {
                       if (text == "-")
                           throw OptionError("--report takes a file; --json prints it");
                       report_file = text;
                   });
    command.flag("--json", "Print that report on stdout", print_report);
}

Paths OutputArguments::files(const Options& options) const {
    Paths all;
    for (const std::filesystem::path& image : images) {
        std::ranges::copy(image_files(image, options.layers), std::back_inserter(all));
    }
    if (report_file) all.push_back(*report_file);
    return all;
}

void OutputArguments::write(const Result& result, const std::string& command) const {
    std::vector<std::function<void()>> steps;
    steps.reserve(images.size() + 2);
    for (const std::filesystem::path& image : images) {
        steps.emplace_back([&] { result.save(image, terminal_observer()); });
    }
    steps.emplace_back([&] { write_report(result.report(command)); });
    steps.emplace_back([&] {
        if (result.checkpoint_failure()) throw Error(*result.checkpoint_failure());
    });
    try_each(steps);
}

void OutputArguments::write_report(const std::string& text) const {
    std::vector<std::function<void()>> steps;
    if (report_file) steps.emplace_back([&] { write_file(*report_file, text); });
    if (print_report) steps.emplace_back([&] { print(text); });
    try_each(steps);
}

void check_finishing(const Paths& images, const Options& options) {
    const Look look = options.look();
    const bool has_png = std::ranges::count(images, ImageFormat::Png, image_format) > 0;
    if (!has_png && (look.tone_map != ToneMap::Srgb || look.exposure != 0 || look.auto_exposure)) {
        warn("--tonemap and --exposure apply only to PNG; EXR and PFM stay linear");
    } else if (look.tone_map == ToneMap::Equalize && look.auto_exposure) {
        warn("--exposure auto has no effect, since --tonemap equalize sets the brightness");
    }
    if (images.empty() && (look.denoiser != Denoiser::None || !options.layers.empty())) {
        throw OptionError("--denoise and --aov need an image to write, such as -o image.exr");
    }
}

void check_finishing(const std::vector<std::string>& formats, const Options& options) {
    Paths samples;
    for (const std::string& format : formats) samples.emplace_back("view" + format);
    check_finishing(samples.empty() ? Paths{"view.png"} : samples, options);
}

}  // namespace rekindle
