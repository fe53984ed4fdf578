// A glTF or GLB file: its objects, and the bytes that they refer to.
#pragma once

#include <tiny_gltf.h>

#include "import/gltf/outline.h"

namespace rekindle::gltf {

/// An image that is yet to be decoded.
struct ImageData {
    std::filesystem::path name;             ///< its file, or else its place in the glTF file
    std::optional<std::string_view> bytes;  ///< if it is embedded
};

/// Buffers are loaded when they are first needed, and their bytes live as long as the document.
class Document {
public:
    /// Reads the builder's file.
    explicit Document(SceneBuilder& builder);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const tinygltf::Model& model() const { return model_; }
    SceneBuilder& builder() const { return builder_; }
    SceneDescription& scene() const { return builder_.scene; }
    const Place& place() const { return place_; }

    /// The size of the file, and of the buffers' files that have been needed so far.
    uint64_t bytes_read() const { return bytes_read_; }

    std::string_view view(int index);
    /// Nothing, with a warning, if its file is missing.
    std::optional<ImageData> image(int index);

    /// Throws an `InputError` about an entry of one of the file's lists, such as `nodes[3]`.
    [[noreturn]] void fail(std::string_view list, size_t index, const std::string& cause) const;
    void warn(const std::string& message) const { builder_.warn(place_, message); }

private:
    std::string_view split_container();
    std::string_view buffer(int index);
    std::string_view decode_data_uri(std::string& uri, std::string_view list, int index) const;
    std::optional<std::filesystem::path> find(const std::string& uri) const;
    std::string missing(const std::string& uri) const;

    SceneBuilder& builder_;
    Place place_;
    std::string container_;
    uint64_t bytes_read_;
    std::optional<std::string_view> binary_chunk_;
    Outline outline_;
    tinygltf::Model model_;
    std::vector<std::optional<std::string_view>> buffers_;
    std::vector<std::optional<ImageData>> images_;
    std::map<std::filesystem::path, std::string> files_;
};

/// The object of this extension, or an empty one.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name);

double number_or(const tinygltf::Value& object, const std::string& key, double fallback);

}  // namespace rekindle::gltf
