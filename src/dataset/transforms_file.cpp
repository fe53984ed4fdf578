#include "dataset/transforms_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "import/files.h"
#include "import/text.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;
using Lens = TransformsFile::Lens;

/// One frame, whose keys override those at the top of the file.
class FrameReader {
public:
    FrameReader(const fs::path& file, const Json& top, size_t index)
        : file_(file), top_(top), own_(top.at("frames").at(index)), index_(index) {
        if (!own_.is_object()) refuse("it is not an object");
    }

    Lens lens() const {
        require_pinhole();
        const bool own_focal =
            std::ranges::any_of(Words{"fl_x", "fl_y", "camera_angle_x", "camera_angle_y"},
                                [&](std::string_view key) { return own_.contains(key); });
        const auto focal = [&](const char* key, double high) {
            return own_focal && !own_.contains(key) ? std::nullopt : number(key, 1e-6, high);
        };
        constexpr double far = 1e9;
        const Lens lens{side("w"),
                        side("h"),
                        focal("fl_x", far),
                        focal("fl_y", far),
                        number("cx", -far, far),
                        number("cy", -far, far),
                        focal("camera_angle_x", 3.14),
                        focal("camera_angle_y", 3.14)};
        if (!lens.fl_x && !lens.fl_y && !lens.camera_angle_x && !lens.camera_angle_y) {
            refuse("neither it nor the file has camera_angle_x or fl_x");
        }
        if (lens.w.has_value() != lens.h.has_value()) refuse("it has only one of w and h");
        if (lens.w && *lens.w * *lens.h > max_film_pixels) {
            refuse(fmt::format("w and h make more than the limit of {} pixels", max_film_pixels));
        }
        return lens;
    }

    /// Adds the keys that bend the rays a little, or move the camera during the exposure.
    void find_distortions(std::set<std::string>& keys) const {
        for (const char* key : {"k1", "k2", "k3", "k4", "k5", "k6", "p1", "p2", "s1", "s2", "s3",
                                "s4", "distortion_params", "rolling_shutter"}) {
            if (is_set(key)) keys.insert(key);
        }
    }

    Transform pose() const {
        const auto rows = own_.find("transform_matrix");
        const auto is_row = [](const Json& row) {
            return row.is_array() && row.size() == 4 && std::ranges::all_of(row, &Json::is_number);
        };
        if (rows == own_.end() || !rows->is_array() || rows->size() < 3 || rows->size() > 4 ||
            !std::ranges::all_of(*rows, is_row)) {
            refuse("it needs a transform_matrix, with four rows of four numbers");
        }
        const auto at = [&](int row, int column) { return (*rows)[row][column].get<double>(); };
        const auto column = [&](int i) { return Vec3d{at(0, i), at(1, i), at(2, i)}; };
        constexpr double slack = 0.02;  // for numbers that were rounded
        if (rows->size() == 4 &&
            std::hypot(at(3, 0), at(3, 1), at(3, 2)) + std::abs(at(3, 3) - 1) > 1e-4) {
            refuse("the last row of transform_matrix is not 0, 0, 0, 1; is it transposed?");
        }
        const Transform pose{column(0), column(1), column(2), column(3)};
        const Transform axes{normalize(pose.x), normalize(pose.y), normalize(pose.z), {}};
        if (!is_finite(pose) || !(std::abs(axes.determinant()) > 1 - slack)) {
            refuse("the first three columns of transform_matrix are not perpendicular axes");
        }
        return pose;
    }

    /// Sets the view's name and extension. Returns whether the path had to be cut to its last part,
    /// to stay within the folder.
    bool name(View& view) const {
        const auto found = own_.find("file_path");
        if (found == own_.end()) {
            view = {numbered_view(index_), ".png", {}, {}};
            return false;
        }
        if (!found->is_string()) refuse("its file_path is not a string");
        const auto& text = found->get_ref<const std::string&>();
        std::vector<std::string_view> parts = split(text, "/\\");
        std::erase(parts, ".");
        constexpr size_t longest_name = 230;  // which leaves room for a layer and an extension
        if (parts.empty() || parts.back() == ".." ||
            std::ranges::any_of(text, [](uint8_t c) { return c < ' '; }) ||
            std::ranges::any_of(parts, [](auto part) { return part.size() > longest_name; })) {
            refuse("its file_path cannot be the name of a file");
        }
        const bool leaves = text[0] == '/' || text[0] == '\\' || parts[0].ends_with(':') ||
                            std::ranges::count(parts, "..") > 0;
        fs::path path;
        for (const std::string_view part : std::span(parts).last(leaves ? 1 : parts.size())) {
            path /= part;
        }
        if (is_one_of(
                lower_case(path.extension().string()),
                {".png", ".exr", ".pfm", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp"})) {
            view.extension = path.extension();
            path.replace_extension();
        }
        view.name = path;
        return leaves;
    }

private:
    static bool is_pinhole(const std::string& model) {
        return is_one_of(lower_case(model), {"opencv", "pinhole", "simple_pinhole", "simple_radial",
                                             "radial", "perspective"});
    }

    void require_pinhole() const {
        for (const char* key : {"camera_model", "camera_type", "projection_type"}) {
            const Json* model = find(key);
            if (model == nullptr) continue;
            if (!model->is_string()) refuse(fmt::format("its {} is not a pinhole's name", key));
            const auto& name = model->get_ref<const std::string&>();
            if (is_pinhole(name)) continue;
            refuse(fmt::format("its {} is {}, and only a pinhole can be rendered", key,
                               in_quotes(name)));
        }
        for (const char* key : {"is_fisheye", "latlong", "equirectangular", "orthographic",
                                "ftheta_p0", "ftheta_p1"}) {
            if (!is_set(key)) continue;
            refuse(fmt::format("it has {}, and only a pinhole can be rendered", key));
        }
    }

    /// Whether the key holds anything but zeros and false.
    bool is_set(const char* key) const {
        const auto counts = [](const Json& value) { return value != 0 && value != false; };
        const Json* value = find(key);
        return value != nullptr && std::ranges::any_of(*value, counts);
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(file_, fmt::format("frames[{}]: {}", index_, cause));
    }

    const Json* find(const char* key) const {
        const Json& holder = own_.contains(key) ? own_ : top_;
        return holder.contains(key) && !holder[key].is_null() ? &holder[key] : nullptr;
    }

    std::optional<double> number(const char* key, double low, double high) const {
        const Json* value = find(key);
        if (value == nullptr) return {};
        if (!value->is_number() || value->get<double>() < low || value->get<double>() > high) {
            const bool angle = std::string_view(key).starts_with("camera_angle");
            refuse(fmt::format("{} is not a number from {} to {}{}", key, low, high,
                               angle ? " (it is in radians)" : ""));
        }
        return value->get<double>();
    }

    std::optional<double> side(const char* key) const {
        const std::optional<double> pixels = number(key, 1, max_image_side);
        if (pixels && *pixels != std::floor(*pixels)) refuse(key + std::string(" is not whole"));
        return pixels;
    }

    const fs::path& file_;
    const Json& top_;
    const Json& own_;
    size_t index_;
};

/// Where the string or the comment that starts at `at` has its last character.
size_t end_of_quotation(std::string_view text, size_t at) {
    if (text.substr(at, 2) == "//") return text.find('\n', at);
    if (text.substr(at, 2) == "/*") return std::min(text.find("*/", at + 2), text.size()) + 1;
    if (text[at] != '"') return at;
    for (++at; at < text.size() && text[at] != '"'; ++at) at += size_t(text[at] == '\\');
    return at;
}

/// Python writes NaN and Infinity, which JSON lacks. Each becomes a list of the same length in the
/// text, so that it is refused only where a number is read.
std::string without_non_finite(std::string text) {
    for (size_t at = 0; at < text.size(); ++at) {
        for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
            if (text[at] != word[0] || text.compare(at, word.size(), word) != 0) continue;
            text.replace(at, word.size(), fmt::format("{:{}}", "[1]", word.size()));
        }
        at = std::min(end_of_quotation(text, at), text.size());
    }
    return text;
}

Json parse(const fs::path& file) {
    try {
        const std::string text = without_non_finite(read_text(file));
        return Json::parse(text, nullptr, true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string what = error.what();
        throw InputError(file, "it is not JSON:" + what.substr(what.find(']') + 1));
    }
}

bool lacks_its_size(const Lens& lens) {
    return !lens.w && (lens.fl_x || lens.fl_y || lens.cx || lens.cy);
}

Intrinsics intrinsics_of(const Lens& lens, ImageSize fallback) {
    const double width = lens.w.value_or(fallback.width);
    const double height = lens.h.value_or(fallback.height);
    std::optional<double> x = lens.fl_x;
    std::optional<double> y = lens.fl_y;
    if (!x && lens.camera_angle_x) x = width / 2 / std::tan(*lens.camera_angle_x / 2);
    // A second angle tells the pixels' shape only where the file gives the image's.
    if (!y && lens.camera_angle_y && (!x || lens.h)) {
        y = height / 2 / std::tan(*lens.camera_angle_y / 2);
    }
    return {int(width),
            int(height),
            x ? *x : *y,
            y ? *y : *x,
            lens.cx.value_or(width / 2),
            lens.cy.value_or(height / 2)};
}

Json intrinsics_json(const Intrinsics& lens) {
    return {{"camera_angle_x", 2 * std::atan(lens.width / (2 * lens.focal_x))},
            {"camera_angle_y", 2 * std::atan(lens.height / (2 * lens.focal_y))},
            {"fl_x", lens.focal_x},
            {"fl_y", lens.focal_y},
            {"cx", lens.centre_x},
            {"cy", lens.centre_y},
            {"w", lens.width},
            {"h", lens.height}};
}

}  // namespace

TransformsFile::TransformsFile(const fs::path& file) {
    const Json top = parse(file);
    if (!top.contains("frames") || !top["frames"].is_array() || top["frames"].empty()) {
        throw InputError(file, "it has no list of \"frames\", so there is no camera to render");
    }
    bool cut = false;
    std::set<std::string> distortions;
    for (size_t index = 0; index < top["frames"].size(); ++index) {
        const FrameReader frame(file, top, index);
        View view;
        cut = frame.name(view) || cut;
        frame.find_distortions(distortions);
        view.to_world = frame.pose();
        frames.emplace_back(view, frame.lens());
    }
    const auto warn = [&](const std::string& text) {
        warnings.push_back(file.string() + ": " + text);
    };
    if (cut) warn("a file_path that is absolute or has \"..\" keeps only its last part");
    if (std::ranges::any_of(frames, lacks_its_size, &std::pair<View, Lens>::second)) {
        warn(
            "fl_x, fl_y, cx and cy are in pixels, but there is no w and h, so `size` must be the "
            "size that they were measured at");
    }
    if (distortions.empty()) return;
    warn("lens distortion (" + comma_list(distortions) +
         ") is left out, so the images are undistorted");
}

std::vector<View> TransformsFile::views(ImageSize size, bool resize) const {
    std::vector<View> views;
    for (const auto& [frame, lens] : frames) {
        View& view = views.emplace_back(frame);
        view.intrinsics = intrinsics_of(lens, size);
        if (resize) view.intrinsics = view.intrinsics.resized(size);
    }
    return views;
}

std::string transforms_text(std::span<const View> views, const Json& more) {
    const bool one_lens = std::ranges::all_of(
        views, [&](const View& view) { return view.intrinsics == views.front().intrinsics; });
    Json top = one_lens && !views.empty() ? intrinsics_json(views[0].intrinsics) : Json::object();
    top.update(more);
    top["frames"] = Json::array();
    for (const View& view : views) {
        Json frame = {{"file_path", "./" + view.name + view.extension}};
        for (const auto& [key, file] : view.layer_files) frame[key] = "./" + file;
        if (!one_lens) frame.update(intrinsics_json(view.intrinsics));
        const auto& [x, y, z, origin] = view.to_world;
        Json& rows = frame["transform_matrix"];
        for (int i = 0; i < 3; ++i) rows.push_back({x[i], y[i], z[i], origin[i]});
        rows.push_back({0.0, 0.0, 0.0, 1.0});
        top["frames"].push_back(std::move(frame));
    }
    return to_text(top);
}

}  // namespace rekindle
