// What the parts of the module `rekindle._native` share. The package beside it checks arguments
// and has the docstrings; rekindle/_native.pyi declares what is bound here.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <set>

#include "rekindle/rekindle.h"

/// Texts may hold the names of files, which need not be UTF-8. So they convert as such names do.
template <>
struct nanobind::detail::type_caster<std::string> {
    NB_TYPE_CASTER(std::string, const_name("str"))  // NOLINT

    bool from_python(handle text, uint32_t flags, cleanup_list* cleanup) noexcept {
        make_caster<std::filesystem::path> path;
        if (!path.from_python(text, flags, cleanup)) return false;
        value = path.value.native();
        return true;
    }

    static handle from_cpp(const std::string& text, rv_policy /*policy*/,
                           cleanup_list* /*cleanup*/) noexcept {
        return PyUnicode_DecodeFSDefaultAndSize(text.data(), Py_ssize_t(text.size()));
    }
};

namespace rekindle::python {

namespace nb = nanobind;

using Texts = std::vector<std::string>;
using Point = std::array<double, 3>;
/// The images of the three axes, and of the origin.
using Columns = std::array<Point, 4>;

inline Vec3d vector_of(Point point) { return {point[0], point[1], point[2]}; }
inline Point point_of(Vec3d vector) { return {vector.x, vector.y, vector.z}; }
inline Rgb colour_of(Point point) { return to_float(vector_of(point)); }

inline Transform transform_of(const Columns& columns) {
    return {vector_of(columns[0]), vector_of(columns[1]), vector_of(columns[2]),
            vector_of(columns[3])};
}

inline Columns columns_of(const Transform& transform) {
    return {point_of(transform.x), point_of(transform.y), point_of(transform.z),
            point_of(transform.origin)};
}

/// A scene that other threads may be rendering. Only a thread that holds the GIL may touch it.
struct SharedScene {
    Scene scene;
    int readers = 0;
    std::set<MediumId> own_media = {};  ///< that Python added, and so may use again

    /// Throws while a render is reading it.
    Scene& edit() {
        if (readers > 0) throw Error("the scene cannot be edited while it is being rendered");
        return scene;
    }
};

/// Counts one more user while it lives. It must begin and end with the GIL held.
class Use {
public:
    explicit Use(int& users) : users_(&users) { ++users; }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { --*users_; }

private:
    int* users_;
};

void bind_options(nb::module_& module);
void bind_scene(nb::module_& module);
void bind_materials(nb::class_<SharedScene>& scene);
void bind_media(nb::class_<SharedScene>& scene);
void bind_rendering(nb::module_& module);

}  // namespace rekindle::python
