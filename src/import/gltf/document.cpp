#include "import/gltf/document.h"

#include <fmt/core.h>

#include <charconv>

#include "import/bytes.h"
#include "import/gltf/rules.h"
#include "import/text.h"

namespace rekindle::gltf {
namespace {

bool is_data_uri(const std::string& uri) { return lower_case(uri.substr(0, 5)) == "data:"; }

/// A percent sign without two hexadecimal digits stands for itself.
std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const bool escape =
            uri[i] == '%' && i + 2 < uri.size() &&
            std::from_chars(&uri[i + 1], &uri[i] + 3, byte, 16).ptr == &uri[i] + 3 && byte != 0;
        text += escape ? char(byte) : uri[i];
        if (escape) i += 2;
    }
    return text;
}

std::string path_of(std::string_view uri) {
    if (uri.starts_with("file://")) uri.remove_prefix(7);
    return percent_decoded(uri);
}

}  // namespace

Document::Document(SceneBuilder& builder)
    : builder_(builder),
      place_{builder.scene.file},
      container_(read_file(place_.file)),
      bytes_read_(container_.size()) {
    if (container_.starts_with("glTF")) {
        outline_ = read_outline(place_, split_container());
    } else {
        std::string().swap(container_);
        outline_ = read_outline(place_, read_text(place_.file));
    }
    buffers_.resize(outline_.buffers.size());
    images_.resize(outline_.images.size());

    const std::string json = std::move(outline_.json);
    if (json.size() > UINT32_MAX) place_.fail("the JSON may take at most 4 GiB, without its data");
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &error, &warning, json.data(),
                                                  unsigned(json.size()), "")) {
        place_.fail(std::string(split(error + "\n?", "\n")[0]));
    }
    for (const std::string& name : model_.extensionsUsed) {
        if (!is_supported(name)) warn("the extension " + in_quotes(name) + " was ignored");
    }
    if (outline_.animated) warn("animations were ignored");
}

/// Finds a GLB file's chunks, and returns its JSON.
std::string_view Document::split_container() {
    constexpr size_t header_bytes = 12;
    constexpr size_t chunk_header_bytes = 8;
    if (container_.size() < header_bytes) place_.fail("the file ends within the GLB header");
    const auto version = load_number<uint32_t>(&container_[4]);
    const size_t length = load_number<uint32_t>(&container_[8]);
    if (version != 2) place_.fail(fmt::format("this is GLB {}; Rekindle reads glTF 2.0", version));
    if (length > container_.size()) {
        place_.fail(fmt::format("its header counts {} bytes, but it has {}; is it truncated?",
                                length, container_.size()));
    }
    std::optional<std::string_view> json;
    for (size_t at = header_bytes; at + chunk_header_bytes <= length;) {
        const size_t size = load_number<uint32_t>(&container_[at]);
        const std::string_view type(&container_[at + 4], 4);
        if (size > length - at - chunk_header_bytes) {
            place_.fail(fmt::format("the chunk at byte {} runs past the end of the file", at));
        }
        const std::string_view chunk(container_.data() + at + chunk_header_bytes, size);
        if (type == "JSON" && !json) json = chunk;
        if (type == std::string_view("BIN\0", 4) && !binary_chunk_) binary_chunk_ = chunk;
        at += chunk_header_bytes + size;
    }
    if (!json) place_.fail("the GLB file has no JSON chunk");
    return *json;
}

std::string_view Document::view(int index) {
    const tinygltf::BufferView& view = model_.bufferViews[index];
    const std::string_view bytes = buffer(view.buffer);
    if (view.byteOffset + view.byteLength > bytes.size()) {
        fail("bufferViews", index,
             fmt::format("it ends at byte {}, but its buffer has {}",
                         view.byteOffset + view.byteLength, bytes.size()));
    }
    return bytes.substr(view.byteOffset, view.byteLength);
}

std::string_view Document::buffer(int index) {
    if (buffers_[index]) return *buffers_[index];
    Source& source = outline_.buffers[index];
    std::string holder = "the GLB's binary chunk";
    std::string_view bytes;
    if (!source.uri) {
        if (index != 0 || !binary_chunk_) fail("buffers", index, "\"uri\" is missing");
        bytes = *binary_chunk_;
    } else if (is_data_uri(*source.uri)) {
        holder = "its data URI";
        bytes = decode_data_uri(*source.uri, "buffers", index);
    } else {
        const auto file = find(*source.uri);
        if (!file) fail("buffers", index, missing(*source.uri));
        const auto [entry, is_new] = files_.try_emplace(std::filesystem::canonical(*file));
        if (is_new) {
            entry->second = read_file(*file);
            bytes_read_ += entry->second.size();
        }
        holder = file->string();
        bytes = entry->second;
    }
    if (bytes.size() < source.length) {
        fail("buffers", index,
             fmt::format("byteLength is {}, but {} has {} bytes; is it truncated?", source.length,
                         holder, bytes.size()));
    }
    return buffers_[index].emplace(bytes.substr(0, source.length));
}

std::optional<ImageData> Document::image(int index) {
    if (images_[index]) return images_[index];
    Source& source = outline_.images[index];
    const std::string name = fmt::format("{}: images[{}]", place_.file.string(), index);
    if (source.view >= 0) {
        images_[index] = {name, view(source.view)};
    } else if (!source.uri) {
        fail("images", index, "it has neither a uri nor a bufferView");
    } else if (is_data_uri(*source.uri)) {
        images_[index] = {name, decode_data_uri(*source.uri, "images", index)};
    } else if (const auto file = find(*source.uri)) {
        images_[index] = {*file, std::nullopt};
    } else {
        warn("the texture " + missing(*source.uri));
    }
    return images_[index];
}

/// The bytes take the place of the URI, so this works once.
std::string_view Document::decode_data_uri(std::string& uri, std::string_view list,
                                           int index) const {
    const size_t comma = uri.find(',');
    if (comma == std::string::npos || !uri.substr(0, comma).ends_with(";base64")) {
        fail(list, index, "its data URI is not in base64");
    }
    uri.replace(0, comma, "data:application/octet-stream;base64");  // tinygltf knows few types
    std::vector<unsigned char> bytes;
    std::string type;
    if (!tinygltf::DecodeDataURI(&bytes, type, uri, 0, false)) {
        fail(list, index, "its data URI holds nothing");
    }
    return uri = std::string(bytes.begin(), bytes.end());
}

/// Some exporters do not encode names, so a percent sign may also be meant as it stands.
std::optional<std::filesystem::path> Document::find(const std::string& uri) const {
    const Folders folders{place_.file.parent_path()};
    const auto file = builder_.find(path_of(uri), folders);
    return file ? file : builder_.find(uri, folders);
}

std::string Document::missing(const std::string& uri) const {
    return not_found(path_of(uri), {place_.file.parent_path()});
}

void Document::fail(std::string_view list, size_t index, const std::string& cause) const {
    place_.fail(fmt::format("{}[{}]: {}", list, index, cause));
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions,
                                 const std::string& name) {
    static const tinygltf::Value empty{tinygltf::Value::Object{}};
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : empty;
}

double number_or(const tinygltf::Value& object, const std::string& key, double fallback) {
    return object.Has(key) ? object.Get(key).GetNumberAsDouble() : fallback;
}

}  // namespace rekindle::gltf
