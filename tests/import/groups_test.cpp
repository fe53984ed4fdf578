// Mitsuba's instances, cylinders and principled materials.
#include "import/import_test.h"

namespace rekindle::test {
namespace {

using Groups = ImportTest;

std::string instance_at(const std::string& x) {
    return "<shape type='instance'><ref id='g'/><transform name='to_world'><translate x='" + x +
           "'/></transform></shape>";
}

TEST_F(Groups, AreReadOnceAndFramedWhereTheirInstancesAre) {
    write("one.obj", "v -1 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const std::string mesh = "<shape type='obj'><string name='filename' value='one.obj'/></shape>";
    const SceneDescription scene = load_xml(
        instance_at("100") + "<shape type='shapegroup' id='g'>" + mesh +
        "<shape type='disk'/></shape><shape type='shapegroup'><shape type='cube'/></shape>" +
        instance_at("200") + "<emitter type='constant'/>");
    EXPECT_TRUE(scene.shapes.empty() && scene.warnings.empty());
    ASSERT_EQ(scene.groups.size(), 1U);
    EXPECT_EQ(std::get<Mesh>(scene.groups[0].shapes.at(0).geometry).triangles.size(), 1U);
    EXPECT_TRUE(near(scene.instances.at(1).to_world.origin, {200, 0, 0}));
    const CameraDescription& camera = scene.cameras.at(0);
    EXPECT_TRUE(near(camera.to_world.point({0, 0, camera.focus_distance}), {150, 0, 0}));
}

TEST_F(Groups, BadOnesNameTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<shape type='instance'/>", "shapegroup"},
        {"<shape type='cube' id='g'/>" + instance_at("0"), "shapegroup"},
        {"<shape type='shapegroup' id='g'>" + instance_at("0") + "</shape>" + instance_at("1"),
         "cannot hold"},
        {"<shape type='cylinder'><point name='p1' value='0 0 0'/></shape>", "must differ"},
        {"<shape type='cube'><bsdf type='twosided'><bsdf type='principled'>"
         "<float name='spec_trans' value='0.5'/></bsdf></bsdf></shape>",
         "lets light through"},
        {"<shape type='cube'><bsdf type='diffuse'><texture type='mesh_attribute' "
         "name='reflectance'>"
         "<string name='name' value='color'/></texture></bsdf></shape>",
         "vertex_color"},
    };
    for (const auto& bad : cases) {
        EXPECT_TRUE(contains(error_of([&] { load_xml(bad.first); }), bad.second));
    }
}

TEST_F(Groups, CylindersAndPrincipledMaterialsHaveMitsubasDefaults) {
    const SceneDescription scene = load_xml(
        "<shape type='cylinder'><point name='p0' value='0 0 3'/><bsdf type='principled'/></shape>");
    const Transform& to_world = std::get<Cylinder>(scene.shapes.at(0).geometry).to_world;
    EXPECT_TRUE(near(to_world.point({1, 0, 1}), {1, 0, 1}));
    EXPECT_TRUE(near(to_world.point({0, 1, 0}), {0, -1, 3}));
    const auto& material = material_as<PrincipledMaterial>(scene, scene.shapes[0].material);
    EXPECT_FLOAT_EQ(material.eta, 1.5F);
    EXPECT_EQ(material.roughness.factor, splat(0.5F));
}

}  // namespace
}  // namespace rekindle::test
