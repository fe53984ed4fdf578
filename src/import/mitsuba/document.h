// A Mitsuba scene as a tree of elements: includes expanded, `$name` replaced, references linked,
// and the names of the 0.5 dialect brought up to date.
#pragma once

#include <deque>
#include <map>

#include "import/files.h"
#include "import/import.h"
#include "import/scene_builder.h"

namespace rekindle::mitsuba {

struct Element {
    std::string tag;
    std::map<std::string, std::string, std::less<>> attributes = {};
    std::vector<Element*> children = {};
    Element* target = nullptr;  ///< what a `<ref>` refers to
    const std::filesystem::path* file = nullptr;
    size_t line = 0;
    bool legacy = false;      ///< from a file older than version 2
    bool referenced = false;  ///< a `<ref>` refers to it
    bool opened = false;      ///< it was read as a plugin
    bool used = false;        ///< its parent asked for it

    Place place() const { return {*file, line}; }
    [[noreturn]] void fail(const std::string& cause) const { place().fail(cause); }

    bool has(std::string_view attribute) const { return attributes.contains(attribute); }
    /// An attribute, which is empty if it is absent.
    std::string_view get(std::string_view attribute) const;
    /// The numbers in an attribute, separated by commas or blanks.
    std::vector<double> numbers(std::string_view attribute) const;
    /// An attribute that is exactly one number.
    double number(std::string_view attribute) const;
    /// The element itself or, for a `<ref>`, its target.
    Element& resolved() { return target != nullptr ? *target : *this; }
};

struct Document {
    std::deque<Element> elements;  ///< in the order of the text, so `<scene>` is the first
    std::deque<std::filesystem::path> files;
    Folders folders;  ///< of `<path>` elements, the latest first, then the scene's own

    /// Where to look for a file that `element` names.
    Folders search_path(const Element& element) const;
};

/// Elements, attributes and references are checked here; plugins and their properties are not.
Document read_document(const std::filesystem::path& file, const ImportOptions& options);

}  // namespace rekindle::mitsuba
