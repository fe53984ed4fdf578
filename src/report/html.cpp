#include "report/html.h"

#include <fmt/core.h>

#include "plot/escape.h"
#include "report/page_style.h"

namespace rekindle::html {

std::string element(std::string_view tag, std::string_view text) {
    return fmt::format("<{0}>{1}</{0}>\n", tag, escape_markup(text));
}

std::string grid(std::string_view columns, const std::string& figures) {
    return fmt::format("<div class=\"grid {}\">\n{}</div>\n", columns, figures);
}

std::string section(std::string_view title, std::string_view text, const std::string& html) {
    return "<section>\n" + element("h2", title) + element("p", text) + html + "</section>\n";
}

std::string page(const Heading& heading, const std::string& html) {
    std::string findings;
    for (const std::string& text : heading.further_findings) findings += element("li", text);
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
{}<style>{}</style>
</head>
<body>
<header><div>
{}{}<ul>{}</ul>
</div></header>
<main>
{}</main>
</body>
</html>
)",
                       element("title", heading.title), page_style,
                       element("p", heading.conditions), element("h1", heading.finding), findings,
                       html);
}

}  // namespace rekindle::html
