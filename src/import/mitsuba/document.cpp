#include "import/mitsuba/document.h"

#include <algorithm>
#include <pugixml.hpp>

#include "import/limits.h"
#include "import/mitsuba/parameters.h"
#include "import/text.h"

namespace rekindle::mitsuba {
namespace {

namespace fs = std::filesystem;

/// The attributes that an element may have, or nothing if there is no such element.
std::string_view allowed_attributes(std::string_view tag) {
    if (is_one_of(tag, {"float", "integer", "boolean", "string", "matrix", "default", "path"})) {
        return "name value";
    }
    if (is_one_of(tag, {"scene", "shape", "bsdf", "texture", "emitter", "sensor", "film", "sampler",
                        "rfilter", "integrator", "medium", "phase", "volume", "subsurface"})) {
        return "type id name version";
    }
    if (is_one_of(tag, {"point", "vector", "translate", "scale"})) return "name value x y z";
    if (tag == "rgb" || tag == "srgb") return "name value intent";
    if (tag == "spectrum") return "name value intent filename type id";
    if (tag == "blackbody") return "name temperature scale";
    if (tag == "transform" || tag == "animation") return "name time";
    if (tag == "rotate") return "value x y z angle";
    if (tag == "lookat") return "origin target up";
    if (tag == "ref") return "id name";
    if (tag == "alias") return "id as";
    if (tag == "include") return "filename name";
    return "";
}

/// `intIOR` becomes `int_ior`.
std::string snake_case(std::string_view name) {
    std::string result;
    for (const char c : name) {
        const bool after_small = !result.empty() && result.back() >= 'a' && result.back() <= 'z';
        if (c >= 'A' && c <= 'Z' && after_small) result.push_back('_');
        result.push_back(c);
    }
    return lower_case(result);
}

struct Source {
    const fs::path* file = nullptr;
    std::vector<ptrdiff_t> line_starts{0};
    bool legacy = false;

    size_t line(ptrdiff_t offset) const {
        return size_t(std::ranges::upper_bound(line_starts, offset) - line_starts.begin());
    }
};

/// An upper bound on the number of elements in a text: it counts those in comments too.
uint64_t count_elements(std::string_view text) {
    uint64_t count = 0;
    for (size_t i = 1; i < text.size(); ++i) count += int(text[i - 1] == '<' && text[i] != '/');
    return count;
}

class DocumentReader {
public:
    explicit DocumentReader(const ImportOptions& options) : parameters_(options) {}

    Document read(const fs::path& file) {
        document_.folders = {file.parent_path()};
        const Element& root = read_file(file, 0, nullptr);
        if (root.tag != "scene") root.fail("the outermost element must be <scene>");
        parameters_.check_all_used(file);
        for (Element& element : document_.elements) {
            if (element.tag != "ref") continue;
            element.target = &find_id(element);
            element.target->referenced = true;
        }
        return std::move(document_);
    }

private:
    /// `directive` is the `<include>` that names the file, if one does.
    Element& read_file(const fs::path& file, int depth, const Element* directive) {
        const std::string text = read_text(file);
        const fs::path identity = fs::canonical(file);
        check_size(text, !seen_files_.insert(identity).second,
                   directive != nullptr ? directive->place() : Place{file});
        Source source{&document_.files.emplace_back(file)};
        for (size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '\n') source.line_starts.push_back(ptrdiff_t(i) + 1);
        }
        pugi::xml_document xml;
        if (const auto result = xml.load_buffer(text.data(), text.size()); !result) {
            Place{file, source.line(result.offset)}.fail(std::string("not valid XML: ") +
                                                         result.description());
        }
        const pugi::xml_node root = xml.document_element();
        if (const pugi::xml_node second = root.next_sibling()) {
            Place{file, source.line(second.offset_debug())}.fail(
                "not valid XML: something follows the outermost element");
        }
        const bool inherited = directive != nullptr && directive->legacy;
        source.legacy = root.attribute("version").as_int(inherited ? 0 : 3) < 2;
        open_files_.push_back(identity);
        Element& element = read_element(root, source, depth);
        open_files_.pop_back();
        return element;
    }

    /// A few files that include each other several times would expand to billions of elements.
    void check_size(std::string_view text, bool repeats, const Place& place) {
        const uint64_t elements = count_elements(text);
        limits::xml_elements.check(elements_ += elements, place);
        if (repeats) repeated_bytes_ += std::max<uint64_t>({text.size(), 64 * elements, 4096});
        limits::repeated_include_bytes.check(repeated_bytes_, place);
    }

    Element& read_element(pugi::xml_node node, const Source& source, int depth) {
        Element& element =
            document_.elements.emplace_back(Element{.tag = lower_case(node.name()),
                                                    .file = source.file,
                                                    .line = source.line(node.offset_debug()),
                                                    .legacy = source.legacy});
        if (uint64_t(depth) > limits::nesting.most) limits::nesting.fail(element.place());
        read_attributes(node, element);
        if (element.has("id") && element.tag != "ref" && element.tag != "alias") {
            add_id(element.get("id"), element, element);
        }
        for (const pugi::xml_node child : node.children()) {
            if (child.type() != pugi::node_element) continue;
            adopt(element, read_element(child, source, depth + 1), depth + 1);
        }
        return element;
    }

    void read_attributes(pugi::xml_node node, Element& element) {
        const std::vector<std::string_view> allowed = split(allowed_attributes(element.tag));
        if (allowed.empty())
            element.fail("<" + element.tag + "> is not an element of Mitsuba scenes");
        for (const pugi::xml_attribute attribute : node.attributes()) {
            const std::string_view name = attribute.name();
            if (name.starts_with("xmlns") || name.starts_with("xsi:")) continue;
            if (std::ranges::find(allowed, name) == allowed.end()) {
                element.fail("<" + element.tag + "> has no attribute " + in_quotes(name));
            }
            std::string value = parameters_.substitute(attribute.value(), element);
            if (element.legacy && name == "name" && element.tag != "default") {
                value = snake_case(value);
            }
            if (!element.attributes.emplace(name, std::move(value)).second) {
                element.fail("<" + element.tag + "> has the attribute " + in_quotes(name) +
                             " twice");
            }
        }
    }

    /// Makes `child` a child of `parent`, or carries it out if it is a directive.
    void adopt(Element& parent, Element& child, int depth) {
        if (child.tag == "default") {
            if (child.get("name").empty()) child.fail("<default> needs a name");
            parameters_.add_default(child.get("name"), child.get("value"));
        } else if (child.tag == "alias") {
            add_id(child.get("as"), find_id(child), child);
        } else if (child.tag == "path") {
            std::string folder(child.get("value"));
            std::ranges::replace(folder, '\\', '/');
            const fs::path path = child.file->parent_path() / folder;
            std::erase(document_.folders, path);
            limits::search_folders.check(document_.folders.size(), child.place());
            document_.folders.insert(document_.folders.begin(), path);
        } else if (child.tag == "include") {
            include(parent, child, depth);
        } else {
            parent.children.push_back(&child);
        }
    }

    void include(Element& parent, const Element& directive, int depth) {
        Folders folders = document_.folders;
        folders.insert(folders.begin(), directive.file->parent_path());
        const auto file = finder_.find(directive.get("filename"), folders);
        if (!file) directive.fail("the include " + not_found(directive.get("filename"), folders));
        if (std::ranges::find(open_files_, fs::canonical(*file)) != open_files_.end()) {
            directive.fail(in_quotes(directive.get("filename")) + " includes itself, in a cycle");
        }
        Element& root = read_file(*file, depth + 1, &directive);
        if (root.tag == "scene") {
            parent.children.insert(parent.children.end(), root.children.begin(),
                                   root.children.end());
            return;
        }
        if (directive.has("name")) root.attributes["name"] = directive.get("name");
        parent.children.push_back(&root);
    }

    void add_id(std::string_view id, Element& element, const Element& declaration) {
        const auto [entry, is_new] = ids_.try_emplace(std::string(id), &element);
        if (is_new) return;
        declaration.fail("the id " + in_quotes(id) + " is already used at " +
                         entry->second->file->string() + ":" + std::to_string(entry->second->line));
    }

    Element& find_id(const Element& reference) const {
        const auto entry = ids_.find(reference.get("id"));
        if (entry == ids_.end())
            reference.fail("nothing has the id " + in_quotes(reference.get("id")));
        return *entry->second;
    }

    Document document_;
    Parameters parameters_;
    std::map<std::string, Element*, std::less<>> ids_;
    std::vector<fs::path> open_files_;
    FileFinder finder_;
    std::set<fs::path> seen_files_;
    uint64_t elements_ = 0;
    uint64_t repeated_bytes_ = 0;
};

}  // namespace

std::string_view Element::get(std::string_view attribute) const {
    const auto entry = attributes.find(attribute);
    return entry == attributes.end() ? std::string_view() : entry->second;
}

std::vector<double> Element::numbers(std::string_view attribute) const {
    if (!has(attribute)) fail("<" + tag + "> needs the attribute " + in_quotes(attribute));
    std::vector<double> values;
    for (const std::string_view word : split(get(attribute), ", \t\r\n")) {
        const auto value = parse_number(word);
        if (!value || !std::isfinite(float(*value)))
            fail(in_quotes(word) + " is not a finite number");
        values.push_back(*value);
    }
    return values;
}

double Element::number(std::string_view attribute) const {
    const std::vector<double> values = numbers(attribute);
    if (values.size() != 1) fail(in_quotes(get(attribute)) + " must be one number, such as 1.25");
    return values[0];
}

Folders Document::search_path(const Element& element) const {
    Folders path = folders;
    path.push_back(element.file->parent_path());
    return path;
}

Document read_document(const fs::path& file, const ImportOptions& options) {
    return DocumentReader(options).read(file);
}

}  // namespace rekindle::mitsuba
