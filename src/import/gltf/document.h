// A glTF or GLB file: its objects, and the bytes that they refer to.
#pragma once

#include "import/gltf/json.h"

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

    Value root() const { return json_->root(); }
    /// An entry of one of the file's lists, such as `nodes[3]`. It is absent for `none`.
    Value get(std::string_view list, int index) const { return root()[list][index]; }
    Value lights() const { return root().extension("KHR_lights_punctual")["lights"]; }

    SceneBuilder& builder() const { return builder_; }
    SceneDescription& scene() const { return builder_.scene; }
    const Place& place() const { return place_; }

    CheckedJson& json() { return *json_; }
    /// As `CheckedJson::change`.
    void change(std::span<const JsonChange> changes);
    bool is_required(std::string_view extension) const;

    /// Bounds a count by the size of the file, and of the buffers that have been needed so far.
    /// Accessors may overlap or hold no bytes, so a small file could ask for all of the memory.
    void check_proportion(uint64_t count, const std::string& what) const;

    /// The bytes of a buffer view, unpacked if meshopt compressed them.
    std::string_view view(int index);
    /// Nothing, with a warning, if its file is missing.
    std::optional<ImageData> image(int index);

    /// Throws an `InputError` about an entry of one of the file's lists, such as `nodes[3]`.
    [[noreturn]] void fail(std::string_view list, size_t index, const std::string& cause) const;
    void warn(const std::string& message) const { builder_.warn(place_, message); }

private:
    std::string_view buffer(int index);
    bool holds_bytes(int buffer) const;
    std::string_view bytes_at(Value range, int view);
    std::string_view embedded_buffer(int index);
    std::optional<std::filesystem::path> find_uri(std::string_view uri) const;
    std::string uri_not_found(std::string_view uri) const;

    SceneBuilder& builder_;
    Place place_;
    std::string file_;  ///< kept only for a GLB file, whose binary chunk lies within it
    uint64_t bytes_read_;
    std::optional<std::string_view> binary_chunk_;
    std::optional<CheckedJson> json_;  ///< set by the constructor
    std::vector<std::optional<std::string_view>> buffers_;
    std::vector<std::optional<ImageData>> images_;
    std::map<std::filesystem::path, std::string> buffer_files_;
    std::map<int, std::string> unpacked_;  ///< by buffer view
    uint64_t unpacked_bytes_ = 0;
};

}  // namespace rekindle::gltf
