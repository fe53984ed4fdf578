// What Mitsuba's plugins mean. Expected values are those that Mitsuba 3.9.1 reports.
#include "import/import_test.h"
#include "import/spectrum.h"
#include "transport/uv.h"

namespace rekindle::test {
namespace {

class Plugins : public ImportTest {
protected:
    template <typename Material>
    Material bsdf(const std::string& type, const std::string& inside = "",
                  const std::string& version = "3.0.0") {
        scene = load_xml("<emitter type='constant'/><shape type='cube'><bsdf type='" + type + "'>" +
                             inside + "</bsdf></shape>",
                         version);
        EXPECT_EQ(scene.warnings, std::vector<std::string>{});
        return material_as<Material>(scene, scene.shapes.at(0).material);
    }

    template <typename Geometry>
    Geometry shape(const std::string& type, const std::string& scale,
                   const std::string& inside = "") {
        scene = load_xml("<shape type='" + type + "'><transform name='to_world'><scale value='" +
                         scale + "'/></transform>" + inside + "</shape>");
        return std::get<Geometry>(scene.shapes.at(0).geometry);
    }

    Rgb radiance(const std::string& property) const {
        return load_xml("<emitter type='constant'>" + property + "</emitter>").sky.value().radiance;
    }

    CameraDescription sensor(const std::string& type, const std::string& inside = "") {
        scene = load_xml("<sensor type='" + type + "'>" + inside + "</sensor>");
        return scene.cameras.at(0);
    }

    SceneDescription scene;
};

const std::string flip = "<boolean name='flip_normals' value='true'/>";

TEST_F(Plugins, MaterialsHaveMitsubasDefaults) {
    EXPECT_EQ(bsdf<DiffuseMaterial>("diffuse").reflectance.factor, splat(0.5F));
    EXPECT_FLOAT_EQ(bsdf<DielectricMaterial>("dielectric").eta, 1.504183F);
    EXPECT_FLOAT_EQ(bsdf<ThinDielectricMaterial>("thindielectric").eta, 1.504183F);
    EXPECT_FLOAT_EQ(bsdf<PlasticMaterial>("plastic").eta, 1.489587F);
    EXPECT_FALSE(bsdf<ConductorMaterial>("conductor").roughness);
    const Roughness rough = bsdf<DielectricMaterial>("roughdielectric").roughness.value();
    EXPECT_EQ(rough.distribution, Distribution::Beckmann);
    EXPECT_EQ(rough.alpha_v.factor, splat(0.1F));
    EXPECT_EQ(bsdf<MaskMaterial>("null").opacity.factor, splat(0));

    scene = load_xml("<shape type='disk'/><shape type='disk'><emitter type='area'/></shape>");
    EXPECT_EQ(material_as<DiffuseMaterial>(scene, scene.shapes[0].material).reflectance.factor.x,
              0.5F);
    EXPECT_EQ(material_as<DiffuseMaterial>(scene, scene.shapes[1].material).reflectance.factor.x,
              0);
    EXPECT_EQ(scene.shapes[1].radiance.value().factor, splat(1));
}

TEST_F(Plugins, MaterialsReadTheirProperties) {
    const auto gold =
        bsdf<ConductorMaterial>("roughconductor", R"(<string name='material' value='Au'/>
        <string name='distribution' value='GGX'/><boolean name='sample_visible' value='false'/>
        <float name='alpha_u' value='0.25'/><rgb name='alpha_v' value='0.1, 0.5, 0.9'/>)");
    EXPECT_TRUE(near_rgb(gold.eta.factor, {0.143, 0.375, 1.442}, 0.01));
    EXPECT_TRUE(near_rgb(gold.k.factor, {3.983, 2.386, 1.603}, 0.01));
    EXPECT_EQ(gold.roughness.value().distribution, Distribution::Ggx);
    EXPECT_TRUE(near_rgb(gold.roughness.value().alpha_v.factor, {0.5, 0.5, 0.5}));

    const auto blend = bsdf<BlendMaterial>("blendbsdf", R"(<float name='weight' value='0.25'/>
        <bsdf type='plastic'><boolean name='nonlinear' value='true'/></bsdf><bsdf type='diffuse'/>)");
    EXPECT_EQ(blend.weight.factor, splat(0.25F));
    EXPECT_TRUE(material_as<PlasticMaterial>(scene, blend.first).nonlinear);
}

TEST_F(Plugins, TexturesShareTheirBitmaps) {
    write_png("a.png", {1, 2, 3});
    const std::string file = "<string name='filename' value='a.png'/>";
    const auto bump = bsdf<BumpMapMaterial>(
        "bumpmap",
        "<float name='scale' value='0.5'/>"
        "<texture type='bitmap'>" +
            file + R"(<boolean name='raw' value='true'/>
        <string name='wrap_mode' value='mirror'/><string name='filter_type' value='nearest'/>
        <transform name='to_uv'><scale x='2' y='3'/><translate x='0.25'/></transform></texture>
        <bsdf type='plastic'><texture name='diffuse_reflectance' type='bitmap'>)" +
            file + "</texture><texture name='specular_reflectance' type='bitmap'>" + file +
            "</texture></bsdf>");
    const auto& height = std::get<BitmapTexture>(scene.textures.at(bump.height.texture.value()));
    EXPECT_EQ(bump.height.factor, splat(0.5F));
    EXPECT_EQ(height.wrap, TextureWrap::Mirror);
    EXPECT_EQ(height.filter, TextureFilter::Nearest);
    EXPECT_EQ((height.to_uv * Vec2{1, 1}).x, 2.25F);
    EXPECT_FALSE(scene.bitmaps.at(height.bitmap).srgb);
    EXPECT_EQ(scene.bitmaps.size(), 2);
}

TEST_F(Plugins, TheOldDialectOffsetsBeforeItScales) {
    const auto diffuse =
        bsdf<DiffuseMaterial>("diffuse", R"(<texture name='diffuseReflectance' type='checkerboard'>
        <float name='uscale' value='2'/><float name='uoffset' value='0.25'/>
        <srgb name='color0' value='#ff8000'/></texture>)",
                              "0.5.0");
    const auto& board =
        std::get<CheckerboardTexture>(scene.textures.at(diffuse.reflectance.texture.value()));
    EXPECT_EQ((board.to_uv * Vec2{1, 1}).x, 2.5F);
    EXPECT_TRUE(near_rgb(board.color0.factor, {1, 0.215861, 0}, 1e-5));
}

TEST_F(Plugins, SpectraAgreeWithMitsubasTables) {
    EXPECT_TRUE(near_rgb(radiance("<float name='radiance' value='2'/>"), {2, 2, 2}));
    EXPECT_TRUE(near_rgb(radiance("<spectrum name='radiance' value='0.5'/>"),
                         {0.602397, 0.474146, 0.454458}, 1e-4));
    EXPECT_TRUE(
        near_rgb(radiance("<spectrum name='radiance' value='400:0, 500:8, 600:15.6, 700:18.4'/>"),
                 {20.7108, 10.8546, 2.77115}, 0.2));
    write("paint.spd", "# paint\n400 0.1\r\n500 0.2\n600 0.7\n700 0.8\n");
    const auto paint =
        bsdf<DiffuseMaterial>("diffuse", "<spectrum name='reflectance' filename='paint.spd'/>");
    EXPECT_TRUE(near_rgb(paint.reflectance.factor, {0.835107, 0.405667, 0.112629}, 0.01));
}

TEST_F(Plugins, BlackBodiesFollowPlanck) {
    EXPECT_NEAR(blackbody_radiance(500, 5000), 12107, 1);
    const Rgb body = radiance(
        "<spectrum name='radiance' type='blackbody'>"
        "<float name='temperature' value='2856'/></spectrum>");
    EXPECT_TRUE(near_rgb(body / luminance(body), {1.845, 0.826, 0.233}, 0.02));  // illuminant A
    EXPECT_EQ(radiance("<blackbody name='radiance' temperature='2856K' scale='2'/>"), body * 2);
}

TEST_F(Plugins, TheCubeFacesOutWithMitsubasTextureCoordinates) {
    // For each face: its normal, and the corners at uv (0, 0) and (1, 0).
    const std::vector<std::array<Vec3d, 3>> faces{
        {{{0, -1, 0}, {-1, -1, -1}, {-1, -1, 1}}}, {{{0, 1, 0}, {1, 1, 1}, {-1, 1, 1}}},
        {{{1, 0, 0}, {1, -1, 1}, {1, 1, 1}}},      {{{0, 0, 1}, {-1, -1, 1}, {-1, 1, 1}}},
        {{{-1, 0, 0}, {-1, -1, -1}, {-1, 1, -1}}}, {{{0, 0, -1}, {-1, 1, -1}, {-1, -1, -1}}}};
    const auto cube = shape<Mesh>("cube", "1");
    for (size_t face = 0; face < faces.size(); ++face) {
        EXPECT_TRUE(near(area_vector(cube, 2 * face), faces[face][0] * 2));
        for (size_t i = 4 * face; i < 4 * face + 4; ++i) {
            if (cube.uvs.at(i).y != 0) continue;
            EXPECT_EQ(cube.positions[i], faces[face][1 + size_t(cube.uvs[i].x)]);
        }
    }
}

TEST_F(Plugins, MirroringKeepsNormalsButTurnsSpheresInsideOut) {
    EXPECT_GT(area_vector(shape<Mesh>("rectangle", "-1 1 1"), 0).z, 0);
    EXPECT_LT(area_vector(shape<Mesh>("rectangle", "1 1 -1"), 0).z, 0);
    EXPECT_LT(area_vector(shape<Mesh>("rectangle", "1", flip), 0).z, 0);
    EXPECT_LT(area_vector(shape<Mesh>("cube", "-1 1 1"), 0).y, 0);
    EXPECT_TRUE(shape<Disk>("disk", "1", flip).flip_normals);
    EXPECT_TRUE(shape<Sphere>("sphere", "-1 1 1").faces_inward);
    EXPECT_FALSE(shape<Sphere>("sphere", "1 1 -1", flip).faces_inward);
    const auto sphere = shape<Sphere>(
        "sphere", "-2 2 2", "<point name='center' x='1'/><float name='radius' value='3'/>");
    EXPECT_TRUE(near(sphere.to_world.point({1, 2, 3}), {-8, -12, 18}));  // u keeps its direction
}

TEST_F(Plugins, ObjNormalsAreComputedAfterTheTransformAndSplitAtSeams) {
    write("a.obj",
          "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 1/2 3/1 4/2");
    const std::string file = "<string name='filename' value='a.obj'/>";
    const auto smooth = shape<Mesh>("obj", "1", file);
    EXPECT_TRUE(near_rgb(smooth.normals.at(0), {0, 0, 1}));
    EXPECT_TRUE(near_rgb(smooth.normals.at(2), normalize(Vec3d{1, 0, 1})));
    EXPECT_EQ(smooth.uvs.at(0).y, 1);
    EXPECT_TRUE(near_rgb(shape<Mesh>("obj", "-1 1 1", file).normals.at(0), {0, 0, -1}));
    const auto flat = shape<Mesh>("obj", "1",
                                  file + flip +
                                      "<boolean name='face_normals' value='true'/>"
                                      "<boolean name='flip_tex_coords' value='false'/>");
    EXPECT_TRUE(flat.normals.empty());
    EXPECT_EQ(flat.uvs.at(0).y, 0);
    EXPECT_LT(area_vector(flat, 0).z, 0);
}

TEST_F(Plugins, Lights) {
    write_png("sky.png", {1, 2, 3});
    scene = load_xml(R"(<emitter type='spot'><float name='cutoff_angle' value='40'/></emitter>
        <emitter type='directional'><vector name='direction' value='0 -2 0'/></emitter>
        <emitter type='point'><transform name='to_world'><translate y='3'/></transform></emitter>
        <emitter type='envmap'><string name='filename' value='sky.png'/><float name='scale' value='4'/></emitter>)");
    EXPECT_EQ(std::get<SpotLight>(scene.lights.at(0)).beam_degrees, 30);
    EXPECT_EQ(std::get<DirectionalLight>(scene.lights.at(1)).direction, (Vec3d{0, -1, 0}));
    EXPECT_EQ(std::get<PointLight>(scene.lights.at(2)).position, (Vec3d{0, 3, 0}));
    EXPECT_EQ(scene.sky.value().radiance, splat(4));
    EXPECT_EQ(scene.bitmaps.at(scene.sky.value().map.value()).width, 2);
}

TEST_F(Plugins, Cameras) {
    const CameraDescription plain = sensor("perspective");
    EXPECT_EQ(plain.fov_axis, FovAxis::Diagonal);
    EXPECT_NEAR(2 * std::atan(0.8 * std::tan(radians(plain.fov_degrees / 2))), radians(38.1848),
                1e-5);
    EXPECT_EQ(plain.near_clip, 0.01);
    EXPECT_EQ(plain.far_clip, 1e4);
    const CameraDescription lens = sensor("thinlens", R"(<float name='aperture_radius' value='0.5'/>
        <float name='fov' value='30'/><string name='fov_axis' value='smaller'/>)");
    EXPECT_EQ(lens.fov_axis, FovAxis::Smaller);
    EXPECT_EQ(lens.aperture_radius, 0.5);
    EXPECT_EQ(lens.focus_distance, 1e4);
    EXPECT_EQ(sensor("orthographic").projection, Projection::Orthographic);
}

TEST_F(Plugins, ARawConstantIsItsNumberOrVector) {
    const auto radiance = [&](const std::string& value) {
        return load_xml("<emitter type='constant'><texture type='rawconstant' name='radiance'>" +
                        value + "</texture></emitter>")
            .sky.value_or(Sky{})
            .radiance;
    };
    EXPECT_TRUE(near_rgb(radiance("<float name='value' value='2'/>"), {2, 2, 2}));
    EXPECT_TRUE(near_rgb(radiance("<vector name='value' value='1, 2, 3'/>"), {1, 2, 3}));
    EXPECT_TRUE(contains(error_of([&] { radiance(""); }), "is missing"));
}

TEST_F(Plugins, FilmsAndIntegrators) {
    sensor("perspective", R"(<film type='hdrfilm'><integer name='crop_offset_x' value='8'/>
        <integer name='crop_width' value='16'/><rfilter type='tent'><float name='radius' value='2'/></rfilter></film>)");
    EXPECT_EQ(scene.settings.width, 768);
    EXPECT_EQ(scene.settings.crop.value().x, 8);
    EXPECT_EQ(scene.settings.crop.value().height, 576);
    EXPECT_EQ(scene.settings.filter.value().kind, PixelFilter::Tent);
    EXPECT_EQ(scene.settings.filter.value().width, 2);

    EXPECT_EQ(load_xml("<integrator type='direct'/>").settings.max_depth, 2);
    scene = load_xml(R"(<integrator type='path'><integer name='maxDepth' value='7'/>
        <integer name='rrDepth' value='2'/><boolean name='hideEmitters' value='true'/></integrator>)",
                     "0.5.0");
    EXPECT_EQ(scene.settings.max_depth, 7);
    EXPECT_EQ(scene.settings.roulette_depth, 2);
    EXPECT_TRUE(scene.settings.hide_emitters);
}

TEST_F(Plugins, AStretchedSpotLightGetsAWarning) {
    const auto warnings = [&](const std::string& scale) {
        return load_xml("<emitter type='spot'><transform name='to_world'><scale value='" + scale +
                        "'/></transform></emitter>")
            .warnings.size();
    };
    EXPECT_EQ(warnings("2, 1, 1"), warnings("2, 2, 2") + 1);
}

}  // namespace
}  // namespace rekindle::test
