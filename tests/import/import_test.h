#pragma once

#include <stb_image_write.h>

#include "import/import.h"
#include "rekindle/error.h"
#include "support/folder_test.h"

namespace rekindle::test {

inline const std::string constant_sky = "<emitter type='constant'/>";

inline testing::AssertionResult near(Vec3d actual, Vec3d expected, double tolerance = 1e-6) {
    if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual.x << ", " << actual.y << ", " << actual.z;
}

inline testing::AssertionResult near_rgb(Rgb actual, Vec3d expected, double tolerance = 1e-6) {
    return near(to_double(actual), expected, tolerance);
}

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

/// The message of the error of type `Kind` that `action` throws.
template <typename Kind = InputError>
std::string error_of(const auto& action) {
    try {
        action();
    } catch (const Kind& error) {
        return error.what();
    }
    return "no error";
}

inline const Mesh& mesh_of(const SceneDescription& scene, size_t shape = 0) {
    return std::get<Mesh>(scene.shapes.at(shape).geometry);
}

template <typename Material>
const Material& material_as(const SceneDescription& scene, MaterialId id) {
    return std::get<Material>(scene.materials.at(id));
}

/// The front of a triangle, as long as its area.
inline Vec3d area_vector(const Mesh& mesh, size_t triangle) {
    const auto [a, b, c] = mesh.triangles.at(triangle);
    const auto& p = mesh.positions;
    return cross(p.at(b) - p.at(a), p.at(c) - p.at(a)) * 0.5;
}

/// Writes files into a folder of its own.
class ImportTest : public FolderTest {
protected:
    std::filesystem::path write(const std::string& name, const std::string& contents) const {
        std::filesystem::create_directories(path(name).parent_path());
        std::ofstream(path(name), std::ios::binary) << contents;
        keep_as_seed(path(name), contents);
        return path(name);
    }

    /// The fuzzers start from the files of these tests, which `./dev fuzz` collects by format.
    static void keep_as_seed(const std::filesystem::path& file, const std::string& contents) {
        const char* seeds = std::getenv("REKINDLE_FUZZ_SEEDS");
        if (seeds == nullptr || !file.has_extension()) return;
        const auto folder = std::filesystem::path(seeds) / file.extension().string().substr(1);
        std::filesystem::create_directories(folder);
        const std::string name = std::to_string(std::hash<std::string>()(contents));
        std::ofstream(folder / name, std::ios::binary) << contents;
    }

    /// A square image, all of one pixel's values.
    std::filesystem::path write_png(const std::string& name, const std::vector<uint8_t>& pixel,
                                    int side = 2) const {
        std::vector<uint8_t> values;
        for (int i = 0; i < side * side; ++i)
            values.insert(values.end(), pixel.begin(), pixel.end());
        const auto file = write(name, "");
        stbi_write_png(file.c_str(), side, side, int(pixel.size()), values.data(), 0);
        return path(name);
    }

    SceneDescription load_obj(const std::string& text) const {
        return load_scene(write("model.obj", text));
    }

    /// `body` starts on line 2.
    SceneDescription load_xml(const std::string& body, const std::string& version = "3.0.0",
                              const ImportOptions& options = {}) const {
        const std::string text = "<scene version='" + version + "'>\n" + body + "\n</scene>";
        return load_scene(write("scene.xml", text), options);
    }
};

}  // namespace rekindle::test
