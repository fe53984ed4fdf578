// The language of Mitsuba scenes: parameters, references, includes, transforms and messages.
#include <set>

#include "import/import_test.h"

namespace rekindle::test {
namespace {

using Xml = ImportTest;

std::string disk(const std::string& steps) {
    return "<shape type='disk'><transform name='to_world'>" + steps + "</transform></shape>";
}

TEST_F(Xml, DefinesOverrideDefaultsAndTheLongestNameWins) {
    const std::string body = R"(<default name='r' value='2'/><default name='r2' value='5'/>
        <emitter type='point'><point name='position' x='$r' y='$r2' z='$r$r.5'/></emitter>)";
    const auto position = [&](const ImportOptions& options) {
        return std::get<PointLight>(load_xml(body, "3.0.0", options).lights.at(0)).position;
    };
    EXPECT_EQ(position({}), (Vec3d{2, 5, 22.5}));
    EXPECT_EQ(position({{{"r", "3"}}}), (Vec3d{3, 5, 33.5}));
    const std::string message = error_of<OptionError>([&] { position({{{"radius", "3"}}}); });
    EXPECT_TRUE(contains(message, "`defines` radius"));
    EXPECT_TRUE(contains(message, "it has r, r2"));
}

TEST_F(Xml, ReferencesReachNestedLaterAndAliasedIds) {
    const auto scene = load_xml(R"(
        <shape type='cube'><ref id='inner'/></shape>
        <bsdf type='twosided'><bsdf type='conductor' id='inner'/></bsdf>
        <alias id='inner' as='metal'/>
        <shape type='cube'><ref name='bsdf' id='metal'/></shape>)");
    ASSERT_EQ(scene.materials.size(), 1);
    EXPECT_TRUE(std::holds_alternative<ConductorMaterial>(scene.materials[0]));
    EXPECT_EQ(scene.shapes.at(1).material, 0);
}

TEST_F(Xml, IncludesShareParametersAndKeepTheirDialect) {
    write("parts/glass.xml", R"(<bsdf version='0.5.0' type='dielectric' id='glass'>
        <float name='intIOR' value='$eta'/><string name='extIOR' value='vacuum'/></bsdf>)");
    write("parts/all.xml", R"(<scene version='3.0.0'><include filename='glass.xml'/>
        <shape type='obj'><string name='filename' value='Tri.obj'/><ref id='glass'/></shape></scene>)");
    write("my meshes/tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    const auto scene = load_xml(R"(<default name='eta' value='1.25'/><path value='my meshes'/>
        <include filename='parts\all.xml'/>)");
    EXPECT_EQ(material_as<DielectricMaterial>(scene, scene.shapes.at(0).material).eta, 1.25F);
}

TEST_F(Xml, TheSceneListsEachOfItsFilesOnce) {
    const std::string shape = R"(<shape type='obj'><string name='filename' value='a.obj'/>
        <bsdf type='diffuse'><texture name='reflectance' type='bitmap'>
        <string name='filename' value='a.png'/></texture></bsdf>
        <emitter type='area'><spectrum name='radiance' filename='a.spd'/></emitter></shape>)";
    const std::string triangle = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    using Paths = std::multiset<std::filesystem::path>;
    const Paths model{write("a.obj", triangle), write("a.mtl", "newmtl m\nmap_Kd a.png"),
                      write_png("a.png", {1})};
    const auto files_of = [](const SceneDescription& scene) {
        return Paths(scene.files.begin(), scene.files.end());
    };
    EXPECT_EQ(files_of(load_scene(path("a.obj"))), model);
    const Paths all{path("scene.xml"), write("part.xml", shape), path("a.obj"), path("a.png"),
                    write("a.spd", "400 1\n700 1")};
    EXPECT_EQ(files_of(load_xml(shape + "<include filename='part.xml'/>")), all);
}

TEST_F(Xml, TransformsApplyFromFirstToLast) {
    const auto image = [&](const std::string& steps) {
        return std::get<Disk>(load_xml(disk(steps)).shapes.at(0).geometry)
            .to_world.point({1, 2, 3});
    };
    EXPECT_TRUE(near(image("<scale x='2'/><rotate z='1' angle='90'/><translate value='1, 0 0'/>"),
                     {-1, 2, 3}));
    EXPECT_TRUE(
        near(image("<matrix value='0 1 0 10  0 0 1 20  1 0 0 30  0 0 0 1'/>"), {12, 23, 31}));
    EXPECT_TRUE(near(image("<matrix value='0 1 0  0 0 1  1 0 0'/><scale value='2'/>"), {4, 6, 2}));
    EXPECT_TRUE(near(image("<lookAt origin='0,0,5' target='0,0,0' up='0,1,0'/>"), {-1, 2, 2}));
    EXPECT_TRUE(near(image("<lookat origin='0,0,0' target='3,0,4'/>"), {3.4, -1, 1.2}));
}

TEST_F(Xml, AByteOrderMarkAndCrlfChangeNothing) {
    const auto file =
        write("A.XML", "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<scene version='3.0.0'>\r\n" +
                           constant_sky + "<!-- note -->\r\n<float name='x' value='1'/></scene>");
    const auto scene = load_scene(file);
    EXPECT_TRUE(scene.sky);
    EXPECT_TRUE(contains(scene.warnings.at(0), "A.XML:4: \"x\""));
}

TEST_F(Xml, ASilentFileLeavesTheSettingsUnsetAndGetsACamera) {
    const auto scene = load_xml(constant_sky + "<integrator type='path'/><shape type='sphere'/>");
    const SceneSettings& s = scene.settings;
    EXPECT_FALSE(s.width || s.height || s.crop || s.spp || s.max_depth || s.roulette_depth ||
                 s.filter);
    EXPECT_GT(length(scene.cameras.at(0).to_world.origin), 2);
    EXPECT_TRUE(scene.warnings.empty());
}

TEST_F(Xml, AnUnusedPropertyGivesOneWarning) {
    const std::string shape = "<shape type='cube'><float name='size' value='2'/></shape>";
    const auto repeated = load_xml(constant_sky + shape + shape);
    ASSERT_EQ(repeated.warnings.size(), 1);
    EXPECT_TRUE(contains(repeated.warnings[0], "scene.xml:2: \"size\" in the shape \"cube\""));

    const auto old = load_xml(constant_sky + R"(<sensor type='perspective'><film type='ldrfilm'>
        <boolean name='banner' value='false'/><string name='fileFormat' value='png'/>
        <float name='exposure' value='1'/><integer name='width' value='64'/></film>
        <sampler type='ldsampler'><integer name='sampleCount' value='8'/></sampler></sensor>)",
                              "0.6.0");
    ASSERT_EQ(old.warnings.size(), 1);
    EXPECT_TRUE(contains(old.warnings[0], "\"exposure\""));
    EXPECT_EQ(old.settings.width, 64);
    EXPECT_EQ(old.settings.spp, 8);
}

TEST_F(Xml, ApproximationsAreNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<integrator type='bdpt'/>", "\"bdpt\""},
        {"<integrator type='ours'><float name='radius' value='2'/></integrator>", "\"ours\""},
        {"<integrator type='aov'><integrator type='path'/></integrator>", "\"aov\""},
        {"<sensor type='perspective'><film type='hdrfilm'><rfilter "
         "type='lanczos'/></film></sensor>",
         "\"lanczos\""},
        {disk("<rotate x='1' y='1' angle='30'/>"), "axis"},
        {"<shape type='sphere'><transform name='to_world'><scale y='2'/></transform></shape>",
         "stretched"},
        {"<shape type='cube'><bsdf type='diffuse'><texture name='reflectance' type='bitmap'>"
         "<string name='filename' value='gone.png'/></texture></bsdf></shape>",
         "\"gone.png\" was not found (looked in"},
    };
    for (const auto& [body, expected] : cases) {
        const auto scene = load_xml(constant_sky + body);
        ASSERT_EQ(scene.warnings.size(), 1) << body;
        EXPECT_TRUE(contains(scene.warnings[0], expected));
    }
}

TEST_F(Xml, WhatWouldMisleadIsAnErrorWithItsLine) {
    const auto cube = [](const std::string& inside) {
        return "<shape type='cube'>" + inside + "</shape>";
    };
    const auto bsdf = [&](const std::string& type, const std::string& inside) {
        return cube("<bsdf id='b' type='" + type + "'>" + inside + "</bsdf>");
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<shape type='hair'/>", "the shape \"hair\" is not supported"},
        {"<shap type='cube'/>", "<shap>"},
        {"<shape/>", "needs a type"},
        {"<shape type=cube/>", "not valid XML"},
        {"<shape type='$kind'/>", "`defines` kind=VALUE"},
        {"<shape type='obj'><string name='filename' value='a.obj'/></shape>",
         "\"a.obj\" was not found"},
        {"<emitter type='collimated'/>", "\"collimated\""},
        {"<emitter type='sunsky'><float name='hour' value='1'/></emitter>", "below the horizon"},
        {"<emitter type='area'/>", "inside a shape"},
        {constant_sky + constant_sky, "only one"},
        {"<emitter type='point'><rgb name='intensity' value='1 -1 1'/></emitter>", "negative"},
        {"<emitter type='point'><rgb name='intensity' value='inf'/></emitter>", "not a finite"},
        {"<integrator type='path'><integer name='max_depth' value='-2'/></integrator>", "from -1"},
        {"<sensor type='perspective'><float name='fov' value='180'/></sensor>", "below 180"},
        {"<sensor type='perspective'><float name='fov' value='39,5'/></sensor>", "one number"},
        {"<sensor type='perspective'><string name='fov' value='40'/></sensor>", "must be <float>"},
        {"<include filename='scene.xml'/>", "cycle"},
        {cube("<subsurface type='dipole'/>"), "<subsurface>"},
        {cube("<ref id='gone'/>"), "\"gone\""},
        {cube("<bsdf type='diffuse'/><bsdf type='diffuse'/>"), "only one <bsdf>"},
        {bsdf("hair", ""), "\"hair\""},
        {bsdf("twosided", "<ref id='b'/>"), "cycle"},
        {bsdf("twosided", "<bsdf type='diffuse' id='b'/>"), "already used"},
        {bsdf("twosided", "<bsdf type='dielectric'/>"), "lets light through"},
        {bsdf("mask", ""), "needs 1 nested"},
        {bsdf("diffuse", "<rgb name='reflectance' value='1.5'/>"), "between 0 and 1"},
        {bsdf("conductor", "<string name='material' value='Gold'/>"), "Au, "},
        {bsdf("dielectric", "<string name='int_ior' value='glass'/>"), "bk7, "},
        {bsdf("roughconductor", "<float name='alpha_u' value='0.1'/>"), "\"alpha_v\""},
        {disk("<scale z='0'/>"), "singular"},
        {disk("<translate X='1'/>"), "no attribute \"X\""},
        {disk("<matrix value='1 0 0 0 0 1 0 0 0 0 1 0 1 2 3 1'/>"), "0 0 0 1"},
        {disk("<lookat origin='0,0,0' target='0,1,0' up='0,1,0'/>"), "<lookat>"},
    };
    for (const auto& bad : cases) {
        const std::string message = error_of([&] { load_xml(bad.first); });
        EXPECT_TRUE(contains(message, "scene.xml:2: "));
        EXPECT_TRUE(contains(message, bad.second));
    }
}

}  // namespace
}  // namespace rekindle::test
