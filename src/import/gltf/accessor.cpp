#include "import/gltf/accessor.h"

#include <fmt/core.h>

#include "import/bytes.h"
#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

/// An accessor without a buffer view costs the file nothing, so its count needs a bound of its own.
constexpr size_t most_zeros = size_t(1) << 24;

template <typename Integer>
double load_integer(const char* bytes, bool normalized) {
    const double value = load_number<Integer>(bytes);
    return normalized ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
}

double load(const char* bytes, int type, bool normalized = false) {
    switch (type) {
        case Int8: return load_integer<int8_t>(bytes, normalized);
        case Uint8: return load_integer<uint8_t>(bytes, normalized);
        case Int16: return load_integer<int16_t>(bytes, normalized);
        case Uint16: return load_integer<uint16_t>(bytes, normalized);
        case Int32: return load_integer<int32_t>(bytes, normalized);
        case Uint32: return load_integer<uint32_t>(bytes, normalized);
        default: return load_number<float>(bytes);
    }
}

size_t bytes_of(int type) { return type <= Uint8 ? 1 : type <= Uint16 ? 2 : 4; }

/// For an accessor's `type`: "SCALAR", or "VEC" or "MAT" and a digit.
int components_of(std::string_view type) {
    if (type == "SCALAR") return 1;
    const int side = type.back() - '0';
    return type.starts_with("MAT") ? side * side : side;
}

}  // namespace

Accessor::Accessor(Document& document, int index, std::string_view use, int least, int most)
    : document_(&document), index_(index), use_(use) {
    const Value source = document.get("accessors", index);
    type_ = source["componentType"].integer();
    components_ = components_of(source["type"].text());
    normalized_ = source["normalized"].flag();
    size_ = source["count"].integer();
    component_bytes_ = bytes_of(type_);
    expect_components(least, most);

    const size_t width = component_bytes_ * components_;
    if (const Value view = source["bufferView"]) {
        stride_ = document.get("bufferViews", view.index())["byteStride"].byte_count();
        if (stride_ == 0) stride_ = width;
        if (stride_ < width) {
            fail(fmt::format("its elements take {} bytes, but byteStride is {}", width, stride_));
        }
        dense_ = locate(source, size_, stride_, width);
    } else if (size_ > most_zeros) {
        fail(fmt::format("without a bufferView, its count may be at most {}", most_zeros));
    }
    if (const Value sparse = source["sparse"]) read_sparse(sparse);
}

Accessor::Accessor(Document& document, int index, std::string_view use, int least, int most,
                   const UnpackedArray& array)
    : document_(&document),
      index_(index),
      use_(use),
      type_(array.type),
      components_(array.components),
      normalized_(document.get("accessors", index)["normalized"].flag()),
      size_(array.size),
      component_bytes_(bytes_of(type_)),
      stride_(component_bytes_ * components_),
      dense_(array.bytes.data()) {
    expect_components(least, most);
}

void Accessor::expect_components(int least, int most) const {
    if (components_ >= least && components_ <= most) return;
    fail(fmt::format("its elements have {} components, not {}", components_, least));
}

/// The first of `count` elements at the `bufferView` and `byteOffset` of `source`. Throws unless
/// all of them lie within the view.
const char* Accessor::locate(Value source, size_t count, size_t stride, size_t width) const {
    const int view = source["bufferView"].index();
    const size_t offset = source["byteOffset"].byte_count();
    const std::string_view bytes = document_->view(view);
    const size_t end = offset + (count == 0 ? 0 : (count - 1) * stride + width);
    if (end > bytes.size()) {
        fail(fmt::format("{} elements end at byte {}, but bufferViews[{}] has {}", count, end, view,
                         bytes.size()));
    }
    return bytes.data() + offset;
}

void Accessor::read_sparse(Value sparse) {
    sparse_count_ = sparse["count"].integer();
    sparse_type_ = sparse["indices"]["componentType"].integer();
    const size_t step = bytes_of(sparse_type_);
    const size_t width = component_bytes_ * components_;
    sparse_indices_ = locate(sparse["indices"], sparse_count_, step, step);
    sparse_values_ = locate(sparse["values"], sparse_count_, width, width);
    double previous = -1;
    for (size_t i = 0; i < sparse_count_; ++i) {
        const double index = load(sparse_indices_ + i * step, sparse_type_);
        if (!(index > previous && index < double(size_))) {
            fail(fmt::format("sparse index {} is {}, but they must rise and stay below {}", i,
                             index, size_));
        }
        previous = index;
    }
}

/// A sparse value overrides the dense one. Null stands for zeros.
const char* Accessor::element_bytes(size_t i) const {
    for (size_t low = 0, high = sparse_count_; low < high;) {
        const size_t middle = (low + high) / 2;
        const double index = load(sparse_indices_ + middle * bytes_of(sparse_type_), sparse_type_);
        if (index == double(i)) return sparse_values_ + middle * component_bytes_ * components_;
        index < double(i) ? low = middle + 1 : high = middle;
    }
    return dense_ != nullptr ? dense_ + i * stride_ : nullptr;
}

double Accessor::component(const char* element, int which) const {
    return element != nullptr ? load(element + which * component_bytes_, type_, normalized_) : 0;
}

bool Accessor::read(size_t i, Element& result) const {
    result.fill(1);
    const char* element = element_bytes(i);
    for (int which = 0; which < components_; ++which) {
        result[which] = component(element, which);
        if (!(std::abs(result[which]) <= largest_number)) return false;
    }
    return true;
}

Accessor::Element Accessor::at(size_t i) const {
    Element result;
    if (!read(i, result)) fail(fmt::format("element {} is not finite, or is far too large", i));
    return result;
}

Vec3d Accessor::vector(size_t i) const {
    const Element element = at(i);
    return {element[0], element[1], element[2]};
}

uint32_t Accessor::index(size_t i, size_t end, std::string_view of_what, int which) const {
    const double value = component(element_bytes(i), which);
    if (!(value >= 0 && value < double(end) && value == std::floor(value))) {
        fail(fmt::format("element {} is {}, but there are {} {}", i, value, end, of_what));
    }
    return uint32_t(value);
}

void Accessor::expect_size(size_t size) const {
    if (size_ != size) fail(fmt::format("it has {} elements, where {} are needed", size_, size));
}

void Accessor::fail(const std::string& cause) const {
    document_->fail("accessors", index_, "as " + use_ + ", " + cause);
}

Transform from_matrix(const double* numbers) {
    const auto column = [&](int i) {
        return Vec3d{numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2]};
    };
    return {column(0), column(1), column(2), column(3)};
}

}  // namespace rekindle::gltf
