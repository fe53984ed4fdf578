// Typed arrays within a glTF file's buffers: strided, normalized or sparse.
#pragma once

#include "import/gltf/document.h"

namespace rekindle::gltf {

/// The values of `componentType`.
enum ComponentType : int { Int8 = 5120, Uint8, Int16, Uint16, Int32, Uint32, Float32 };

/// What Draco gives in place of a buffer view.
struct UnpackedArray {
    std::string bytes;
    ComponentType type = Float32;
    int components = 1;
    size_t size = 0;
};

/// A view of one array. Its offsets, stride and count are checked when it is made.
class Accessor {
public:
    /// Components that an element lacks are 1, which is what a colour's alpha needs.
    using Element = std::array<double, 16>;

    /// Throws unless the elements have from `least` to `most` components. `use`, such as
    /// "POSITION", says in errors what the accessor was read as.
    Accessor(Document& document, int index, std::string_view use, int least, int most);
    Accessor(Document& document, int index, std::string_view use, int components)
        : Accessor(document, index, use, components, components) {}

    /// The accessor `index`, with the elements of an array that outlives it.
    Accessor(Document& document, int index, std::string_view use, int least, int most,
             const UnpackedArray& array);

    size_t size() const { return size_; }
    int components() const { return components_; }

    /// For `i` below `size()`. Throws if a component is not finite.
    Element at(size_t i) const;
    /// Likewise, but returns false in place of throwing.
    bool read(size_t i, Element& result) const;
    Vec3d vector(size_t i) const;
    /// A component that must be a whole number below `end`.
    uint32_t index(size_t i, size_t end, std::string_view of_what, int which = 0) const;

    /// Throws unless it has this many elements, as all of a primitive's attributes must.
    void expect_size(size_t size) const;

private:
    void expect_components(int least, int most) const;
    const char* locate(Value source, size_t count, size_t stride, size_t width) const;
    void read_sparse(Value sparse);
    const char* element_bytes(size_t i) const;
    double component(const char* element, int which) const;
    [[noreturn]] void fail(const std::string& cause) const;

    Document* document_;
    int index_;
    std::string use_;
    int type_ = 0;
    int components_ = 0;
    bool normalized_ = false;
    size_t size_ = 0, component_bytes_ = 0, stride_ = 0;
    const char* dense_ = nullptr;  ///< null stands for zeros
    size_t sparse_count_ = 0;
    int sparse_type_ = 0;
    const char* sparse_indices_ = nullptr;
    const char* sparse_values_ = nullptr;
};

/// From glTF's 16 numbers, column by column.
Transform from_matrix(const double* numbers);

}  // namespace rekindle::gltf
