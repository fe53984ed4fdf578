#include "import/obj/obj_scene.h"

#include <algorithm>

#include "import/back_to_back.h"
#include "import/limits.h"
#include "import/model_light.h"
#include "import/obj/mtl_pbr.h"
#include "import/obj/obj_mesh.h"
#include "import/text.h"
#include "rekindle/error.h"
#include "scene/framing.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// The words of a `mtllib` statement. A backslash before a space makes it part of a word.
std::vector<std::string> library_names(std::string_view text) {
    std::vector<std::string> names;
    for (const std::string_view word : split(text)) {
        if (!names.empty() && names.back().ends_with('\\')) {
            names.back().back() = ' ';
            names.back().append(word);
        } else {
            names.emplace_back(word);
        }
    }
    return names;
}

/// The materials of all the MTL files that an OBJ file names. A name's first definition holds.
class MaterialLibrary {
public:
    MaterialLibrary(SceneBuilder& builder, const ObjFile& obj)
        : builder_(builder), folders_{builder.scene.file.parent_path()} {
        for (const ObjName& library : obj.libraries) load(library);
        if (obj.libraries.empty() && obj.materials.size() > 1)
            load_namesake(obj.materials[1].line, "it has no mtllib");
        // Some scanners give their one texture no `usemtl`.
        if (obj.materials.size() == 1 && materials_.size() == 1 &&
            materials_.begin()->second.map_kd) {
            builder_.warn({builder_.scene.file},
                          "it has no usemtl, so its faces got its only material");
            unnamed_ = &materials_.begin()->second;
            builder_.mark_corrected();
        }
    }

    /// The material of this name, or a plain grey one.
    const MtlMaterial& find(const ObjName& used) {
        const auto exact = materials_.find(used.name);
        if (exact != materials_.end()) return exact->second;
        if (unnamed_ != nullptr) return *unnamed_;
        const auto similar = by_lower_case_.find(lower_case(used.name));
        if (similar != by_lower_case_.end()) return *similar->second;
        // A library that is missing has had its warning, which explains all its materials.
        if (!used.name.empty() && complete_) {
            builder_.warn({builder_.scene.file, used.line},
                          "no MTL file defines " + in_quotes(used.name) + ", so it is grey");
        }
        return grey_;
    }

private:
    /// The statement may hold one name with spaces in it, or several names.
    void load(const ObjName& library) {
        if (!statements_.insert(library.name).second || load_file(library.name)) return;
        const std::vector<std::string> words = library_names(library.name);
        limits::libraries.check(names_ += words.size(), {builder_.scene.file, library.line});
        std::vector<std::string_view> missing;
        for (const std::string_view word : words) {
            if (!load_file(word)) missing.push_back(word);
        }
        if (missing.size() == words.size()) {
            if (load_namesake(library.line, "the MTL file " + not_found(library.name, folders_)))
                return;
            missing = {library.name};
        }
        for (const std::string_view name : missing) {
            complete_ = false;
            builder_.warn(
                {builder_.scene.file, library.line},
                "the MTL file " + not_found(name, folders_) + ", so its materials are grey");
        }
    }

    /// An OBJ file and its MTL file are often renamed together.
    bool load_namesake(size_t line, const std::string& cause) {
        const std::string name = builder_.scene.file.stem().string() + ".mtl";
        const size_t earlier = loaded_.size();
        if (!load_file(name) || loaded_.size() == earlier) return false;
        builder_.warn({builder_.scene.file, line}, cause + ", so " + in_quotes(name) + " was read");
        return true;
    }

    bool load_file(std::string_view name) {
        const auto file = builder_.find(name, folders_);
        if (file && loaded_.insert(*file).second) {
            for (const MtlMaterial& material : read_mtl_file(*file)) {
                if (material.error)
                    builder_.warn(
                        {builder_.scene.file},
                        std::string("an unused material is damaged: ") + material.error->what());
                const auto entry = materials_.try_emplace(material.name, material).first;
                by_lower_case_.try_emplace(lower_case(material.name), &entry->second);
            }
        }
        return file.has_value();
    }

    SceneBuilder& builder_;
    Folders folders_;
    std::set<std::string> statements_;
    size_t names_ = 0;  ///< the words of those statements that named no one file
    std::set<fs::path> loaded_;
    std::map<std::string, MtlMaterial> materials_;
    std::map<std::string, const MtlMaterial*> by_lower_case_;
    MtlMaterial grey_;
    const MtlMaterial* unnamed_ = nullptr;  ///< for all faces, if it is set
    bool complete_ = true;
};

/// The triangles that share a material.
struct MaterialGroup {
    std::vector<ObjTriangle> triangles;
    const MtlMaterial* material = nullptr;
    MtlTextures textures;
    Mesh mesh;
};

std::vector<MaterialGroup> split_by_material(const ObjFile& obj, MaterialLibrary& library) {
    std::vector<MaterialGroup> parts(obj.materials.size());
    for (const ObjTriangle& triangle : obj.triangles) {
        MaterialGroup& part = parts[triangle.material];
        if (part.material == nullptr)
            part.material = &library.find(obj.materials[triangle.material]);
        part.triangles.push_back(triangle);
    }
    std::erase_if(parts, [](const MaterialGroup& part) { return part.triangles.empty(); });
    return parts;
}

/// With one opaque material, it makes no difference which of two such faces shows.
void separate_sides(SceneBuilder& builder, std::vector<MaterialGroup>& parts) {
    std::vector<SheetSide> sides;
    sides.reserve(parts.size());
    for (MaterialGroup& part : parts)
        sides.push_back({&part.mesh, is_see_through(*part.material, part.textures)});
    if (sides.size() == 1 && !sides[0].see_through) return;
    if (separate_back_to_back(sides, 1e-5)) builder.mark_corrected();
    std::erase_if(parts, [](const MaterialGroup& part) { return part.mesh.triangles.empty(); });
}

}  // namespace

SceneDescription read_obj_scene(const fs::path& file, const ImportOptions& options) {
    ObjFile obj = read_obj_file(file);
    if (obj.triangles.empty())
        throw InputError(file, "the file has no faces; points, lines and curves are not rendered");
    apply_smoothing_groups(obj);
    SceneBuilder builder(file, options);
    for (const Warning& warning : obj.warnings) builder.warn(warning.place, warning.message);

    MaterialLibrary library(builder, obj);
    std::vector<MaterialGroup> parts = split_by_material(obj, library);
    obj.triangles = std::vector<ObjTriangle>();  // the parts have them now
    for (MaterialGroup& part : parts) {
        const MtlMaterial& material = *part.material;
        if (material.error) throw InputError(*material.error);
        part.textures = request_textures(builder, material,
                                         {material.place.file.parent_path(), file.parent_path()});
        builder.defer([&obj, &part] {
            part.mesh = make_mesh(obj, part.triangles);
            flip_uvs(part.mesh);
            return part.material->warnings;
        });
    }
    builder.run_deferred();
    if (obj.has_polypaint || !obj.normals.empty()) builder.mark_corrected();
    separate_sides(builder, parts);
    // Blender's glowing parts are lit as they are in its glTF files.
    const bool by_blender = std::ranges::any_of(
        parts, [](const MaterialGroup& part) { return is_blenders(*part.material); });

    for (MaterialGroup& part : parts) {
        if (part.mesh.uvs.empty() && part.textures.any()) {
            builder.warn({file}, "the faces of " + in_quotes(part.material->name) +
                                     " have textures but no texture coordinates");
        }
        const auto is_white = [](Rgb colour) { return colour == splat(1); };
        if (part.textures.kd || std::ranges::all_of(part.mesh.colours, is_white)) {
            part.mesh.colours = {};
        } else {
            part.textures.kd = builder.scene.add(VertexColourTexture{});
        }
        add_mtl_shape(builder, std::move(part.mesh), *part.material, part.textures);
    }
    if (by_blender && has_only_dim_emitters(builder.scene)) add_studio_sky(builder.scene);
    return std::move(builder.scene);
}

}  // namespace rekindle
