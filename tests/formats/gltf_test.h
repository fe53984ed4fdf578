// Writing glTF files for tests.
#pragma once

#include "formats/packing.h"

namespace rekindle::test {

/// A unit square in the xy plane, as two indexed triangles with uv. Tests change it by JSON
/// patches.
class GltfTest : public ImportTest {
protected:
    GltfTest();

    /// Sets the value at a JSON pointer. A pointer that ends in "/-" appends to a list.
    void set(const std::string& pointer, const std::string& json);
    /// Merges an object into the file's; null removes a property.
    void merge(const std::string& json);
    /// Appends bytes to the buffer, and returns the number of their view.
    std::string add_view(const std::string& bytes, int stride = 0);
    /// Appends an accessor with a view of its own, and returns its number.
    std::string add_accessor(const std::string& bytes, const std::string& type, int count,
                             int component_type = 5126, bool normalized = false);
    /// Gives the square a material whose base colour is the image with these properties.
    void use_image(const std::string& json);

    /// The JSON, with its buffer at this URI.
    std::string text(const std::string& uri = "data.bin") const;
    std::string glb() const;
    const std::string& buffer() const { return buffer_; }

    SceneDescription load(const ImportOptions& options = {}) const;
    SceneDescription load_glb() const { return load_scene(write("model.glb", glb())); }
    std::string refusal() const {
        return error_of([&] { load(); });
    }

private:
    std::string json_;
    std::string buffer_;
    int views_ = 0;
    int accessors_ = 0;
};

inline const std::string primitive = "/meshes/0/primitives/0";

}  // namespace rekindle::test
