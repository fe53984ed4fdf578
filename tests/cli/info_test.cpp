#include <nlohmann/json.hpp>

#include "support/program.h"

namespace rekindle::test {
namespace {

using nlohmann::json;

class Info : public ProgramTest {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        write("scene.xml", R"(<scene version="3.0.0"><default name="x" value="4"/>
            <sensor type="perspective" id="eye"><float name="fov" value="30"/>
                <film type="hdrfilm"><integer name="width" value="20"/></film></sensor>
            <emitter type="point"/><emitter type="constant"/>
            <shape type="sphere"><emitter type="area"><rgb name="radiance" value="1"/></emitter>
                <float name="wobble" value="1"/></shape>
            <shape type="shapegroup" id="box"><shape type="cube"/></shape>
            <shape type="instance"><ref id="box"/></shape>
            <shape type="instance"><ref id="box"/>
                <transform name="to_world"><translate x="$x"/></transform></shape></scene>)");
    }
};

TEST_F(Info, DescribesTheBuildAndItsDevices) {
    const json facts = json::parse(run("info --json").out);
    ASSERT_EQ(facts["devices"].size(), 1);
    EXPECT_EQ(facts["devices"][0]["id"], "cpu");
    EXPECT_TRUE(facts["features"]["cuda"].is_boolean() && facts["why_no_gpu"].is_string());
    EXPECT_NE(run("info").out.find("device      cpu, CPU ("), std::string::npos);
}

TEST_F(Info, CountsEachInstanceButStoresOne) {
    const json scene = json::parse(run("info scene.xml -D x=9 --json").out)["scene"];
    EXPECT_EQ(scene["counts"], json::parse(R"({"shapes": 3, "triangles": 24, "spheres": 1,
        "disks": 0, "cylinders": 0, "instances": 2, "images": 0})"));
    EXPECT_EQ(scene["primitives"], 13);
    EXPECT_GT(scene["device_bytes"], 13 * 48);
    EXPECT_EQ(scene["bounds"], json::parse(R"({"low": [-1, -1, -1], "high": [10, 1, 1]})"));
    EXPECT_EQ(scene["lights"], json::parse(R"({"area": 1, "point": 1, "spot": 0, "directional": 0,
        "sky": "constant"})"));
    EXPECT_EQ(scene["cameras"][0]["fov_degrees"], 30);
    EXPECT_EQ(scene["settings"]["width"], 20);
    EXPECT_EQ(scene["warnings"].size(), 1);
}

TEST_F(Info, TheSummaryHasTheSameFacts) {
    const Outcome outcome = run("info scene.xml");
    EXPECT_EQ(outcome.code, 0);
    for (const char* part : {"triangles   24\n", "(-1, -1, -1) to (5, 1, 1)", "camera 0    \"eye\"",
                             "1 area, 1 point, sky (constant)", "wobble"}) {
        EXPECT_NE(outcome.out.find(part), std::string::npos) << part << " in " << outcome.out;
    }
}

TEST_F(Info, RefusesWhatRenderRefuses) {
    write("bad.ply", "ply\nformat ascii 1.0\n");
    EXPECT_EQ(run("info bad.ply").code, 3);
    EXPECT_EQ(run("info scene.xml -D y=1").code, 2);
    EXPECT_EQ(run("info -D y=1").code, 2);
}

}  // namespace
}  // namespace rekindle::test
