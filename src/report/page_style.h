#pragma once

#include <string_view>

namespace rekindle::html {

inline constexpr std::string_view page_style = R"css(
* { box-sizing: border-box; }
body { margin: 0; background: #f6f5f2; color: #1a1a1a;
       font: 16px/1.55 system-ui, Helvetica, Arial, 'Liberation Sans', sans-serif; }
header { background: #0b2740; color: #fff; border-bottom: 4px solid #e69f00; }
header > div, main { max-width: 1120px; margin: auto; padding: 0 clamp(12px, 3vw, 32px); }
header > div { padding-block: clamp(24px, 4vw, 48px); }
header p, header li { color: #c9d9e8; }
header p { margin: 0; overflow-wrap: anywhere; }
header ul { margin: 0; padding-left: 1.1em; }
h1 { font-size: clamp(1.4rem, 3.2vw, 2.2rem); line-height: 1.25; margin: .6em 0; max-width: 28em; }
h2 { font-size: 1.4rem; line-height: 1.25; margin: 2.2em 0 .4em; }
main { padding-bottom: 64px; }
main > section > p { max-width: 48em; color: #444; margin: 0 0 1em; }
.grid { display: grid; align-items: start; gap: 14px; margin: 14px 0;
        grid-template-columns: repeat(auto-fill, minmax(min(100%, var(--least)), 1fr)); }
.one { --least: 640px; max-width: 720px; }
.two { --least: 380px; }
.three { --least: 290px; }
figure, .scrolls, dl { margin: 0; background: #fff; border: 1px solid #e0ded8; border-radius: 8px; }
figure { overflow: hidden; }
figure svg, figure img { display: block; width: 100%; height: auto; }
figure img { image-rendering: pixelated; }
figcaption { padding: 8px 12px; font-size: .875rem; color: #444; }
figcaption strong { color: #1a1a1a; }
.scrolls { overflow-x: auto; margin: 14px 0; }
table { width: 100%; border-collapse: collapse; font-size: .94rem;
        font-variant-numeric: tabular-nums; }
th, td { padding: 8px 14px; text-align: right; white-space: nowrap; }
th { font-size: .82rem; color: #555; }
td { border-top: 1px solid #eceae5; }
.text { text-align: left; }
.text + .text { white-space: normal; }
tr > :first-child { position: sticky; left: 0; background: #fff; font-weight: 600; }
dl { padding: 4px 16px 16px; overflow-wrap: anywhere; }
dt { margin-top: 12px; font-size: .82rem; font-weight: 600; color: #555; }
dd { margin: 0; }
code { font: .9em/1.5 ui-monospace, Menlo, Consolas, 'Liberation Mono', monospace;
       white-space: pre-wrap; user-select: all; }
@media (max-width: 860px) {
  table { font-size: .85rem; }
  th, td { padding: 7px 8px; }
  tr:has(.text + .text) > * { white-space: normal; padding-inline: 5px; }
  .scrolls:has(th:nth-child(5))::after { content: 'Scroll sideways for more columns.'; display: block;
    position: sticky; left: 0; padding: 4px 8px 8px; font-size: .75rem; color: #666; }
}
@media print { figure, tr { break-inside: avoid; } h2 { break-after: avoid; } }
)css";

}  // namespace rekindle::html
