#include "import/scene_builder.h"

#include <climits>

#include "device/thread_limit.h"
#include "import/bitmap_file.h"
#include "import/float_formats.h"
#include "import/limits.h"
#include "rekindle/error.h"
#include "scene/validation.h"

namespace rekindle {
namespace {

[[noreturn]] void give_up_texture(const std::filesystem::path& file, const std::string& reason) {
    UndecodableTextures textures;
    textures.reasons[file] = reason;
    throw UndecodableTextures(textures);
}

}  // namespace

void Place::fail(const std::string& cause) const {
    if (line == 0) throw InputError(file, cause);
    throw InputError(file, line, cause);
}

SceneBuilder::SceneBuilder(const std::filesystem::path& file, const ImportOptions& options)
    : undecodable_(options.undecodable) {
    scene.file = file;
    add_file(file);
}

void SceneBuilder::add_file(const std::filesystem::path& file) {
    if (files_.insert(file).second) scene.files.push_back(file);
}

std::optional<std::filesystem::path> SceneBuilder::find(std::string_view reference,
                                                        const Folders& folders) {
    auto file = finder.find(reference, folders);
    if (file) add_file(*file);
    return file;
}

void SceneBuilder::warn(const Place& place, const std::string& message) {
    constexpr size_t most_warnings = 1000;
    if (messages_.size() > most_warnings || !messages_.insert(message).second) return;
    std::string text = place.file.string();
    if (place.line != 0) text.append(":").append(std::to_string(place.line));
    const bool last = messages_.size() > most_warnings;
    scene.warnings.push_back(text + ": " + (last ? "further warnings are left out" : message));
}

BitmapId SceneBuilder::bitmap(const std::filesystem::path& file, BitmapUse use) {
    return request_bitmap(file, use, std::nullopt, true);
}

std::optional<BitmapId> SceneBuilder::texture_bitmap(const Place& place,
                                                     const std::filesystem::path& file,
                                                     BitmapUse use,
                                                     std::optional<std::string_view> contents) {
    const auto failure = undecodable_.find(contents ? file : std::filesystem::canonical(file));
    if (failure == undecodable_.end()) return request_bitmap(file, use, contents, false);
    if (!contents) add_file(file);
    warn(place, "a texture was left out, since it cannot be decoded: " + failure->second);
    return std::nullopt;
}

std::optional<BitmapId> SceneBuilder::find_texture(const Place& place, std::string_view reference,
                                                   const Folders& folders, BitmapUse use) {
    const auto file = finder.find(reference, folders);
    if (file) return texture_bitmap(place, *file, use);
    warn(place, "the texture " + not_found(reference, folders));
    return std::nullopt;
}

BitmapId SceneBuilder::request_bitmap(const std::filesystem::path& file, BitmapUse use,
                                      std::optional<std::string_view> contents, bool essential) {
    const auto id = BitmapId(scene.bitmaps.size());
    const std::filesystem::path key = contents ? file : std::filesystem::canonical(file);
    const auto [entry, is_new] = bitmaps_.try_emplace({key, use, essential}, id);
    if (!is_new) return entry->second;
    if (!contents) add_file(file);
    limits::scene_pixels.check(pixels_ += claimed_pixels(file, contents), {scene.file});
    scene.bitmaps.emplace_back();
    defer([this, file, key, use, contents, essential, id] {
        if (!essential && !contents && std::filesystem::is_empty(file)) {
            give_up_texture(key, file.string() + ": the file is empty");
        }
        const std::string bytes = contents ? "" : read_file(file);
        std::vector<std::string> mended;
        try {
            scene.bitmaps[id] = decode_bitmap(file, contents.value_or(bytes), use, &mended);
        } catch (const LimitError&) {
            throw;
        } catch (const InputError& error) {
            if (essential) throw;
            give_up_texture(key, error.what());
        }
        if (!contents && use == BitmapUse::Colour && has_other_primaries(file)) mark_corrected();
        std::vector<Warning> warnings;
        warnings.reserve(mended.size());
        for (const std::string& message : mended) warnings.push_back({{scene.file}, message});
        return warnings;
    });
    return id;
}

void SceneBuilder::count_grid_values(uint64_t count) {
    limits::scene_grid_values.check(grid_values_ += count, {scene.file});
}

MediumId SceneBuilder::add_medium(Medium medium, const Place& place) {
    limits::media.check(scene.media.size() + 1, place);
    if (medium.tint) {
        const float most = 1 / std::max(max_component(medium.albedo), 1e-9F);
        if (std::ranges::max(medium.tint->values) > most * 1.001F)
            warn(place, "albedos above 1 became 1");
        for (float& value : medium.tint->values) value = std::min(value, most);
    }
    PartCheck(scene, {"media", scene.media.size()})(medium);
    scene.media.push_back(std::move(medium));
    return MediumId(scene.media.size() - 1);
}

void SceneBuilder::run_deferred() {
    const std::vector<DeferredWork> work = std::move(deferred_);
    deferred_.clear();
    std::vector<std::vector<Warning>> warnings(work.size());
    std::vector<std::exception_ptr> errors(work.size());
    // A thread that decodes needs room for two more images. Where those are large, fewer threads
    // keep that to less than half of what the scene's own take.
    constexpr uint64_t many_pixels = 64 << 20;
    const int most_threads = pixels_ < many_pixels ? INT_MAX : std::max(int(work.size() / 5), 4);
    const ThreadLimit limit(std::min(omp_get_max_threads(), most_threads));
#pragma omp parallel for schedule(dynamic) if (work.size() > 1)
    for (size_t i = 0; i < work.size(); ++i) {
        try {
            warnings[i] = work[i]();
        } catch (...) {
            errors[i] = std::current_exception();
        }
    }
    UndecodableTextures all;
    for (size_t i = 0; i < work.size(); ++i) {
        try {
            if (errors[i]) std::rethrow_exception(errors[i]);
        } catch (UndecodableTextures& some) {
            all.reasons.merge(some.reasons);
        }
        for (const Warning& warning : warnings[i]) warn(warning.place, warning.message);
    }
    if (!all.reasons.empty()) throw UndecodableTextures(all);
}

}  // namespace rekindle
