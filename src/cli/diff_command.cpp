#include <fmt/core.h>

#include "cli/commands.h"
#include "flags/terminal.h"
#include "rekindle/measure.h"

namespace rekindle {
namespace {

struct DiffArguments {
    std::filesystem::path image, reference;
    std::optional<std::filesystem::path> output;
    float gain = 1;
    bool json = false;
};

std::string summary(const ImageError& error, size_t pixels) {
    const std::string verdict = error.identical() ? "yes"
                                                  : fmt::format("no, {} of {} pixels differ",
                                                                error.differing_pixels, pixels);
    return fmt::format(
        "identical     {}\nmax           {:.6g}\nRMSE          {:.6g}\nrelative MSE  {:.6g}\n"
        "mean ratio    {:.6g}\n",
        verdict, error.max, error.rmse, error.relative_mse, error.mean_ratio());
}

ExitCode diff(const DiffArguments& arguments) {
    if (arguments.output) {
        check_outputs(image_files(*arguments.output, {}), {arguments.image, arguments.reference});
    }
    const Image image = read_image(arguments.image);
    const Image reference = read_image(arguments.reference);
    if (image.width != reference.width || image.height != reference.height) {
        throw InputError(arguments.image, fmt::format("it is {}x{}, but {} is {}x{}", image.width,
                                                      image.height, arguments.reference.string(),
                                                      reference.width, reference.height));
    }
    const ImageError error = image_error(image, reference);
    if (error.not_finite_pixels > 0) {
        warn(fmt::format("the figures leave out {} pixels that are not finite",
                         error.not_finite_pixels));
    }
    const auto save = [&] {
        if (!arguments.output) return;
        write_image(*arguments.output, difference_image(image, reference, arguments.gain));
    };
    const auto show = [&] {
        print(arguments.json ? image_error_report(error) : summary(error, image.pixels.size()));
    };
    try_each({save, show});
    return ExitCode::Done;
}

}  // namespace

void add_diff_command(CommandLine& line) {
    using Text = const std::string&;
    const auto arguments = std::make_shared<DiffArguments>();
    Command command = line.add("diff", "Measure how far an image is from a reference",
                               [arguments] { return diff(*arguments); });
    command.positional("IMAGE", "An EXR, PFM, HDR, PNG or JPEG file",
                       [arguments](Text text) { arguments->image = text; });
    command.positional("REFERENCE", "Another of the same size",
                       [arguments](Text text) { arguments->reference = text; });
    command.option("-o,--output", "FILE", "Write the absolute difference: .png, .exr or .pfm",
                   [arguments](Text text) { arguments->output = text; });
    command.option("--gain", "X", "Multiply that image by this (1)", [arguments](Text text) {
        arguments->gain = float(parse_real(text));
        if (!std::isnormal(arguments->gain) || arguments->gain < 0) {
            throw OptionError("'" + text + "' is not a factor above 0, such as 10");
        }
    });
    command.flag("--json", "Print the figures as JSON", arguments->json);
    command.examples("  rekindle diff fixed-k.exr regen.exr --gain 100 -o lost.png");
}

}  // namespace rekindle
