#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <random>

#include "plot/escape.h"
#include "plot/svg.h"
#include "plot/text.h"
#include "report/csv.h"

namespace rekindle {
namespace {

const std::string awkward_name = R"(<b>&"=1+1)";

TEST(Escape, ReplacesMarkup) {
    EXPECT_EQ(escape_markup(awkward_name + "'é日"), "&lt;b&gt;&amp;&quot;=1+1&#39;é日");
}

TEST(Escape, ReplacesWhatXmlCannotHold) {
    EXPECT_EQ(escape_markup("caf\xe9 \x1b\n\uFFFF"), "caf\uFFFD \uFFFD\n\uFFFD");
    EXPECT_EQ(escape_markup(std::string_view("a\0b", 3)), "a\uFFFDb");
}

TEST(Printable, SpellsOutControlsAndWhatIsNotUtf8) {
    EXPECT_EQ(printable("é日\u00A0 a\\b\t\n"), "é日\u00A0 a\\b\t\n");
    EXPECT_EQ(printable("\x1b[K\r\x7f\u009B\xe9!\xc2"), R"(\x1b[K\x0d\x7f\xc2\x9b\xe9!\xc2)");
}

TEST(Printable, LeavesNothingToSpellOutInRandomBytes) {
    std::mt19937 generator(1);
    for (int i = 0; i < 1000; ++i) {
        std::string bytes(12, '\0');
        for (char& byte : bytes) byte = char(generator());
        const std::string shown = printable(bytes);
        EXPECT_EQ(printable(shown), shown);
        EXPECT_EQ(shown.find('\x1b'), std::string::npos);
        EXPECT_NO_THROW(nlohmann::json(shown).dump());  // which takes only UTF-8
    }
}

TEST(Printable, JsonKeepsItsValue) {
    const nlohmann::json name = "é\x1b\x7f\u009B\u00A0";
    EXPECT_EQ(printable_json(name.dump()), "\"é\\u001b\\u007f\\u009b\u00A0\"");
    EXPECT_EQ(nlohmann::json::parse(printable_json(name.dump())), name);
}

TEST(Csv, QuotesOnlyWhereNeeded) {
    EXPECT_EQ(csv_row({"", "regen", "a,b", "two\nlines", awkward_name}),
              ",regen,\"a,b\",\"two\nlines\",\"<b>&\"\"=1+1\"\n");
}

TEST(Csv, KeepsFormulasText) {
    EXPECT_EQ(csv_row({"=1+1", "+1", "-1", "@a", " =1", "=a,b", "fixed-k"}),
              "'=1+1,'+1,'-1,'@a,' =1,\"'=a,b\",fixed-k\n");
}

TEST(Csv, WritesNumbersExactly) {
    EXPECT_EQ(csv_row({0, -1, 0.1, -2.5e-9, UINT64_MAX, std::nan("")}),
              "0,-1,0.1,-2.5e-09,18446744073709551615,\n");
}

TEST(Wrap, BreaksAtSpacesThenHyphensThenCharacters) {
    using Lines = std::vector<std::string>;
    EXPECT_EQ(plot::wrap_text("one two one", plot::text_width("one two o")),
              Lines({"one two", "one"}));
    EXPECT_EQ(plot::wrap_text("grid-stride", plot::text_width("grid-str")),
              Lines({"grid-", "stride"}));
    EXPECT_EQ(plot::wrap_text("日本語", 1), Lines({"日", "本", "語"}));
}

TEST(Svg, KeepsUsersTextTextEverywhere) {
    const std::string& name = awkward_name;
    const std::string svg = to_svg({.title = name,
                                    .subtitle = name,
                                    .x = {.label = name, .categories = {name}},
                                    .y = {.label = name},
                                    .series = {{.name = name, .points = {{0, 1}}}},
                                    .x_marks = {{0, name}},
                                    .y_marks = {{0, name}},
                                    .grid = {.kinds = {{.name = name}}}});
    pugi::xml_document document;
    ASSERT_TRUE(document.load_string(svg.c_str()));
    EXPECT_TRUE(document.select_nodes("//b").empty());
    EXPECT_EQ(document.child("svg").child_value("title"), name);
    EXPECT_EQ(document.select_nodes(("//text[. = '" + name + "']").c_str()).size(), 9);
    EXPECT_TRUE(document.child("svg").attribute("viewBox"));
}

}  // namespace
}  // namespace rekindle
