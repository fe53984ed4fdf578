#include "import/gltf/document.h"

#include <fmt/core.h>

#include "import/gltf/glb.h"
#include "import/gltf/meshopt.h"
#include "import/gltf/rules.h"
#include "import/gltf/uri.h"
#include "import/limits.h"
#include "import/text.h"

namespace rekindle::gltf {
namespace {

/// The checks that rules.h cannot state, because they compare values. Like the rules, they apply to
/// objects that the scene does not use.
void check_dependent_values(const Document& document) {
    const Value root = document.root();
    for (const Value mesh : root["meshes"].entries()) {
        for (const Value primitive : mesh["primitives"].entries()) {
            const int indices = primitive["indices"].index();
            if (indices != none && !root["accessors"][indices]["bufferView"] &&
                !primitive.extension("KHR_draco_mesh_compression")) {
                document.fail("accessors", indices, "as indices, it needs a bufferView");
            }
        }
    }
    for (int i = 0; i < root["cameras"].size(); ++i) {
        const Value camera = root["cameras"][i];
        const std::string_view type = camera["type"].text();
        if (!camera[type]) document.fail("cameras", i, in_quotes(type) + " is missing");
    }
    for (int i = 0; i < document.lights().size(); ++i) {
        const Value light = document.lights()[i];
        if (light["type"].text() == "spot" && !light["spot"]) {
            document.fail("lights", i, "\"spot\" is missing");
        }
    }
}

}  // namespace

Document::Document(SceneBuilder& builder)
    : builder_(builder),
      place_{builder.scene.file},
      file_(read_file(place_.file)),
      bytes_read_(file_.size()) {
    if (is_glb(file_)) {
        const GlbChunks chunks = split_glb(place_, file_);
        binary_chunk_ = chunks.binary;
        json_.emplace(builder, chunks.json);
    } else {
        std::string().swap(file_);
        json_.emplace(builder, read_text(place_.file));
    }
    check_dependent_values(*this);
    buffers_.resize(root()["buffers"].size());
    images_.resize(root()["images"].size());

    for (const Value name : root()["extensionsUsed"].entries()) {
        if (is_supported(name.text())) continue;
        const bool ktx = name.text() == "KHR_texture_basisu";
        warn("the extension " + in_quotes(name.text()) + " was ignored" +
             (ktx ? ", since this build of Rekindle lacks libktx" : ""));
    }
}

void Document::change(std::span<const JsonChange> changes) {
    json_->change(changes);
    check_dependent_values(*this);
}

bool Document::is_required(std::string_view extension) const {
    return std::ranges::any_of(root()["extensionsRequired"].entries(),
                               [&](Value name) { return name.text() == extension; });
}

void Document::check_proportion(uint64_t count, const std::string& what) const {
    constexpr uint64_t free = 4'000'000;
    constexpr uint64_t per_byte = 64;
    Limit{free + per_byte * bytes_read_, what + " from so few bytes"}.check(count, place_);
}

std::string_view Document::view(int index) {
    const Value view = get("bufferViews", index);
    for (const std::string_view name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const Value packed = view.extension(name);
        if (!packed || (holds_bytes(view["buffer"].index()) && !is_required(name))) continue;
        if (const auto known = unpacked_.find(index); known != unpacked_.end())
            return known->second;
        const std::string_view bytes = bytes_at(packed, index);
        // The codec shrinks data at most 64-fold, so this refuses only a false claim.
        unpacked_bytes_ += packed["count"].byte_count() * packed["byteStride"].byte_count();
        check_proportion(unpacked_bytes_ / 4, "words of unpacked data");
        return unpacked_[index] = unpack_meshopt(*this, index, packed, bytes);
    }
    return bytes_at(view, index);
}

/// A buffer that stands for compressed data may be an empty placeholder.
bool Document::holds_bytes(int buffer) const {
    return get("buffers", buffer)["uri"] || (buffer == 0 && binary_chunk_);
}

/// For a buffer view, or for its compressed form.
std::string_view Document::bytes_at(Value range, int view) {
    const size_t offset = range["byteOffset"].byte_count();
    const size_t length = range["byteLength"].byte_count();
    const std::string_view bytes = buffer(range["buffer"].index());
    if (offset + length > bytes.size()) {
        fail("bufferViews", view,
             fmt::format("it ends at byte {}, but its buffer has {}", offset + length,
                         bytes.size()));
    }
    return bytes.substr(offset, length);
}

std::string_view Document::buffer(int index) {
    if (buffers_[index]) return *buffers_[index];
    const Value uri = get("buffers", index)["uri"];
    std::string holder = "the GLB's binary chunk";
    std::string_view bytes;
    if (!uri) {
        if (index != 0 || !binary_chunk_) fail("buffers", index, "\"uri\" is missing");
        bytes = *binary_chunk_;
    } else if (is_data_uri(uri.text())) {
        holder = "its data URI";
        bytes = embedded_buffer(index);
    } else {
        const auto file = find_uri(uri.text());
        if (!file) fail("buffers", index, uri_not_found(uri.text()));
        const auto [entry, is_new] = buffer_files_.try_emplace(std::filesystem::canonical(*file));
        if (is_new) {
            entry->second = read_file(*file);
            bytes_read_ += entry->second.size();
        }
        holder = file->string();
        bytes = entry->second;
    }
    const size_t length = get("buffers", index)["byteLength"].byte_count();
    if (bytes.size() < length) {
        fail("buffers", index,
             fmt::format("byteLength is {}, but {} has {} bytes; is it truncated?", length, holder,
                         bytes.size()));
    }
    return buffers_[index].emplace(bytes.substr(0, length));
}

std::optional<ImageData> Document::image(int index) {
    if (images_[index]) return images_[index];
    const Value image = get("images", index);
    const Value uri = image["uri"];
    const std::string name = fmt::format("{}: images[{}]", place_.file.string(), index);
    if (image["bufferView"]) {
        images_[index] = {name, view(image["bufferView"].index())};
    } else if (!uri) {
        warn(fmt::format("images[{}] was left out, since it has neither a uri nor a bufferView",
                         index));
    } else if (is_data_uri(uri.text())) {
        // If it is not in base64, its text is no image either, which decoding it will say.
        std::string& storage = json_->uri_storage("images", index);
        decode_data_uri(storage);
        images_[index] = {name, storage};
    } else if (const auto file = find_uri(uri.text())) {
        images_[index] = {*file, std::nullopt};
    } else {
        warn("the texture " + uri_not_found(uri.text()));
    }
    return images_[index];
}

/// The bytes take the place of the data URI, so the caller must keep the result.
std::string_view Document::embedded_buffer(int index) {
    std::string& storage = json_->uri_storage("buffers", index);
    if (!decode_data_uri(storage)) fail("buffers", index, "its data URI is not in base64");
    if (storage.empty()) fail("buffers", index, "its data URI holds nothing");
    return storage;
}

/// Some exporters do not encode names, so a percent sign may also be meant as it stands.
std::optional<std::filesystem::path> Document::find_uri(std::string_view uri) const {
    const Folders folders{place_.file.parent_path()};
    const auto file = builder_.find(path_of(uri), folders);
    return file ? file : builder_.find(uri, folders);
}

std::string Document::uri_not_found(std::string_view uri) const {
    return not_found(path_of(uri), {place_.file.parent_path()});
}

void Document::fail(std::string_view list, size_t index, const std::string& cause) const {
    place_.fail(fmt::format("{}[{}]: {}", list, index, cause));
}

}  // namespace rekindle::gltf
