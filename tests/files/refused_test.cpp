// Bad input ends with exit 3 and its cause, within 8 GiB of memory, and an existing output stays.
#include <sys/resource.h>

#include "files/files_test.h"

namespace rekindle::test {
namespace {

using namespace std::string_literals;

const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const std::string triangle = corners + "f 1 2 3\n";
const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";

std::string scene(const std::string& body) { return "<scene version='3.0.0'>" + body + "</scene>"; }

std::string textured(const std::string& file) {
    return "<shape type='cube'><bsdf type='diffuse'><texture name='reflectance' type='bitmap'>"
           "<string name='filename' value='" +
           file + "'/></texture></bsdf></shape>";
}

class Refused : public FilesTest {
protected:
    void SetUp() override {
        FilesTest::SetUp();
        ::getrlimit(RLIMIT_AS, &before_);
#ifndef REKINDLE_SANITIZE  // AddressSanitizer reserves terabytes
        const rlimit capped{std::min(rlim_t{8} << 30, before_.rlim_max), before_.rlim_max};
        ASSERT_EQ(::setrlimit(RLIMIT_AS, &capped), 0);
#endif
    }
    void TearDown() override {
        ::setrlimit(RLIMIT_AS, &before_);
        FilesTest::TearDown();
    }

    /// The first of the files, by name, is the scene.
    void expect(const Files& files, const std::string& message) const {
        write_all(files);
        expect_for(files.begin()->first, message);
    }

    void expect_for(const std::string& name, const std::string& message) const {
        write("old.png", "precious");
        const Outcome outcome = run("render " + name + " --threads 2 --size 4x4 -o old.png");
        EXPECT_EQ(outcome.code, 3) << message;
        EXPECT_NE(outcome.err.find(message), std::string::npos) << message << '\n' << outcome.err;
        EXPECT_EQ(read("old.png"), "precious");
    }

private:
    rlimit before_{};
};

TEST_F(Refused, TruncatedFiles) {
    expect({{"a.obj", triangle + "f 1 2"}}, "a.obj:5: the file is cut short");
    expect({{"a.obj", triangle + "v 1 2"}}, "a.obj:5: \"v\" has 2 numbers");
    expect({{"a.obj", triangle + "\0\0\0"s}}, "a.obj:5: a zero byte");
    expect({{"a.obj", "mtllib b.mtl\n" + triangle}, {"b.mtl", "newmtl m\nKd 1 0"}}, "b.mtl:2: Kd");
    expect({{"a.xml", "<scene version='3.0.0'>\n<shape type='cube'/>"}}, "a.xml:2: not valid XML");
    expect({{"a.xml", scene("") + "\n" + scene("")}}, "a.xml:2: not valid XML");
    expect({{"a.xml", ""}}, "a.xml: the file is empty");
}

TEST_F(Refused, BadIndicesAndNumbers) {
    expect({{"a.obj", corners + "f 1 2 4\nf 1 2 3\n"}}, "a.obj:4: the face refers to vertex 4");
    expect({{"a.obj", corners + "f 1-2 2 3\n"}}, "a.obj:4: \"1-2 2 3\" is not a list");
    expect({{"a.obj", "v 0 NaN 0\n" + triangle}}, "a.obj:1: the position is not a finite");
    expect({{"a.obj", "mtllib b.mtl\n" + triangle}, {"b.mtl", "newmtl m\nmap_Kd -s 1e99 a.png"}},
           "b.mtl:2: the number after -s");
    expect({{"a.xml", scene("<shape type='cube' type='disk'/>")}}, "\"type\" twice");
    expect({{"a.obj", "v 0 0 \x1B[2J"}}, "\"?[2J\" is not");
}

TEST_F(Refused, Utf16IsNamed) {
    std::string wide;
    for (const char c : triangle) wide += std::string{c, 0};
    for (const std::string& text : {"\xFF\xFE" + wide, "\xFE\xFF\0"s + wide, wide}) {
        expect({{"a.obj", text}}, "UTF-16");
    }
}

TEST_F(Refused, AGitLfsPointerInAnyRole) {
    const std::string cause = ": this is a Git LFS pointer";
    for (const std::string name : {"a.obj", "a.xml"}) expect({{name, pointer}}, name + cause);
    expect({{"a.obj", "mtllib b.mtl\n" + triangle}, {"b.mtl", pointer}}, "b.mtl" + cause);
    for (const std::string& body :
         {textured("b"), "<include filename='b'/>"s,
          "<shape type='obj'><string name='filename' value='b'/></shape>"s,
          "<emitter type='envmap'><string name='filename' value='b'/></emitter>"s}) {
        expect({{"a.xml", scene(body)}, {"b", pointer}}, "b" + cause);
    }
}

TEST_F(Refused, IncludesThatCycleNestOrMultiply) {
    const auto include = [](int i) {
        return "<include filename='" + std::to_string(i) + ".xml'/>";
    };
    expect({{"0.xml", scene(include(1))}, {"1.xml", scene(include(0))}}, "1.xml:1: \"0.xml\" incl");
    for (int i = 0; i < 70; ++i) write(std::to_string(i) + ".xml", scene(include(i + 1)));
    expect_for("0.xml", "more than 64 levels of nesting");
    for (int i = 0; i < 12; ++i)
        write(std::to_string(i) + ".xml", scene(repeated(include(i + 1), 10)));
    for (const size_t shapes : {0, 1, 5000}) {
        write("12.xml", scene(repeated("<shape type='cube'/>", shapes)));
        expect_for("0.xml", "bytes of includes that repeat");
    }
}

TEST_F(Refused, ReferencesThatCycleOrNest) {
    const auto sides = [](int i, int inner) {
        return "<bsdf type='twosided' id='" + std::to_string(i) + "'><ref id='" +
               std::to_string(inner) + "'/></bsdf><shape type='cube'><ref id='" +
               std::to_string(i) + "'/></shape>";
    };
    expect({{"a.xml", scene(sides(0, 1) + sides(1, 0))}}, "in a cycle");
    std::string inside_first = "<bsdf type='diffuse' id='0'/>";
    std::string outside_first = inside_first;
    for (int i = 1; i < 100; ++i) {
        inside_first += sides(i, i - 1);
        outside_first += sides(100 - i, 99 - i);
    }
    for (const std::string& body : {inside_first, outside_first,
                                    repeated("<shape>", 100'000) + repeated("</shape>", 100'000)}) {
        expect({{"a.xml", scene(body)}}, "more than 64 levels of nesting");
    }
}

TEST_F(Refused, ParametersThatMultiply) {
    std::string body = "<default name='a' value='xxxxxxxxxx'/>";
    for (char name = 'b'; name <= 'z'; ++name) {
        body +=
            "<default name='"s + name + "' value='" + repeated({'$', char(name - 1)}, 10) + "'/>";
    }
    expect({{"a.xml", scene(body)}}, "bytes from $parameters");
}

TEST_F(Refused, CountsPastTheLimits) {
    expect({{"a.xml", scene(repeated("<a/>", 10'000'000))}}, "more than 10,000,000 XML elements");
    expect({{"a.obj", corners + "f" + repeated(" 1", 65'537)}},
           "a.obj:4: more than 65,536 corners");
    expect({{"a.obj", "mtllib" + repeated(" b", 10'001) + "\n" + triangle}}, "10,000 MTL files");
}

TEST_F(Refused, HugeFilesOfTheWrongKind) {
    write("a.obj", triangle);
    std::filesystem::resize_file(path("a.obj"), uint64_t{20} << 30);  // it takes no room
    expect_for("a.obj", "a.obj:5: a zero byte");
    std::filesystem::resize_file(path("a.obj"), uint64_t{40} << 30);
    expect_for("a.obj", "bytes in a file");
}

TEST_F(Refused, ImagesThatClaimTooMuch) {
    const auto image = [&](uint32_t width, uint32_t height, const std::string& message) {
        expect({{"a.xml", scene(textured("b.png"))}, {"b.png", png(width, height, 8, 0, "")}},
               "b.png: " + message);
    };
    image(100'000, 1, "more than 65,536 pixels along a side");
    image(20'000, 20'000, "more than 268,435,456 pixels in an image");
    image(60'000, 60'000, "more than 268,435,456 pixels in an image");
    image(16'000, 16'000, "the image is cut short");

    std::string body;
    for (int i = 0; i < 16; ++i) {
        write(std::to_string(i), png(16'384, 16'384, 1, 0, ""));
        body += textured(std::to_string(i));
    }
    expect({{"a.xml", scene(body)}}, "pixels in all of a scene's images");
}

TEST_F(Refused, AMeshThatIsCopiedTooOften) {
    const std::string shape = "<shape type='obj'><string name='filename' value='b.obj'/></shape>";
    expect({{"a.xml", scene(repeated(shape, 5001))},
            {"b.obj", corners + repeated("f 1 2 3\n", 100'000)}},
           "a.xml: more than 500,000,000 triangles");
}

TEST_F(Refused, AnOutputThatIsAnInput) {
    const std::string image = png(1, 1, 8, 0, "\0\x80"s);
    const Files files{
        {"a.xml",
         scene("<include filename='part.xml'/><emitter type='constant'/>" + textured("Oak.PNG"))},
        {"part.xml", "<shape type='obj'><string name='filename' value='a.obj'/></shape>"},
        {"a.obj", "mtllib a.mtl\n" + triangle},
        {"a.mtl", "newmtl m"},
        {"oak.png", image},
        {"images/unbiased.png", image}};
    write_all(files);
    std::filesystem::create_symlink("oak.png", path("link.png"));
    for (const std::string command :
         {"render a.xml -o oak.png", "render a.xml -o link.png", "render a.xml --report part.xml",
          "render a.xml --report images/../a.obj", "render a.obj --report a.mtl",
          "compare a.xml --env images/unbiased.png -o .", "diff link.png link.png -o oak.png"}) {
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.code, 2) << command;
        EXPECT_NE(outcome.err.find("would be overwritten"), std::string::npos) << outcome.err;
        for (const auto& [name, contents] : files) EXPECT_EQ(read(name), contents) << command;
    }
}

#ifndef REKINDLE_SANITIZE
TEST_F(Refused, AFilmTooLargeForTheMemorySaysWhatToLower) {
    const Outcome outcome = run("render furnace --size 16000x8000 --spp 1 --threads 1 -o a.png");
    EXPECT_EQ(outcome.code, 4) << outcome.err;
    EXPECT_NE(outcome.err.find("MiB are needed"), std::string::npos) << outcome.err;
    EXPECT_NE(outcome.err.find("lower --size"), std::string::npos) << outcome.err;
}
#endif

}  // namespace
}  // namespace rekindle::test
